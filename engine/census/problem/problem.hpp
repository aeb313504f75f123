#pragma once

#include <census/base/count.hpp>
#include <census/problem/job.hpp>

#include <concepts>
#include <optional>
#include <span>
#include <typeinfo>

namespace census {

class DigestAccumulator;

/// The moves from the root to a node.
using SearchPath = std::span<const Pair>;

/// `visit(child, Ways{k})` stands for k moves that all lead to that child, numbered one after
/// another. A search visits the child k times, and `dp` multiplies.
struct Ways {
  std::uint64_t count;
};

/// How many of the solutions at and below a node are the least members of their classes.
enum class Canonical { none, some, all };

namespace detail {

/// What the engine hands to `children`.
template <class State>
struct Visit {
  void operator()(const State& child, Pair move) const;
  void operator()(const State& child, std::int64_t value) const;  // The move is (depth, value).
  void operator()(const State& child, Ways ways) const;
  void operator()(const State& child) const;  // (depth, child's number)
};

template <class P>
using StateOf = decltype(std::declval<const P&>().root());

}  // namespace detail

/// A tree whose solved nodes are to be counted. A solved node may have children.
///
///     State root() const;
///     bool solved(const State&) const;
///     void children(const State&, auto&& visit) const;   // visit(child, move) for each
///
/// `children` must give the same children in the same order every time, on any thread.
/// The moves on the way to a solved node are the pairs of its solution.
template <class P>
concept Problem = requires(const P& problem, const detail::StateOf<P>& state,
                           detail::Visit<detail::StateOf<P>> visit) {
  requires std::copy_constructible<detail::StateOf<P>>;
  { problem.solved(state) } -> std::convertible_to<bool>;
  problem.children(state, visit);
};

/// The same kind of tree, for a state that is too large to copy. Each thread has a worker, which
/// holds one state and changes it in place.
///
///     Worker worker() const;      // stands at the root
///
///     bool solved();              // these are members of the worker
///     int branches();             // depends on the path alone
///     bool descend(int branch);   // false, with nothing changed, if the branch fails at once
///     void backtrack();           // undoes the last `descend` that succeeded
///
/// `branches` is called at a node before any `descend` from it. A solution is the branch taken at
/// each depth. A worker may also have `void solution(Solution&)`, `std::int64_t statistic()` and
/// `std::optional<Count> count_below()`, which mean what they do below.
template <class P>
concept UndoProblem = requires(const P& problem, decltype(problem.worker())& worker) {
  { worker.solved() } -> std::convertible_to<bool>;
  { worker.branches() } -> std::convertible_to<int>;
  { worker.descend(0) } -> std::convertible_to<bool>;
  worker.backtrack();
};

namespace detail {

/// Says which member a type lacks, in place of the errors that using it would give.
template <class P>
constexpr bool check_problem() {
  if constexpr (requires(const P& problem) { problem.root(); }) {
    static_assert(
        requires(const P& problem) { problem.solved(problem.root()); },
        "a problem needs: bool solved(const State&) const");
    static_assert(
        requires(const P& problem, Visit<StateOf<P>> visit) {
          problem.children(problem.root(), visit);
        },
        "a problem needs: void children(const State&, auto&& visit) const");
    static_assert(std::copy_constructible<StateOf<P>>, "a problem's state must be copyable");
  } else {
    static_assert(sizeof(P) == 0, "a problem needs: State root() const");
  }
  return Problem<P>;
}

/// The same, for a search, which takes either form.
template <class P>
constexpr bool check_search_problem() {
  if constexpr (!Problem<P> && requires(const P& problem) { problem.worker(); }) {
    static_assert(
        UndoProblem<P>,
        "a worker needs: bool solved(), int branches(), bool descend(int) and void backtrack()");
    return UndoProblem<P>;
  } else {
    return check_problem<P>();
  }
}

template <class P>
P make_problem(const Job& job, const Runtime& runtime) {
  if constexpr (std::constructible_from<P, const Job&, const Runtime&>) {
    return P(job, runtime);
  } else if constexpr (std::constructible_from<P, const Job&>) {
    return P(job);
  } else if constexpr (std::constructible_from<P, const Params&>) {
    return P(job.params);
  } else {
    static_assert(std::is_empty_v<P>, "a problem needs a constructor from const census::Params&");
    return {};
  }
}

/// Turns all forms of `visit` into one: `receive(child, move, number)`. A receiver that can
/// take `Ways` as a fourth argument gets equal moves at once, by the first of them.
template <class State, class Receive>
struct ChildNumbering {
  [[gnu::always_inline]] void operator()(const State& child, Pair move) {
    receive(child, move, number++);
  }
  [[gnu::always_inline]] void operator()(const State& child, std::int64_t value) {
    (*this)(child, Pair{depth, value});
  }
  [[gnu::always_inline]] void operator()(const State& child) {
    (*this)(child, static_cast<std::int64_t>(number));
  }
  void operator()(const State& child, Ways ways) {
    if constexpr (std::invocable<Receive, const State&, Pair, std::uint64_t, Ways>) {
      receive(child, Pair{depth, static_cast<std::int64_t>(number)}, number, ways);
      number += ways.count;
    } else {
      for (std::uint64_t i = 0; i < ways.count; ++i) (*this)(child);
    }
  }

