#pragma once

#include <census/core/machine.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace census {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// How a long run stands.
struct Progress {
  std::optional<double> share;  ///< Of the work, if that can be told.
  std::string text;
};

/// What a run may use. None of it changes a result.
struct Resources {
  static constexpr unsigned kMostThreads = 4096;

  std::optional<unsigned> threads;      ///< By default, what the machine grants.
  Simd simd = Simd::avx512;             ///< The widest vectors to use, if the processor has them.
  std::optional<std::uint64_t> memory;  ///< In bytes. By default, most of what the machine grants.
  std::optional<Seconds> time_limit;
  std::function<void(const Progress&)> on_progress;  ///< Optional. Any thread may call it.
};

namespace detail {

class Chain;
class Pool;

/// Where a method that is no tree search may save its state, and how often. The file is the job's
/// own.
struct Stash {
  std::string path;
  Seconds every;
};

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
  [[nodiscard]] bool stop_requested() const;
  /// "interrupted" or "the time limit was reached".
  [[nodiscard]] std::string stop_reason() const;
  /// Throws Stopped if the run should end. A long loop calls it every millisecond or so.
  void check() const;
  /// As `check`, and notes work done or about to be done, in nodes' worth: some ten nanoseconds
  /// each. A method's total must depend on its job alone, so that a verdict repeats.
  void charge(double work) const {
    check();
    spend(work);
  }
  /// `charge` without the check, for those who stop in their own way.
  void spend(double work) const;
  /// Throws ResourceError, naming `purpose`, unless `bytes` are within the memory limit.
  void require_memory(double bytes, std::string_view purpose) const;

  void report(const Progress& progress) const;
  /// Calls `body` once for each index below `count`, on all threads, or else throws.
  void parallel_for(std::uint64_t count, const std::function<void(std::uint64_t)>& body) const;
  /// Runs `work` so that the oneTBB algorithms in it use this runtime's threads.
  void execute(const std::function<void()>& work) const;

  // The remaining members are internal.

  /// A copy on which `charge` throws detail::OverBudget once more than `work` has been charged.
  [[nodiscard]] Runtime with_budget(std::uint64_t work) const;
  /// What is left to be charged, if there is a budget.
  [[nodiscard]] std::optional<double> budget() const;
  [[nodiscard]] Runtime with_stash(detail::Stash stash) const;
  [[nodiscard]] const std::optional<detail::Stash>& stash() const { return stash_; }
  /// A copy with threads of its own, no more than this one has.
  [[nodiscard]] Runtime with_threads(unsigned threads, bool pinned) const;
  /// A copy on one thread whose parallel steps are noted in `chain`.
  [[nodiscard]] Runtime with_chain(detail::Chain& chain) const;
  [[nodiscard]] detail::Chain* chain() const { return chain_; }

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
  std::shared_ptr<detail::Pool> pool_;
  std::shared_ptr<std::atomic<std::int64_t>> budget_;
  std::optional<detail::Stash> stash_;
  detail::Chain* chain_ = nullptr;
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
