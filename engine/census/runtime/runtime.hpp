#pragma once

#include <census/base/cancellation.hpp>
#include <census/platform/machine.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace census {

/// How a long run stands.
struct Progress {
  std::optional<double> share;  ///< Of the work, if that can be told.
  std::string text;
  std::optional<Seconds> time_left;  ///< If that can be told.
};

/// What a run may use. None of it changes a result.
struct Resources {
  static constexpr unsigned kMostThreads = 4096;

  std::optional<unsigned> threads;      ///< By default, what the machine grants.
  Simd simd = Simd::avx512;             ///< The widest vectors to use, if the processor has them.
  std::optional<std::uint64_t> memory;  ///< In bytes. By default, most of what the machine grants.
  std::optional<Seconds> time_limit;
  std::function<void(const Progress&)> on_progress;  ///< Optional. Any thread may call it.
  std::optional<CancellationToken> cancellation;     ///< Optional: cancelling it stops the run.
  /// Optional: receives warnings and hints, from any thread but one at a time.
  std::function<void(const std::string&)> on_message;
  /// Optional: told of each file before it is read. It may throw UsageError to refuse the file.
  std::function<void(const std::string& path)> on_input;
  /// Optional: a folder for the layers that do not fit in memory.
  std::string scratch;
};

class Runtime;

namespace detail {
class JobScope;
struct Context;
const Context& context_of(const Runtime& runtime);
Runtime with_context(Runtime runtime, Context context);
}  // namespace detail

/// The cores, memory and stop flag that every method runs on. A copy shares them.
class Runtime {
 public:
  explicit Runtime(const Resources& resources = {});

  [[nodiscard]] unsigned threads() const;
  [[nodiscard]] Simd simd() const;
  /// The bytes that this work may still take: its share of the limit, less what is reserved.
  [[nodiscard]] std::uint64_t memory() const;
  /// The folder for files that are needed only during the run. It is empty if there is none.
  [[nodiscard]] const std::string& scratch() const;
  [[nodiscard]] Seconds elapsed() const;

  [[nodiscard]] bool stop_requested() const;
  /// The token that ends this work, as the time limit does too.
  [[nodiscard]] const CancellationToken& cancellation() const;
  operator const CancellationToken&() const { return cancellation(); }
  /// Throws Stopped if the run should end. A long loop calls it every millisecond or so.
  void check() const;
  /// As `check`, and notes work done or about to be done, in nodes' worth: some ten nanoseconds
  /// each. A method's total must depend on its job alone, so that a verdict repeats.
  void charge(double work) const {
    check();
    spend(work);
  }
  /// Throws ResourceError, naming `purpose`, unless `bytes` are within `memory()`.
  void require_memory(double bytes, std::string_view purpose) const;

  void report(const Progress& progress) const;

  /// Gives the user a warning or a hint, unless the same one has been given before.
  void tell(const std::string& message) const;
  /// Calls `body` once for each index below `count`, on all threads, or else throws.
  void parallel_for(std::uint64_t count, const std::function<void(std::uint64_t)>& body) const;

  // The rest is internal.

  /// The work that may still be charged, if that is limited, as it is for a second opinion.
  [[nodiscard]] std::optional<double> budget() const;
  /// A copy on which `charge` throws OverBudget once more than `work` has been charged.
  [[nodiscard]] Runtime with_budget(std::optional<std::uint64_t> work) const;
  /// Where a search that starts now is saved, or null. A user's method gets nothing but a job and
  /// a runtime, so this is how its searches find their checkpoint.
  [[nodiscard]] detail::JobScope* scope() const;
  [[nodiscard]] Runtime with_scope(detail::JobScope* scope) const;
  /// See `Job::keeps_first_orders`.
  [[nodiscard]] bool keeps_first_orders() const;
  [[nodiscard]] Runtime with_first_orders() const;
  /// Whether a `parallel_for` is running in that scope.
  [[nodiscard]] bool is_in_loop() const;

  [[nodiscard]] bool reports_progress() const;
  [[nodiscard]] bool tells_user() const;
  /// "interrupted" or "the time limit was reached".
  [[nodiscard]] std::string stop_reason() const;
  /// `charge` without the check, for those who stop in their own way.
  void spend(double work) const;
  /// Runs `work` so that the oneTBB algorithms in it use this runtime's threads.
  void execute(const std::function<void()>& work) const;
  void note_input(const std::string& path) const;
  /// "the memory limit is 64 MiB (--memory)", and how much of it is reserved.
  [[nodiscard]] std::string memory_limit_text() const;

 private:
  friend class Reservation;
  friend const detail::Context& detail::context_of(const Runtime&);
  friend Runtime detail::with_context(Runtime, detail::Context);

  struct Shared;
  std::shared_ptr<Shared> shared_;
  std::shared_ptr<const detail::Context> context_;
};

/// Memory that is set aside from a runtime's limit for as long as this exists. It is for whatever
/// is large and outlives the step that made it, such as an input file or a model.
class Reservation {
 public:
  /// `purpose` names the memory in an error, as in "the table of ways".
  Reservation(const Runtime& runtime, std::string purpose, double bytes = 0);
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { shrink(bytes_); }

  /// Throws ResourceError if the runtime has not that much left. Any thread may call these.
  void grow(double bytes);
  void shrink(std::uint64_t bytes);

  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  std::shared_ptr<Runtime::Shared> shared_;
  std::string purpose_;
  std::atomic<std::uint64_t> bytes_ = 0;
};

/// Charges a runtime once in many turns of a tight loop.
class Pacer {
 public:
  explicit Pacer(const Runtime& runtime) : runtime_(runtime) {}

  void step(std::uint64_t work = 1) {
    work_ += work;
    if (work_ >= kInterval) settle();
  }
  /// Charges what is still owed.
  void settle() { runtime_.charge(static_cast<double>(std::exchange(work_, 0))); }

 private:
  static constexpr std::uint64_t kInterval = 1 << 14;

  const Runtime& runtime_;
  std::uint64_t work_ = 0;
};

}  // namespace census
