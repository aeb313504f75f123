#pragma once

#include <census/search/visitors.hpp>

namespace census::detail {

/// Hands the solutions to a receiver, in runs where the problem has them.
class Lister : public PathVisitor {
 public:
  Lister(std::vector<Pair> path, bool goes_below, const Job& job, const Tree::Receiver& receive)
      : PathVisitor(std::move(path)), receive_(receive), filter_(job), goes_below_(goes_below) {}

  template <Problem P>
  bool visit(const P& problem, const StateOf<P>& state, WalkBudget& budget,
             WalkBudget::Fuel& fuel) {
    const Canonical least = filter_.below(problem, state, path());
    if (least == Canonical::none) return false;
    if constexpr (ListsInBulk<P>) {
      if (problem.children_form_run(state) && least == Canonical::all && goes_below_)
        return !list_children(problem, state, budget, fuel);
    }
    if (!problem.solved(state)) return true;
    const Solution& found = solution(problem, state);
    if ((least == Canonical::all || filter_.is_least(found)) && !receive_({found, found, 1}))
      budget.interrupt(fuel);
    return true;
  }

 private:
  /// A longer run is left to the walk, which can pause when its buffer is full.
  static constexpr std::int64_t kMostPairsInRun = 1 << 15;

  /// Says whether it listed them.
  template <Problem P>
  bool list_children(const P& problem, const StateOf<P>& state, WalkBudget& budget,
                     WalkBudget::Fuel& fuel) {
    std::int64_t size = 0;
    for_children(problem, state, depth(), [&](const StateOf<P>& child, Pair move, std::uint64_t) {
      if (++size > 2) return;
      push(move);
      solution(problem, child);
      pop();
      if (size == 1) first_ = built();
    });
    if (size == 0 || size * std::ssize(first_) > kMostPairsInRun) return false;
    budget.charge(fuel, size);
    if (!receive_({first_, built(), size})) budget.interrupt(fuel);
    return true;
  }

  const Tree::Receiver& receive_;
  ClassFilter filter_;
  bool goes_below_;
  Solution first_;
};

}  // namespace census::detail
