#pragma once

#include <census/problem/job.hpp>
#include <enumerators/solvers/model/network/network.hpp>

namespace census::detail::components {

/// How a family states its problem. The network's statistic is that of the job.
struct Statement {
  std::function<std::shared_ptr<const csp::Network>(const Job&, const Runtime&)> network;
  /// Optional: turns the values of the network's solution into a solution of the family.
  std::function<Solution(const Job&, const Solution&)> translate;
  /// Optional, for networks whose defined variables may make them far narrower than they look: the
  /// share of a glance that a plan spends on searching.
  std::function<double(const Job&)> glance;
};

Method method(const Statement& statement);

/// The count, split by the statistic if that is asked.
Answer count(const csp::Network& network, bool is_split, const Runtime& runtime);

/// The least or greatest value of the statistic, or nothing if there is no solution. The runtime
/// has a budget. Throws OverBudget at once if that looks far too small.
std::optional<csp::Int> optimum(const csp::Network& network, bool maximises,
                                const Runtime& runtime);

}  // namespace census::detail::components
