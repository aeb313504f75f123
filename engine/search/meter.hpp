#pragma once

#include <census/core/runtime.hpp>

#include <cstdint>
#include <limits>
#include <vector>

namespace census::detail {

/// How long one walk may go on. It visits at least one node, whatever this says.
struct Slice {
  Clock::time_point until = Clock::time_point::max();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
};

/// Ends a walk when its slice or its stack is spent, at the cost of one decrement a node.
/// From then on it refuses every step, and notes how many each open frame was refused.
class Meter {
 public:
  Meter(Slice slice, std::size_t state_bytes);

  /// Whether the walk may enter one more node.
  bool step() { return __builtin_expect(--fuel_ >= 0, 1) || refuel(); }

  /// Called as a node's children end.
  void leave() {
    if (__builtin_expect(fuel_ < 0, 0)) close_frame();
  }

  /// Adds work that was done in bulk, in nodes' worth.
  void charge(std::uint64_t work) {
    bulk_work_ += work;
    if (bulk_work_ >= next_bulk_poll_) poll_soon();
  }

  /// Makes the next step the first to be refused.
  void interrupt() {
    slice_.nodes = 0;
    poll_soon();
  }

  [[nodiscard]] std::uint64_t nodes() const { return granted_ - std::max<std::int64_t>(fuel_, 0); }
  [[nodiscard]] std::uint64_t work() const { return nodes() + bulk_work_; }
  /// For each frame that was open when the walk ended, deepest first, the children not entered.
  [[nodiscard]] const std::vector<std::uint64_t>& refusals() const { return refusals_; }

 private:
  [[gnu::cold]] bool refuel();
  [[gnu::cold]] void close_frame();
  void poll_soon();

  std::int64_t fuel_ = 1;  // Steps until the next poll. It stays negative once the walk has ended.
  std::uint64_t granted_ = 1;
  std::uint64_t grant_ = 1;
  std::uint64_t greatest_grant_;
  std::uint64_t bulk_work_ = 0;
  std::uint64_t next_bulk_poll_ = 0;
  Slice slice_;
  Clock::time_point last_poll_ = Clock::now();
  std::uintptr_t stack_top_;
  bool ended_ = false;
  std::uint64_t refused_ = 0;
  std::vector<std::uint64_t> refusals_;
};

}  // namespace census::detail
