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

/// Whether a problem's states are only steps of a worker: see WorkerView.
template <class P>
concept ChangesInPlace = P::kChangesInPlace;

template <Problem P, class Receive>
void for_siblings(const P& problem, const Span& span, Receive receive) {
  if (!span.parent) return receive(problem.root(), Pair{}, 0);
  for_children(problem, state_of<P>(*span.parent), span.parent->depth,
               [&](const StateOf<P>& child, Pair move, std::uint64_t number) {
                 if (span.from <= number && number < span.to) receive(child, move, number);
               });
}

/// The nodes of a problem whose states are values: each node holds its own. WorkerPool has the
/// same members for a do/undo problem.
template <class P>
class StoredStates {
 public:
  using View = P;

  StoredStates(P problem, unsigned /*threads*/) : problem_(std::move(problem)) {}

  void walk(const Span&, const auto& use) const { use(problem_); }
  void inspect(const Node& node, const auto& use) const { use(problem_, state_of<P>(node)); }

  [[nodiscard]] std::vector<NodePtr> nodes(const NodePtr& parent,
                                           std::span<const std::uint64_t> numbers) const {
    std::vector<NodePtr> found;
    for_siblings(
        problem_, {parent, numbers.front(), numbers.back() + 1},
        [&](const StateOf<P>& state, Pair move, std::uint64_t number) {
          if (number == numbers[found.size()])
            found.push_back(std::make_shared<NodeOf<StateOf<P>>>(parent, number, move, state));
        });
    return found;
  }

 private:
  P problem_;
};

}  // namespace census::detail
