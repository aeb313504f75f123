#pragma once

#include <census/problem/job.hpp>
#include <census/search/tree.hpp>

namespace census::detail {

/// Draws ranks below the count, and finds the solutions with those ranks by counting subtrees.
void sample_tree(const Tree& tree, const Runtime& runtime, Sampling& sampling);

}  // namespace census::detail
