#pragma once

#include <census/runtime/runtime.hpp>

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace census::detail {

/// How long one walk may go on. It visits at least one node, whatever this says.
struct Slice {
  Clock::time_point until = Clock::time_point::max();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
  bool dry = false;  ///< Only the size of the walk is wanted, so nothing need be mixed.
};

/// Ends a walk when its slice or its stack is spent, at the cost of one decrement a node.
/// From then on it refuses every step, and notes how many each open frame was refused.
class WalkBudget {
 public:
  /// Steps until the budget is next consulted. The walk carries it, so that it stays in a register.
  /// It is negative once the walk has ended.
  using Fuel = std::int64_t;
  static constexpr Fuel kFirstFuel = 1;

  WalkBudget(Slice slice, std::size_t state_bytes);

  /// Whether the walk may enter one more node.
  bool step(Fuel& fuel) { return __builtin_expect(--fuel >= 0, 1) || (fuel = refuel()) >= 0; }

  /// Refuses so many more steps at once, after one has been refused.
  void refuse(std::uint64_t steps) { refused_ += steps; }

  /// Called as a node's children end.
  void leave(Fuel fuel) {
    if (__builtin_expect(fuel < 0, 0)) close_frame();
  }

  /// Adds work that was done in bulk, in nodes' worth.
  void charge(Fuel& fuel, std::uint64_t work) {
    bulk_work_ += work;
    if (bulk_work_ < next_bulk_poll_) return;
    next_bulk_poll_ = bulk_work_ + kBulkWorkBetweenPolls;
    give_back(fuel);
  }

  /// Makes the next step the first to be refused.
  void interrupt(Fuel& fuel) {
    slice_.nodes = 0;
    give_back(fuel);
  }

  void give_back(Fuel& fuel) { granted_ -= std::max<Fuel>(std::exchange(fuel, 0), 0); }

  /// True once the unused fuel has been given back.
  [[nodiscard]] std::uint64_t nodes() const { return granted_; }
  [[nodiscard]] std::uint64_t work() const { return nodes() + bulk_work_; }
  /// For each frame that was open when the walk ended, deepest first, the children not entered.
  [[nodiscard]] const std::vector<std::uint64_t>& refusals() const { return refusals_; }

 private:
  static constexpr std::uint64_t kBulkWorkBetweenPolls = 1 << 13;

  [[gnu::cold]] Fuel refuel();
  [[gnu::cold]] void close_frame();

  std::uint64_t granted_ = kFirstFuel;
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
