#include <enumerators/solvers/recount/graphs.hpp>

#include <numeric>
#include <set>

namespace census::detail::recount {
namespace {

/// A variable for each orbit of vertices, and no edge with both ends taken.
Rules independent_sets(const GraphProblem& graph) {
  Rules rules{.orders = {{}}};
  std::vector<Var> var_of(graph.symmetry.size());
  for (const std::vector<std::uint32_t>& orbit : cycles_of(graph.symmetry)) {
    const Var var = rules.add(2);
    for (const std::uint32_t vertex : orbit) var_of[vertex] = var;
    if (graph.is_split) rules.statistic.push_back({var, {0, std::ssize(orbit)}});
  }
  for (const std::uint32_t vertex : graph.order) rules.orders[0].push_back(var_of[vertex]);
  for (const auto& [a, b] : graph.edges)
    rules.sums.push_back({{{var_of[a], {0, 1}}, {var_of[b], {0, 1}}}, Set::at_most(1)});
  for (const std::uint32_t vertex : graph.loops)
    rules.variables[var_of[vertex]].is_possible[1] = false;
  return rules;
}

/// A variable for each orbit of edges, and one edge or none at each vertex.
Rules matchings(const GraphProblem& graph) {
  Rules rules{.orders = {{}}};
  rules.sums.assign(graph.symmetry.size(),
                    {{}, Set::between(graph.kind == "matchings" ? 0 : 1, 1)});
  for (const std::vector<GraphProblem::Edge>& orbit : edge_orbits(graph)) {
    const Var var = rules.add(2);
    rules.orders[0].push_back(var);
    if (graph.is_split) rules.statistic.push_back({var, {0, std::ssize(orbit)}});
    for (const auto& [a, b] : orbit) {
      for (const std::uint32_t end : {a, b}) rules.sums[end].terms.push_back({var, {0, 1}});
    }
  }
  return rules;
}

/// A variable for each orbit of vertices, and no edge with one colour at both ends.
Rules colourings(const GraphProblem& graph) {
  Rules rules{.orders = {{}}};
  std::vector<Var> var_of(graph.symmetry.size());
  for (const std::vector<std::uint32_t>& orbit : cycles_of(graph.symmetry)) {
    const Var var = rules.add(graph.colours);
    for (const std::uint32_t vertex : orbit) var_of[vertex] = var;
  }
  std::vector<Int> colours(graph.colours);
  std::vector<Int> negated(graph.colours);
  std::iota(colours.begin(), colours.end(), 0);
  std::ranges::transform(colours, negated.begin(), std::negate());
  for (const auto& [a, b] : graph.edges)
    rules.sums.push_back(
        {{{var_of[a], colours}, {var_of[b], negated}}, Set::exactly(0).complement()});
  if (!graph.loops.empty()) rules.sums.emplace_back();
  if (graph.is_split) rules.statistic.push_back({rules.add(1), {std::ssize(var_of)}});
  return rules;
}

}  // namespace

std::vector<std::vector<GraphProblem::Edge>> edge_orbits(const GraphProblem& graph) {
  using Edge = GraphProblem::Edge;
  std::vector<std::uint32_t> place(graph.order.size());
  for (std::uint32_t i = 0; i < place.size(); ++i) place.at(graph.order[i]) = i;
  std::vector<Edge> edges = graph.edges;
  std::ranges::sort(edges, {}, [&](const Edge& edge) {
    return Edge(std::max(place[edge.first], place[edge.second]),
                std::min(place[edge.first], place[edge.second]));
  });
  std::vector<std::vector<Edge>> orbits;
  std::set<Edge> seen;
  for (const Edge& first : edges) {
    if (seen.contains(std::minmax(first.first, first.second))) continue;
    orbits.emplace_back();
    for (auto [a, b] = first; seen.insert(std::minmax(a, b)).second;
         a = graph.symmetry[a], b = graph.symmetry[b])
      orbits.back().push_back(place[a] < place[b] ? Edge(a, b) : Edge(b, a));
  }
  return orbits;
}

Problem problem_of(const GraphProblem& graph, const Runtime& runtime) {
  constexpr Word kFewColours = 16;
  const Reservation memory(runtime, "the graph for recount",
                           400 * static_cast<double>(graph.edges.size() + graph.order.size()));
  runtime.charge(50 * static_cast<double>(graph.edges.size()));
  if (graph.kind == "independent-sets") return {independent_sets(graph)};
  if (graph.kind.ends_with("matchings")) return {matchings(graph)};
  if (graph.kind != "colourings") return {{}, connected_layers(graph)};
  Problem problem{graph.colours <= kFewColours ? std::optional(colourings(graph)) : std::nullopt};
  try {
    problem.layers = colouring_layers(graph);
  } catch (const CannotRecount&) {
    if (!problem.rules) throw;
  }
  return problem;
}

}  // namespace census::detail::recount
