#pragma once

#include <census/core/problem.hpp>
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
      : meter_(slice, sizeof(State)), visitor_(std::move(visitor)), problem_(problem) {}

  void run(const Span& span) {
    Meter::Fuel fuel = Meter::kFirstFuel;
    for_siblings(problem_, span, [&](const State& state, Pair move, std::uint64_t) {
      if (!meter_.step(fuel)) return;
      if (span.parent) visitor_.push(move);
      if (visitor_.visit(problem_, state, meter_, fuel) && !span.shallow)
        fuel = descend(state, fuel);
      if (span.parent) visitor_.pop();
    });
    meter_.leave(fuel);
    meter_.give_back(fuel);
  }

  [[nodiscard]] const Meter& meter() const { return meter_; }
  [[nodiscard]] Visitor& visitor() { return visitor_; }

 private:
  Meter::Fuel descend(const State& state, Meter::Fuel fuel) {
    const auto enter = [&](const State& child, Pair move, std::uint64_t)
        __attribute__((always_inline)) {
      if (!meter_.step(fuel)) return;
      visitor_.push(move);
      if (visitor_.visit(problem_, child, meter_, fuel)) fuel = descend(child, fuel);
      visitor_.pop();
    };
    for_children(problem_, state, visitor_.depth(), enter);
    meter_.leave(fuel);
    return fuel;
  }

  Meter meter_;
  Visitor visitor_;
  const P& problem_;
};

}  // namespace census::detail
