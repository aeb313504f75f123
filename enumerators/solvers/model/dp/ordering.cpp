#include <enumerators/solvers/model/dp/plan.hpp>

#include <enumerators/solvers/common/vertex_order.hpp>

#include <cmath>

namespace census::detail::csp {
namespace {

/// The logarithm of the states that all layers could have.
double log_states_of(const LayerPlan& plan) {
  const double widest = std::ranges::max(plan.layer_bounds);
  double sum = 0;
  for (const double bound : plan.layer_bounds) sum += std::exp2(bound - widest);
  return widest + std::log2(sum);
}

/// Long constraints are left out: they are open throughout in any order.
Neighbours constraint_graph(const Network& network, const Runtime& runtime, Reservation& memory) {
  constexpr std::size_t kLongestScope = 100;
  std::vector<std::vector<Var>> scopes;
  for (const Constraint& constraint : network.constraints) {
    std::vector<Var> scope = network.scope(constraint);
    if (constraint.kind == Kind::circuit) {
      for (const Var var : scope) {
        memory.grow(64 * static_cast<double>(network.domains[var].size()));
        for (const Int node : network.domains[var].values())
          scopes.push_back({var, constraint.vars[node - constraint.numbers[0]]});
      }
    } else if (scope.size() <= kLongestScope &&
               (scope.size() <= 4 || 4 * scope.size() < 3 * network.solution.size())) {
      memory.grow(static_cast<double>(32 * scope.size() * scope.size()));
      scopes.push_back(std::move(scope));
    }
  }
  return neighbours_in(
      network.variables(), scopes.size(), [&](std::uint32_t i) -> auto& { return scopes[i]; },
      runtime);
}

}  // namespace

std::unique_ptr<LayerPlan> narrowest_plan(const Network& network, const Runtime& runtime) {
  constexpr double kWorthChanging = 0.6;  // In bits: one and a half times fewer states.
  Reservation memory(runtime, "choosing the order of the variables", 3 * network.bytes());
  const Network simple = lowered(network);
  const Occurrences occurrences = occurrences_in(simple);
  std::unique_ptr<LayerPlan> best;
  double least = 0;
  std::exception_ptr refusal;
  // No order can save more than it costs to try some twenty of them.
  const auto is_settled = [&] { return best && least < std::log2(20 * best->work); };
  const auto consider = [&](VertexOrder order) {
    for (int direction = 0; direction < 2 && !is_settled();
         ++direction, std::ranges::reverse(order)) {
      try {
        auto plan = std::make_unique<LayerPlan>(Schedule(simple, occurrences, order), runtime);
        const double cost = log_states_of(*plan);
        if (best && cost > least - kWorthChanging) continue;
        best = std::move(plan);
        least = cost;
      } catch (const TooLargeToMerge&) {
        refusal = std::current_exception();
      }
    }
  };
  consider(simple.solution);
  VertexOrder annotated;
  for (const Phase& phase : simple.annotation)
    annotated.insert(annotated.end(), phase.vars.begin(), phase.vars.end());
  if (!annotated.empty() && annotated != simple.solution) consider(annotated);
  if (!is_settled() && simple.variables() > 2)
    propose_orders(constraint_graph(simple, runtime, memory), simple.variables(), runtime,
                   consider);
  if (!best) std::rethrow_exception(refusal);
  return best;
}

}  // namespace census::detail::csp
