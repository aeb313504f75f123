#pragma once

#include <census/search/visitors.hpp>

namespace census::detail {

/// Hands each solution to a receiver.
class Lister : public Tracker {
 public:
  Lister(const Span& span, const Job& job, const Tree::Receiver& receive)
      : Tracker(span), receive_(receive), filter_(job) {}

  template <Problem P>
  bool visit(const P& problem, const StateOf<P>& state, Meter& meter, Meter::Fuel& fuel) {
    const Canonical least = filter_.below(problem, state, trail());
    if (least == Canonical::none) return false;
    if (!problem.solved(state)) return true;
    const Solution& found = solution(problem, state);
    if ((least == Canonical::all || filter_.is_least(found)) && !receive_(found))
      meter.interrupt(fuel);
    return true;
  }

 private:
  const Tree::Receiver& receive_;
  ClassFilter filter_;
};

}  // namespace census::detail
