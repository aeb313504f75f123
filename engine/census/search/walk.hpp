#pragma once

#include <census/problem/problem.hpp>
#include <census/search/tree.hpp>

namespace census::detail {

template <class State>
struct NodeOf final : Node {
  NodeOf(NodePtr above, std::uint64_t child_number, Pair move_here, State state_here)
      : Node(std::move(above), child_number, move_here), state(std::move(state_here)) {}

  State state;
};

template <Problem P>
const StateOf<P>& state_of(const Node& node) {
  return static_cast<const NodeOf<StateOf<P>>&>(node).state;
}

template <Problem P, class Receive>
void for_siblings(const P& problem, const Span& span, Receive receive) {
  if (!span.parent) return receive(problem.root(), Pair{}, 0);
  for_children(problem, state_of<P>(*span.parent), span.parent->depth,
               [&](const StateOf<P>& child, Pair move, std::uint64_t number) {
                 if (span.from <= number && number < span.to) receive(child, move, number);
               });
}

/// The one walk: plain recursion, until the meter refuses. The visitor sees each node once, and
/// says whether to go below it.
template <Problem P, class Visitor>
class Walk {
 public:
  using State = StateOf<P>;

  Walk(const P& problem, Slice slice, Visitor visitor)
      : budget_(slice, sizeof(State)), visitor_(std::move(visitor)), problem_(problem) {}

  void run(const Span& span) {
    WalkBudget::Fuel fuel = WalkBudget::kFirstFuel;
    for_siblings(problem_, span, [&](const State& state, Pair move, std::uint64_t) {
      if (!budget_.step(fuel)) return;
      if (span.parent) visitor_.push(move);
      if (visitor_.visit(problem_, state, budget_, fuel) && !span.shallow)
        fuel = descend(state, fuel);
      if (span.parent) visitor_.pop();
    });
    budget_.leave(fuel);
    budget_.give_back(fuel);
  }

  [[nodiscard]] const WalkBudget& budget() const { return budget_; }
  [[nodiscard]] Visitor& visitor() { return visitor_; }

 private:
  WalkBudget::Fuel descend(const State& state, WalkBudget::Fuel fuel) {
    const auto enter = [&](const State& child, Pair move, std::uint64_t)
        __attribute__((always_inline)) {
      if (!budget_.step(fuel)) return;
      visitor_.push(move);
      if (visitor_.visit(problem_, child, budget_, fuel)) fuel = descend(child, fuel);
      visitor_.pop();
    };
    for_children(problem_, state, visitor_.depth(), enter);
    budget_.leave(fuel);
    return fuel;
  }

  WalkBudget budget_;
  Visitor visitor_;
  const P& problem_;
};

}  // namespace census::detail
