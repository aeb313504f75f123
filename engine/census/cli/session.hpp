#pragma once

#include <census/cli/invocation.hpp>
#include <census/cli/progress.hpp>
#include <census/base/error.hpp>
#include <census/text/output.hpp>
#include <census/jobs/runner.hpp>

#include <csignal>

namespace census::detail {

std::string& program_name();
/// A line on standard error.
void tell(std::string_view message);
void warn_of(const Family& family, const Params& params);

/// Hands over a command's jobs in order, for as long as the visitor returns true.
using Jobs = std::function<void(const std::function<bool(const Job&)>&)>;

/// Of a table whose rows are too quick to save, only so many are looked up in a checkpoint.
inline constexpr std::uint64_t kRowsLookedUp = 100'000;

/// The runtime of one command, which SIGINT, SIGTERM and SIGUSR1 ask to stop, and its files.
class Session {
 public:
  explicit Session(const Invocation& call);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  [[nodiscard]] const Runtime& runtime() const { return runtime_; }

  /// Throws UsageError if the output or the report would replace this file.
  void protect(const std::string& path) const;
  /// The same, for the files that a family's options name.
  void protect_files(const Family* family, const std::vector<Setting>& settings) const;

  /// Opens the checkpoint, if one is asked for. It must be new, or hold one of the jobs.
  void open_checkpoint(const Jobs& jobs);
  [[nodiscard]] const Runner& runner() const { return runner_; }
  [[nodiscard]] Shard shard() const { return shard_; }

  void erase_progress() const { display_.erase(); }

  /// Runs a job with the checkpoint, the crew and the progress display. Any thread may call it.
  [[nodiscard]] Answer run(const Job& job) const;
  /// Runs this shard of each job that is a tree search, and says so in place of any result.
  void run_shard(const Jobs& jobs) const;

  /// Opens the output and lets `produce` write it. A file is committed only if `produce` returns;
  /// after a stop, the partial file is left and named. Either way the checkpoint is saved.
  void write(const std::function<void(Output&)>& produce, const Output::Mark& resume_at = {}) const;

 private:
  const Invocation& call_;
  mutable ProgressDisplay display_;
  Runtime runtime_;
  Shard shard_;
  std::unique_ptr<Checkpoint> checkpoint_;
  Runner runner_;
  std::map<int, struct sigaction> old_actions_;
};

/// `shard 2/8 is finished`, and what to do next.
std::string shard_text(Shard shard);

}  // namespace census::detail
