// The method `search`: one of three trees, whichever suits the rules.

#include <enumerators/pawns/board_search.hpp>
#include <enumerators/pawns/diagonal_search.hpp>
#include <enumerators/pawns/pattern_search.hpp>

namespace census::detail::pawn {

Method search_method() {
  const auto make_tree = [](const Job& job, const Runtime& runtime) {
    const Rules rules(job.params);
    if (!rules.is_variant()) return tree_of(PatternSearch(job), job, runtime);
    return DiagonalSearch::suits(rules) ? tree_of(DiagonalSearch(rules), job, runtime)
                                        : tree_of(BoardSearch(rules), job, runtime);
  };
  Method method = detail::search_method(make_tree, true);
  method.count_fixed = search_fixed;
  return method;
}

}  // namespace census::detail::pawn
