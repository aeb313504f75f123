#pragma once

#include <census/problem/job.hpp>
#include <census/search/problem_tree.hpp>

namespace census {
namespace detail {

Method search_method(const TreeMaker& make, bool prunes_classes = false);

/// The tree of a job whose method is a TreeMethod.
std::shared_ptr<const Tree> own_tree(const Job& job, const Runtime& runtime);

template <class P>
Method search_over(const TreeMaker& make) {
  Method method = search_method(make, PrunesClasses<P>);
  method.shares = {typeid(P).name()};
  return method;
}

template <class P>
std::unique_ptr<Tree> tree_of(P problem, const Job& job, const Runtime& runtime) {
  return std::make_unique<ProblemTree<P>>(std::move(problem), job, runtime);
}

}  // namespace detail

/// The method `search` over the problem that `make(job)` returns: it counts, digests, lists,
/// samples and solves on all threads. The problem is a Problem or an UndoProblem.
template <std::invocable<const Job&> Make>
Method search(const Make& make) {
  if constexpr (detail::check_search_problem<std::invoke_result_t<Make, const Job&>>()) {
    return detail::search_over<std::invoke_result_t<Make, const Job&>>(
        [make](const Job& job, const Runtime& runtime) {
          return detail::tree_of(make(job), job, runtime);
        });
  }
  return Method();
}

/// The same, for a problem that is constructed from the parameters, the job, or the job and the
/// runtime.
template <class P>
Method search() {
  if constexpr (detail::check_search_problem<P>()) {
    return detail::search_over<P>([](const Job& job, const Runtime& runtime) {
      return detail::tree_of(detail::make_problem<P>(job, runtime), job, runtime);
    });
  }
  return Method();
}

}  // namespace census
