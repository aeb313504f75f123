#pragma once

#include <census/api/request.hpp>
#include <census/jobs/runner.hpp>

#include <ctime>

namespace census::detail {

/// Hands over a call's jobs in order, for as long as the visitor returns true.
using Jobs = std::function<void(const std::function<bool(const Job&)>&)>;

/// Of a table whose rows are too quick to save, only so many are looked up in a checkpoint.
inline constexpr std::uint64_t kRowsLookedUp = 100'000;

/// Says that these rows, as in ` at n = 7..9`, had no second opinion.
std::string unconfirmed_text(const std::string& rows);

/// What one call of the library has to itself: its runtime and its checkpoint.
class Call {
 public:
  explicit Call(const api::RunOptions& options);

  [[nodiscard]] const Runtime& runtime() const { return runtime_; }
  [[nodiscard]] const Runner& runner() const { return runner_; }
  [[nodiscard]] Shard shard() const { return options_.shard; }
  [[nodiscard]] double cpu_seconds() const;

  /// Tells what was read, and any warnings. `place` opens each line, unless it is empty.
  void warn_of(const Family& family, const Params& params, const std::string& place = "") const;
  void warn_of(const Family& family, const std::vector<Setting>& settings) const;

  /// The job of a request that has no range.
  [[nodiscard]] Job job_of(const api::Request& request, const Question& question) const;

  /// Opens the checkpoint, if one is asked for. It must be new, or hold one of the jobs.
  void open_checkpoint(const Jobs& jobs);
  /// Does the call's work, and saves the checkpoint whether that returns or throws.
  void perform(const std::function<void()>& work) const;
  /// See `Runner::settled`. Any checkpoint must be open.
  [[nodiscard]] Job settled(const Job& job) const;
  /// Runs a settled job with the checkpoint and the cluster. Any thread may call it.
  [[nodiscard]] Answer run(const Job& job) const { return runner_(job, runtime_); }
  /// Runs this call's shard of each job that is a tree search.
  void run_shard(const Jobs& jobs) const;

 private:
  const api::RunOptions& options_;
  std::clock_t cpu_start_ = std::clock();
  Runtime runtime_;
  std::unique_ptr<Checkpoint> checkpoint_;
  Runner runner_;
};

}  // namespace census::detail
