#pragma once

#include <census/core/family.hpp>
#include <census/search/problem_tree.hpp>

namespace census {
namespace detail {

using TreeMaker = std::function<std::unique_ptr<Tree>(const Job&, const Runtime&)>;

Method search_method(const TreeMaker& make);

}  // namespace detail

/// The method `search` over the problem that `make(job)` returns: it counts, digests, lists and
/// solves on all threads.
template <std::invocable<const Job&> Make>
Method search(Make make) {
  using P = std::invoke_result_t<Make, const Job&>;
  static_assert(Problem<P>, "a problem needs root(), solved(state) and children(state, visit)");
  return detail::search_method([make](const Job& job, const Runtime& runtime) {
    return std::make_unique<detail::ProblemTree<P>>(make(job), job, runtime.simd());
  });
}

/// The same, for a problem that is constructed from the job or from its parameters.
template <class P>
Method search() {
  return search(detail::make_problem<P>);
}

}  // namespace census
