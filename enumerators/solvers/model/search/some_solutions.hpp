#pragma once

#include <enumerators/solvers/model/network/network.hpp>

#include <census/base/random.hpp>
#include <census/base/solution.hpp>
#include <census/runtime/runtime.hpp>

namespace census::detail::csp {

/// The first solutions of a presolved network, up to `limit`, on the calling thread. With `random`,
/// the search starts from a random value at each node.
std::vector<Solution> some_solutions(Network network, std::size_t limit, const Runtime& runtime,
                                     Random* random = nullptr);

/// Whether these values of a presolved network's solution are one.
bool is_solution(Network network, const Solution& values, const Runtime& runtime);

}  // namespace census::detail::csp
