#include <census/search/search.hpp>

#include <census/problem/driver.hpp>
#include <census/runtime/context.hpp>
#include <census/search/estimate.hpp>
#include <census/search/ordered.hpp>
#include <census/search/sample.hpp>
#include <census/search/tree_execution.hpp>

namespace census::detail {
namespace {

/// Spares a budget that a search has no hope of keeping. Nothing here depends on the clock.
void refuse_if_hopeless(const Tree& tree, double budget, const Runtime& runtime) {
  constexpr double kMargin = 8;
  if (Tally start; tree.tally({}, {.nodes = 2000, .dry = true}, start).empty()) return;
  if (rough_work(tree, runtime) > kMargin * budget) throw OverBudget();
}

Answer count(std::shared_ptr<const Tree> tree, const Job& job, const Runtime& runtime) {
  if (const auto& budget = context_of(runtime).budget)
    refuse_if_hopeless(*tree, static_cast<double>(*budget), runtime);
  return drive(*tree_execution(std::move(tree), job, runtime), runtime);
}

Answer first_solution(const Job& job, const Runtime& runtime) {
  Answer answer;
  for_each_solution(job, runtime, 1, [&](const Solution& first) { answer.solution = first; });
  return answer;
}

}  // namespace

Method search_method(const TreeMaker& make, bool prunes_classes) {
  Method method{.name = "search",
                .solve = first_solution,
                .visits = true,
                .tree = make,
                .prunes_classes = prunes_classes};
  method.evaluate = [make](const Job& job, const Runtime& runtime) {
    return count(make(job, runtime), job, runtime);
  };
  method.list = [make](const Job& job, const Runtime& runtime, Listing& listing) {
    list_in_order(*make(job, runtime), runtime, listing);
  };
  method.sample = [make](const Job& job, const Runtime& runtime, Sampling& sampling) {
    sample_tree(*make(job, runtime), runtime, sampling);
  };
  return method;
}

}  // namespace census::detail
