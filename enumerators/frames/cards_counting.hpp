#pragma once

#include <census/core/family.hpp>

// Two ways to count card frames that share nothing with the search, or with each other.
namespace census::detail {

/// Joins the top and bottom, taken as one set, with the left and right.
Method cards_by_halves();
/// Deals the cards from the highest down, and merges frames that lack the same.
Method cards_by_dealing();

}  // namespace census::detail
