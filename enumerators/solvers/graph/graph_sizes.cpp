// What `--max-length`, `--maximal`, `--minimal` and `--optimal` ask of a solution.

#include <enumerators/solvers/graph/graph_model.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>

namespace census::detail {

Family graph();

namespace graphs {
namespace {

/// The sizes that solutions have, less any above `longest`.
std::map<std::int64_t, Integer> sizes_found(Params params, std::optional<std::int64_t> longest,
                                            const Runtime& runtime) {
  static const Family kFamily = graph();
  for (const char* flag : {"optimal", "maximal", "minimal"}) params.set(flag, Value());
  if (longest) params.set("max-length", *longest);
  const Runtime apart = runtime.with_scope(nullptr);
  params.attach(kFamily.compile(params, apart));
  return evaluate(Job(kFamily, std::move(params), {.by = "size"}), apart).by;
}

/// Small solutions are far quicker to count than all, so the limit rises until there is one.
std::optional<std::int64_t> least_size(const GraphModel& model, const Params& params,
                                       const Runtime& runtime) {
  const std::int64_t most = std::min<std::int64_t>(model.sizes.most, model.graph.size());
  std::int64_t length =
      model.ends.size() == 2 ? model.graph.distances_from(model.ends[0])[model.ends[1]] : 1;
  for (; length <= most; length = std::min(length + 1 + length / 3, std::max(most, length + 1))) {
    if (const auto found = sizes_found(params, length, runtime); !found.empty())
      return found.begin()->first;
  }
  return {};
}

std::int64_t edges_of_spanning_forest(const Graph& graph) {
  std::vector<Vertex> parents = identity_on(graph.size());
  const auto root = [&](Vertex vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  return std::ranges::count_if(graph.edges, [&](Edge edge) {
    const Vertex other = root(edge.second);
    return std::exchange(parents[root(edge.first)], other) != other;
  });
}

}  // namespace

void limit_sizes(GraphModel& model, const Params& params, std::optional<int> longest,
                 const Runtime& runtime) {
  const Kind kind = model.kind;
  if (params.has("max-length") || kind != Kind::paths) {
    longest = params.optional_number("max-length");
  } else if (longest) {
    model.summary += fmt::format(" and have at most {} edges", *longest);
  }
  model.has_length_limit = longest.has_value();
  if (longest && *longest + (model.is_path() ? 1U : 0U) < model.graph.size())
    model.sizes.most = *longest;

  const bool is_maximal = is_set(params, "maximal");
  const bool is_minimal = is_set(params, "minimal");
  const bool is_optimal = is_set(params, "optimal");
  if (!is_maximal && !is_minimal && !is_optimal) return;
  const std::string& name = params.text("kind");
  if (model.is_hamiltonian() ||
      contains({"spanning-trees", "perfect-matchings", "colourings"}, name))
    throw UsageError(
        "all {} have one size, so <<maximal>>, <<minimal>> and <<optimal>> have no meaning", name);
  if (model.is_route() && (!is_optimal || is_maximal == is_minimal))
    throw UsageError(
        "the longest {} need <<optimal>> and <<maximal>>, and the shortest need <<optimal>> and "
        "<<minimal>>",
        name);
  const bool wants_least = model.is_route()
                               ? is_minimal
                               : kind == Kind::dominating_sets || kind == Kind::connected_spanning;
  if (wants_least ? is_maximal : is_minimal)
    throw UsageError("<<kind {}>> goes with <<{}>>, and not with <<{}>>", name,
                     wants_least ? "minimal" : "maximal", wants_least ? "maximal" : "minimal");

  // These are the bases of a matroid, which all have one size.
  const bool are_bases = kind == Kind::forests || kind == Kind::connected_spanning;
  model.is_extremal = !is_optimal && !are_bases;
  if (model.is_extremal) return;
  std::optional<std::int64_t> best;
  if (are_bases) {
    if (kind == Kind::forests || model.graph.is_connected())
      best = edges_of_spanning_forest(model.graph);
  } else if (wants_least) {
    best = least_size(model, params, runtime);
  } else if (const auto found = sizes_found(params, {}, runtime); !found.empty()) {
    best = found.rbegin()->first;
  }
  if (is_optimal) model.optimum = best ? Value(*best) : Value();
  // The other side stays open, so that a second method would find any better solution.
  if (best) (wants_least ? model.sizes.most : model.sizes.least) = *best;
}

}  // namespace graphs
}  // namespace census::detail
