#pragma once

#include <census/cli/invocation.hpp>
#include <census/cli/messages.hpp>
#include <census/cli/process_limits.hpp>
#include <census/cli/progress.hpp>
#include <census/cli/signals.hpp>
#include <census/io/output.hpp>

namespace census::detail {

/// Connects one call of the library to the process: to its signals, its progress display, and the
/// output that the command line asks for.
class Session {
 public:
  explicit Session(const Invocation& call);

  /// With these, the call opens the output as soon as its request has been accepted.
  [[nodiscard]] const api::RunOptions& run_options() const { return run_; }
  [[nodiscard]] api::Request request() const;
  [[nodiscard]] const CancellationToken& cancellation() const { return cancellation_; }

  /// Opens the output, if it is not open yet, and takes the progress bar off the screen.
  Output& output();
  /// Runs `produce`, which writes to the output. A file is put in place only if that returns; after
  /// a stop, or a failure that left some lines, the partial file is kept and named.
  void write(const std::function<void()>& produce);
  /// Writes a whole output at once.
  void write(std::string_view text);
  /// Says that a shard is finished, in place of any result.
  void report_shard();
  void erase_progress() { display_.erase(); }

 private:
  const Invocation& call_;
  ProgressDisplay display_;
  StopSignals signals_;
  CancellationToken cancellation_;
  api::RunOptions run_;
  MemoryWatchdog watchdog_;
  std::optional<Output> output_;
};

/// `shard 2/8 is finished`, and what to do next.
std::string shard_text(Shard shard);

}  // namespace census::detail
