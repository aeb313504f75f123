// The method `search`: one of four trees, whichever suits the job.

#include <enumerators/puzzles/pawns/board_search.hpp>
#include <enumerators/puzzles/pawns/diagonal_search.hpp>
#include <enumerators/puzzles/pawns/pattern_search.hpp>
#include <enumerators/puzzles/pawns/row_search.hpp>

namespace census::detail::pawn {
namespace {

std::unique_ptr<Tree> tree_for_rules(const Job& job, const Runtime& runtime) {
  const Rules rules(job.params);
  if (!rules.is_variant()) return tree_of(PatternSearch(job), job, runtime);
  return DiagonalSearch::suits(rules) ? tree_of(DiagonalSearch(rules), job, runtime)
                                      : tree_of(BoardSearch(rules), job, runtime);
}

std::unique_ptr<Tree> tree_for_job(const Job& job, const Runtime& runtime) {
  return RowSearch::suits(job) ? tree_of(RowSearch(Rules(job.params)), job, runtime)
                               : tree_for_rules(job, runtime);
}

Method method_over(const TreeMaker& make_tree) {
  Method method = detail::search_method(make_tree, true);
  method.count_fixed = search_fixed;
  return method;
}

}  // namespace

Method search_method() {
  const Method earlier = revised_for_classes(method_over(tree_for_rules));
  Method method = method_over(tree_for_job);
  // RowSearch holds only sums of keys, and no placement to show.
  method.list = earlier.list;
  method.sample = earlier.sample;
  // A search meets the placements of a variant almost one by one.
  method.plan = [](const Job& job, double, const Runtime&) {
    return census::Plan{Rules(job.params).is_variant() ? census::Plan::kHopeless : 0};
  };
  return revised(earlier, method, RowSearch::suits);
}

Method canonical_method() { return by_least_members(method_over(tree_for_rules)); }

}  // namespace census::detail::pawn
