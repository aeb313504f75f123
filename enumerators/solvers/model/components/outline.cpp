#include <enumerators/solvers/model/components/encoding.hpp>

#include <enumerators/solvers/model/components/tuning.hpp>
#include <enumerators/solvers/model/dp/automaton.hpp>
#include <enumerators/solvers/model/dp/lowering.hpp>
#include <enumerators/solvers/model/network/tuples.hpp>

#include <cmath>

namespace census::detail::components {
namespace {

/// About how many states a constraint would need as a chain. Throws unless it can be encoded.
double states_of(const csp::Network& network, const csp::Constraint& constraint, bool is_long) {
  if (constraint.kind == csp::Kind::circuit) throw CannotSplit("a circuit joins all its variables");
  if (constraint.kind == csp::Kind::all_different) {
    if (constraint.vars.size() <= tuning::kLongestAllDifferent) return 1;
    throw CannotSplit("an all_different is too long");
  }
  const bool is_long_sum = is_long && constraint.is_sum();
  const double tuples = is_long_sum ? 0 : tuple_work(network, constraint);
  const double states = is_long_sum ? states_of_sum(network, constraint)
                        : is_long   ? tuples / static_cast<double>(constraint.vars.size())
                                    : 1;
  double values = 0;
  for (const Var var : constraint.vars)
    values += 4 + static_cast<double>(network.domains[var].size());
  // What `auto` has chosen by this outline must not be refused later.
  if (states > tuning::kMostValues || tuples > tuning::kMostTuples ||
      (is_long_sum && 2 * states * values > tuning::kMostAutomatonWork))
    throw CannotSplit("a constraint has too many combinations of values");
  return states;
}

}  // namespace

Outline::Outline(const csp::Network& whole, Grading::Terms wanted, const Runtime& runtime)
    : memory(runtime, "the outline of the problem", 3 * whole.bytes()) {
  runtime.charge(whole.bytes() / 8);
  network = lowered(whole, runtime);
  is_counted = determined_variables(network);
  // The model has checked that the counted variables decide it.
  if (network.statistic) is_counted[*network.statistic] = true;
  grading = Grading(network, is_counted, wanted);

  std::vector<EliminationTree::Vertex> vertices;
  for (Var var = 0; var < network.variables(); ++var) {
    const std::uint64_t size = network.domains[var].size();
    if (size > tuning::kMostValues)
      throw CannotSplit(fmt::format("a variable has over {} values", tuning::kMostValues));
    if (size > 64 && grading.factor_of(var) != 0 && network.domains[var].has_holes())
      throw CannotSplit("a term of a long sum has over 64 values, with gaps");
    vertices.push_back({std::log2(static_cast<double>(size)), is_counted[var]});
  }
  std::vector<VertexOrder> cliques;
  for (const csp::Constraint& constraint : network.constraints) {
    VertexOrder scope = network.scope(constraint);
    const bool is_long = scope.size() > 3 && constraint.kind != csp::Kind::all_different;
    const double states = states_of(network, constraint, is_long);
    if (!is_long) {
      cliques.push_back(std::move(scope));
      continue;
    }
    has_long_constraints = true;
    for (const Var var : scope) cliques.push_back({var, static_cast<Var>(vertices.size())});
    vertices.push_back(
        {std::log2(states), std::ranges::all_of(scope, [&](Var var) { return is_counted[var]; })});
  }
  const EliminationTree tree(
      neighbours_in(
          vertices.size(), cliques.size(), [&](std::uint32_t i) -> auto& { return cliques[i]; },
          runtime),
      vertices, runtime);
  places = places_in(tree.order, vertices.size());
  cost = tree.cost;
  VertexOrder ancestors;
  for (std::uint32_t place = vertices.size(); place-- > 0;
       ancestors.push_back(tree.subtree_starts[place])) {
    while (!ancestors.empty() && ancestors.back() > place) ancestors.pop_back();
    height = std::max(height, static_cast<double>(ancestors.size()));
  }
}

}  // namespace census::detail::components
