// States the kinds whose rules are local to the method `components`.

#include <enumerators/solvers/graph/graph_model.hpp>
#include <enumerators/solvers/model/components/method.hpp>

namespace census::detail::graphs {
namespace {

/// A variable for each vertex, or for each edge of a matching.
std::shared_ptr<const csp::Network> network_of(const Job& job, const Runtime& runtime) {
  const auto model = job.params.model<GraphModel>();
  const Graph& graph = model->graph;
  const auto size = static_cast<double>(graph.size() + graph.edges.size());
  runtime.charge(20 * size);
  runtime.require_memory(1000 * size, "the graph as a network");
  const auto network = std::make_shared<csp::Network>();
  const bool is_colouring = model->kind == Kind::colourings;
  const csp::Domain values =
      is_colouring ? csp::Domain(1, std::max(model->colours, 1)) : csp::Domain(0, 1);
  for (std::size_t i = model->chooses_vertices() ? graph.size() : graph.edges.size(); i > 0; --i)
    network->solution.push_back(network->add_variable(values));
  const auto bound = [&](std::vector<csp::Var> vars, csp::Domain total) {
    std::vector<csp::Int> ones(vars.size(), 1);
    network->add_sum(std::move(ones), std::move(vars), std::move(total));
  };

  if (is_colouring) {
    for (const auto& [a, b] : graph.edges) network->add_all_different({a, b});
    if (model->colours == 0 || !graph.loops.empty()) bound({}, {});
  } else if (model->chooses_vertices()) {
    for (const auto& [a, b] : graph.edges) bound({a, b}, {0, 1});
    for (const Vertex vertex : graph.loops) bound({vertex}, {0, 0});
  } else {
    std::vector<std::vector<csp::Var>> edges_at(graph.size());
    for (csp::Var edge = 0; edge < graph.edges.size(); ++edge) {
      for (const Vertex end : {graph.edges[edge].first, graph.edges[edge].second})
        edges_at[end].push_back(edge);
    }
    for (std::vector<csp::Var>& edges : edges_at)
      bound(std::move(edges), {model->kind == Kind::matchings ? 0 : 1, 1});
  }

  if (job.by.empty()) return network;
  network->statistic = network->add_variable({is_colouring ? graph.size() : 0, graph.size()});
  if (is_colouring) return network;
  std::vector<csp::Var> terms = network->solution;
  terms.push_back(*network->statistic);
  bound(std::move(terms), {0, 0});
  network->constraints.back().numbers.back() = -1;
  return network;
}

Solution solution_of(const Job& job, const Solution& values) {
  const auto model = job.params.model<GraphModel>();
  Solution solution;
  for (const auto& [index, value] : values) {
    if (value == 0) continue;
    solution.push_back(model->chooses_vertices() ? Pair{index, value}
                                                 : Pair{model->graph.edges[index].first,
                                                        model->graph.edges[index].second});
  }
  return solution;
}

}  // namespace

Method components_method() {
  Method method = components::method({network_of, solution_of});
  method.obstacle = [](const Job& job) {
    const auto model = job.params.model<GraphModel>();
    return model->chooses_vertices() || model->kind == Kind::matchings ||
                   model->kind == Kind::perfect_matchings
               ? ""
               : "count " + job.params.text("kind") + ", whose rules are not local";
  };
  return method;
}

}  // namespace census::detail::graphs
