#pragma once

#include <enumerators/solvers/model/network/presolve.hpp>

// Passes of presolve that state a simplified network in a better way. Each keeps the solutions, and
// says whether it has changed anything. They may throw Infeasible.
namespace census::detail::csp {

/// Makes a square of a variable's product with itself, and of its second power.
bool find_squares(Network& network);

/// Bounds variables that have no bounds, by what holds whether a comparison is true or false.
bool bound_by_cases(Network& network, const Namer& name, const Runtime& runtime);

/// Adds a definition of each helper that is one thing if a Boolean holds, and a constant if not.
bool define_guarded_helpers(Network& network, const Runtime& runtime);

/// Makes the hidden value of an optional variable equal to the one that is shown, where that loses
/// no solution.
bool define_hidden_values(Network& network, const Runtime& runtime);

/// Finds inequalities between pairs of variables that go round in a circle and cannot all hold,
/// which would otherwise move wide bounds by one step at a time.
void refute_difference_cycles(const Network& network, const Runtime& runtime);

/// Where a conjunction or a disjunction compares one sum several times, it does so once with a set.
bool merge_comparisons(Network& network, const Runtime& runtime);

/// Gives a variable to a sum that is compared with many constants.
bool name_common_sums(Network& network, const Runtime& runtime);

/// Replaces an expression in a few narrow variables, with all its helpers, by a table of its
/// values.
bool tabulate(Network& network, const Runtime& runtime);

}  // namespace census::detail::csp
