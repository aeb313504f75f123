#pragma once

#include <census/core/family.hpp>

// Two ways to count the pawns' placements that never place a pawn.
namespace census::detail {

/// Row by row, knowing only how many columns are odd.
Method pawns_dp();
/// By characters: the mean, over all choices of signs for the rows and columns, of a coefficient.
Method pawns_formula();

}  // namespace census::detail
