#pragma once

#include <census/problem/job.hpp>

namespace census::detail {

/// Enters a search in the choice that `auto` makes. `node_time` is in nanoseconds, and includes a
/// share of whatever the search does in bulk. A count is planned by the size of its tree, and a
/// list by how soon it has a first solution.
Method with_tree_plan(Method search, std::function<double(const Job&)> node_time);

}  // namespace census::detail
