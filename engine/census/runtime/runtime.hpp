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
};

class Runtime;

namespace detail {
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
  [[nodiscard]] std::uint64_t memory() const;
  [[nodiscard]] Seconds elapsed() const;

  /// Safe to call from a signal handler.
  void request_stop() const noexcept;
  /// Undoes `request_stop`, so that the runtime can serve another job.
  void clear_stop() const noexcept;
  [[nodiscard]] bool stop_requested() const;
  /// The runtime's own token, which also ends with its time limit.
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
  /// Throws ResourceError, naming `purpose`, unless `bytes` are within the memory limit.
  void require_memory(double bytes, std::string_view purpose) const;

  void report(const Progress& progress) const;
  /// Calls `body` once for each index below `count`, on all threads, or else throws.
  void parallel_for(std::uint64_t count, const std::function<void(std::uint64_t)>& body) const;

  // The rest is internal.

  [[nodiscard]] bool reports_progress() const;
  /// "interrupted" or "the time limit was reached".
  [[nodiscard]] std::string stop_reason() const;
  /// `charge` without the check, for those who stop in their own way.
  void spend(double work) const;
  /// Runs `work` so that the oneTBB algorithms in it use this runtime's threads.
  void execute(const std::function<void()>& work) const;
  /// What `make` returns, which is kept for later calls with the same key: the rows of a table
  /// share work in this way. Only the last few results are kept. `make` is charged nothing, so the
  /// caller must charge the same work whether or not it runs.
  template <class T>
  std::shared_ptr<const T> reuse(const std::string& key,
                                 const std::function<T(const Runtime&)>& make) const {
    return std::static_pointer_cast<const T>(
        reuse_erased(key, [&](const Runtime& free) { return std::make_shared<T>(make(free)); }));
  }

 private:
  std::shared_ptr<const void> reuse_erased(
      const std::string& key,
      const std::function<std::shared_ptr<const void>(const Runtime&)>& make) const;

  friend const detail::Context& detail::context_of(const Runtime&);
  friend Runtime detail::with_context(Runtime, detail::Context);

  struct Shared;
  std::shared_ptr<Shared> shared_;
  std::shared_ptr<const detail::Context> context_;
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
