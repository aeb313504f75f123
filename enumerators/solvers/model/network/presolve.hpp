#pragma once

#include <enumerators/solvers/model/network/network.hpp>

#include <census/runtime/runtime.hpp>

namespace census::detail::csp {

/// What to call a variable in an error.
using Namer = std::function<std::string(Var)>;

/// A smaller network with the same solutions, in which every value and every sum is within
/// kLargest. If there is plainly no solution, it is one constraint that cannot hold. Throws
/// UsageError for a variable that it cannot bound, and for numbers that are too large.
Network presolve(Network network, const Namer& name, const Runtime& runtime);
/// The same, for a network that was made from a presolved one.
Network presolve(Network network, const Runtime& runtime);

/// A presolved network with the same count. It lacks each counted variable that only balances one
/// equation of other counted ones, which then becomes an inequality.
Network without_slacks(Network network, const Runtime& runtime);

}  // namespace census::detail::csp
