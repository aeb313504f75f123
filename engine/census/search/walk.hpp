#pragma once

#include <census/base/error.hpp>
#include <census/search/stored_states.hpp>

namespace census::detail {

/// The one walk: plain recursion, until its budget is spent. The visitor sees each node once, and
/// says whether to go below it.
template <Problem P, class Visitor>
class Walk {
 public:
  using State = StateOf<P>;

  Walk(const P& problem, Slice slice, Visitor visitor)
      : budget_(slice, sizeof(State)), visitor_(std::move(visitor)), problem_(problem) {}

  void run(const Span& span) {
    assert(span.from <= span.to && (span.parent || span.to <= 1));
    [[maybe_unused]] const std::int64_t depth = visitor_.depth();
    WalkBudget::Fuel fuel = WalkBudget::kFirstFuel;
    const auto visit = [&](const State& state, Pair move, std::uint64_t) {
      if (!budget_.step(fuel) || !enter(state)) return;
      if (span.parent) visitor_.push(move);
      if (visitor_.visit(problem_, state, budget_, fuel) && !span.shallow)
        fuel = descend(state, fuel);
      if (span.parent) visitor_.pop();
      leave(state);
    };
    if constexpr (ChangesInPlace<P>) {
      span.parent ? for_branches(span.from, span.to, span.parent->depth, fuel, visit)
                  : visit(problem_.root(), {}, 0);
    } else {
      for_siblings(problem_, span, visit);
    }
    budget_.leave(fuel);
    budget_.give_back(fuel);
    assert(visitor_.depth() == depth);
  }

  [[nodiscard]] const WalkBudget& budget() const { return budget_; }
  [[nodiscard]] Visitor& visitor() { return visitor_; }

 private:
  // A state that is a value needs no entering or leaving.
  [[gnu::always_inline]] bool enter([[maybe_unused]] const State& state) const {
    if constexpr (ChangesInPlace<P>) return problem_.enter(state);
    return true;
  }
  [[gnu::always_inline]] void leave([[maybe_unused]] const State& state) const {
    if constexpr (ChangesInPlace<P>) problem_.leave(state);
  }

  /// A worker may have millions of branches, so those after the walk's end are refused together.
  [[gnu::always_inline]] void for_branches(std::uint64_t from, std::uint64_t to, std::int64_t depth,
                                           const WalkBudget::Fuel& fuel, const auto& visit) {
    for (std::uint64_t number = from; number < to; ++number) {
      const auto branch = static_cast<int>(number);
      visit(State{branch}, Pair{depth, branch}, number);
      if (fuel < 0) [[unlikely]]
        return budget_.refuse(to - number - 1);
    }
  }

  WalkBudget::Fuel descend(const State& state, WalkBudget::Fuel fuel) {
    const auto visit = [&](const State& child, Pair move, std::uint64_t)
        __attribute__((always_inline)) {
      if (!budget_.step(fuel) || !enter(child)) return;
      visitor_.push(move);
      if (visitor_.visit(problem_, child, budget_, fuel)) fuel = descend(child, fuel);
      visitor_.pop();
      leave(child);
    };
    if constexpr (ChangesInPlace<P>) {
      for_branches(0, problem_.branches(), visitor_.depth(), fuel, visit);
    } else {
      for_children(problem_, state, visitor_.depth(), visit);
    }
    budget_.leave(fuel);
    return fuel;
  }

  WalkBudget budget_;
  Visitor visitor_;
  const P& problem_;
};

}  // namespace census::detail