  Receive receive;
  std::int64_t depth;
  std::uint64_t number = 0;
};

template <Problem P, class Receive>
[[gnu::always_inline]] inline void for_children(const P& problem, const StateOf<P>& state,
                                                std::int64_t depth, Receive receive) {
  ChildNumbering<StateOf<P>, Receive> visit{receive, depth};
  problem.children(state, visit);
}

// The optional members. They are detected by name, so that one with a wrong signature is a
// compile error, and by their call, which finds templates and overloads.

/// `void solution(const State&, SearchPath, Solution& out)`: appends the solution's pairs, in any
/// order, where they are not simply the moves.
template <class P>
concept BuildsSolutions = requires {
  &P::solution;
}
|| requires(const P& problem, const StateOf<P>& state, Solution& out) {
  problem.solution(state, SearchPath(), out);
};

/// `std::int64_t statistic(const State&)`: what `--by` splits by. It is asked of solved nodes,
/// and of nodes counted in bulk, below which it must not vary.
template <class P>
concept HasStatistic = requires {
  &P::statistic;
}
|| requires(const P& problem, const StateOf<P>& state) { problem.statistic(state); };

/// `std::optional<Count> count_below(const State&)`: the solutions at and below a node, if they
/// can be counted in bulk.
template <class P>
concept CountsInBulk = requires {
  &P::count_below;
}
|| requires(const P& problem, const StateOf<P>& state) { problem.count_below(state); };

/// `std::uint64_t bulk_work(const State&)`: for a `count_below` that takes real time, about how
/// many nodes' worth. Where it is zero, a search goes on to the children.
template <class P>
concept WorksInBulk = requires {
  &P::bulk_work;
}
|| requires(const P& problem, const StateOf<P>& state) { problem.bulk_work(state); };

/// `bool mixable(const State&)` and `void mix_below(const State&, SearchPath, DigestAccumulator&)`:
/// hands the accumulator every solution that `count_below` counted.
template <class P>
concept MixesInBulk = requires {
  &P::mix_below;
}
|| requires(const P& problem, const StateOf<P>& state, DigestAccumulator& accumulator) {
  problem.mix_below(state, SearchPath(), accumulator);
};

/// `bool children_form_run(const State&)`: whether the node is not solved, its children are solved
/// leaves, and each number of their solutions changes by a constant step from one child to the
/// next. A list then builds only the first two, and writes the rest in bulk.
template <class P>
concept ListsInBulk = requires {
  &P::children_form_run;
}
|| requires(const P& problem, const StateOf<P>& state) { problem.children_form_run(state); };

/// `Canonical canonical_below(const State&, SearchPath)`: asked of each node when classes are found
/// by their least members. At `none` the node is skipped, and at `all` it is counted and mixed in
/// bulk as usual. `some` is always safe: the engine then compares each solution with its images.
template <class P>
concept PrunesClasses = requires {
  &P::canonical_below;
}
|| requires(const P& problem, const StateOf<P>& state) {
  problem.canonical_below(state, SearchPath());
};

}  // namespace detail
}  // namespace census
