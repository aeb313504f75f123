#pragma once

#include <census/runtime/context.hpp>

namespace census::detail {

/// Measures a run on one thread: its total work, and its longest chain of steps that each wait for
/// the last. No number of threads can finish sooner than the chain.
class CriticalPath {
 public:
  /// Notes time that was spent on steps that could have run beside others.
  void shorten(Clock::duration overlap) { overlap_ += overlap; }

  [[nodiscard]] Clock::duration work() const { return Clock::now() - start_; }
  [[nodiscard]] Clock::duration length() const { return work() - overlap_; }

 private:
  Clock::time_point start_ = Clock::now();
  Clock::duration overlap_{0};
};

/// Steps that do not wait for each other. It does nothing unless a chain is being measured.
class ParallelSteps {
 public:
  explicit ParallelSteps(const Runtime& runtime)
      : critical_path_(context_of(runtime).critical_path) {}

  void branch(const auto& step) {
    if (critical_path_ == nullptr) return step();
    const Clock::duration before = critical_path_->length();
    step();
    const Clock::duration length = critical_path_->length() - before;
    critical_path_->shorten(std::min(length, longest_));
    longest_ = std::max(length, longest_);
  }

 private:
  CriticalPath* critical_path_;
  Clock::duration longest_{0};
};

}  // namespace census::detail
