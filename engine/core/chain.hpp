#pragma once

#include <census/core/context.hpp>

namespace census::detail {

/// Measures a run on one thread: its total work, and its longest chain of steps that each wait for
/// the last. No number of threads can finish sooner than the chain.
class Chain {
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
class Fork {
 public:
  explicit Fork(const Runtime& runtime) : chain_(context_of(runtime).chain) {}

  void branch(const auto& step) {
    if (chain_ == nullptr) return step();
    const Clock::duration before = chain_->length();
    step();
    const Clock::duration length = chain_->length() - before;
    chain_->shorten(std::min(length, longest_));
    longest_ = std::max(length, longest_);
  }

 private:
  Chain* chain_;
  Clock::duration longest_{0};
};

}  // namespace census::detail
