#pragma once

#include <census/problem/job.hpp>

// Three ways to count card frames that share no logic.
namespace census::detail {

/// Picks the corners, and then each side as a set.
Method cards_by_search();
/// Joins the top and bottom, taken as one set, with the left and right.
Method cards_by_halves();
/// Deals the cards from the highest down, and merges frames that lack the same.
Method cards_by_dealing();

}  // namespace census::detail
