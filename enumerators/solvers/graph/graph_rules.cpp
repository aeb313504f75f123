// The definitions, which share nothing with the methods.

#include <enumerators/solvers/graph/graph_model.hpp>

#include <numeric>

namespace census::detail::graphs {
namespace {

bool is_proper(const GraphModel& model, const Solution& solution) {
  const std::int64_t colours = model.kind == Kind::colourings ? model.colours : 1;
  std::vector<std::int64_t> colour_of(model.graph.size());
  for (const auto& [vertex, colour] : solution) {
    if (colour < 1 || colour > colours || std::exchange(colour_of[vertex], colour) != 0 ||
        model.graph.has_loop(vertex))
      return false;
  }
  if (model.kind == Kind::colourings && solution.size() != colour_of.size()) return false;
  return std::ranges::none_of(model.graph.edges, [&](const Edge& edge) {
    return colour_of[edge.first] != 0 && colour_of[edge.first] == colour_of[edge.second];
  });
}

bool is_right_subgraph(const GraphModel& model, const Solution& edges) {
  const std::size_t size = model.graph.size();
  std::vector<int> degrees(size);
  std::vector<std::size_t> parent(size);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::size_t vertex) {
    while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  std::size_t cycles = 0;
  for (const auto& [a, b] : edges) {
    if (a > b || b >= model.graph.size()) return false;
    if (a == b ? !model.graph.has_loop(a) : !model.graph.has_edge(a, b)) return false;
    ++degrees[a];
    ++degrees[b];
    cycles += root(a) == root(b) ? 1 : 0;
    parent[root(a)] = root(b);
  }
  const auto with_degree = [&](int degree) -> std::size_t {
    return std::ranges::count(degrees, degree);
  };
  const std::size_t used = size - with_degree(0);
  if (model.is_cycle())
    return cycles == 1 && with_degree(2) == used && (used == size || !model.is_hamiltonian());
  if (model.is_path()) {
    const std::vector<Vertex>& ends = model.ends;
    const bool is_closed = ends.size() == 2 && ends[0] == ends[1];
    if (edges.empty()) return model.is_hamiltonian() ? size == 1 : is_closed;
    return cycles == 0 && !is_closed && with_degree(1) == 2 && with_degree(2) == used - 2 &&
           (used == size || !model.is_hamiltonian()) &&
           std::ranges::all_of(ends, [&](Vertex end) { return degrees[end] == 1; });
  }
  switch (model.kind) {
    case Kind::spanning_trees: return cycles == 0 && edges.size() == size - 1;
    case Kind::forests: return cycles == 0;
    case Kind::matchings: return with_degree(1) == used;
    default: return with_degree(1) == size;
  }
}

}  // namespace

bool keeps_the_rules(const Params& params, const Solution& solution) {
  const auto model = params.model<GraphModel>();
  const auto has_vertex = [&](const Pair& pair) {
    return pair.first >= 0 && pair.first < model->graph.size();
  };
  if (!std::ranges::all_of(solution, has_vertex) ||
      std::ranges::adjacent_find(solution) != solution.end())
    return false;
  return model->chooses_vertices() ? is_proper(*model, solution)
                                   : is_right_subgraph(*model, solution);
}

}  // namespace census::detail::graphs
