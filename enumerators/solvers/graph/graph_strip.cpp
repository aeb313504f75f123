// A built-in graph as a strip. A *line* is a row or a column, whichever is added as the graph
// grows. No edge spans more than two lines, apart from those that close a torus. So the layers of
// all the middle lines are the same, once the frontier has been moved back by one line.

#include <enumerators/solvers/graph/frontier_state.hpp>
#include <enumerators/solvers/graph/tuning.hpp>

#include <census/layers/dense/split_layers.hpp>

namespace census::detail::graphs {
namespace {

constexpr std::uint32_t kReach = 2;

/// The graph at one length.
struct Lines {
  Lines(const StripRequest& request, std::uint32_t count, const Runtime& runtime)
      : model(request.params_at(count), runtime), are_rows(request.name == "rows") {}

  [[nodiscard]] std::uint32_t line_of(Vertex vertex) const {
    return are_rows ? vertex / model.cols : vertex % model.cols;
  }
  [[nodiscard]] std::uint32_t place_of(Vertex vertex) const {
    return are_rows ? vertex % model.cols : vertex / model.cols;
  }
  /// They go line by line. Null if the frontier is too wide.
  [[nodiscard]] Movable layers(const Runtime& runtime) const {
    VertexOrder order = identity_on(model.graph.size());
    std::ranges::stable_sort(order, {}, [&](Vertex vertex) { return line_of(vertex); });
    if (model.chooses_vertices()) std::ranges::reverse(order);  // Their plan goes backwards.
    return layers_in_order({model,
                            model.graph,
                            identity_on(model.graph.size()),
                            {model.graph, order},
                            false,
                            runtime});
  }

  GraphModel model;
  bool are_rows;
};

/// The lines that the head needs, so that it holds each end of a path that does not move.
std::uint32_t lines_of_head(const StripRequest& request, const Runtime& runtime) {
  const Params params = request.params_at(1);
  std::uint32_t lines = kReach;
  if (!params.has("from") && !params.has("to")) return lines;
  for (std::uint32_t count = 2 * kReach + 2;; count *= 2) {
    try {
      const Lines shorter(request, count, runtime);
      const Lines longer(request, count + 1, runtime);
      for (std::size_t i = 0; i < shorter.model.ends.size(); ++i) {
        const auto [one, other] = std::pair(shorter.model.ends[i], longer.model.ends[i]);
        if (i == 1 && !params.has("to")) continue;
        if (shorter.line_of(one) != longer.line_of(other) ||
            shorter.place_of(one) != longer.place_of(other))
          throw OutOfReach(
              "the number of a vertex changes with <<cols>>; name an end by its row and column");
        lines = std::max(lines, shorter.line_of(one) + 1);
      }
      return lines;
    } catch (const OutOfReach&) {
      throw;
    } catch (const UsageError&) {
      if (count > tuning::kLongestHead) throw;
    }
  }
}

/// After the last layer, only the solved states have a child.
Stage stage_of(const Movable& layers, std::size_t depth, const std::vector<Slot>& slots = {}) {
  return [layers, depth, slots](std::string_view bytes, const ChildVisitor& visit) {
    std::array<Word, Packing::kMostWords> state{};
    std::memcpy(state.data(), bytes.data(), bytes.size());
    Edges edges;
    edges.list.reserve(8);
    edges.children.reserve(16);
    layers->list_edges(depth, state.data(), edges);
    if (edges.is_solved) visit("", 1);
    for (std::size_t i = 0; i < edges.list.size(); ++i) {
      std::memcpy(state.data(), edges.child(i), bytes.size());
      if (!slots.empty()) layers->move(state.data(), slots);
      visit({reinterpret_cast<const char*>(state.data()), bytes.size()}, edges.list[i].ways);
    }
  };
}

std::optional<LocalRules> rules_of(const Lines& lines, const Runtime& runtime) {
  const Movable layers = lines.layers(runtime);
  std::optional<LocalRules> rules = layers ? layers->local_rules() : std::nullopt;
  if (!rules) return {};
  rules->list_edges = [layers, own = rules->list_edges](auto&&... all) { own(all...); };
  return rules;
}

std::vector<Strip::DenseForm> dense_forms_of(const StripRequest& request, const Lines& lines,
                                             const Runtime& runtime) {
  std::vector<Strip::DenseForm> forms;
  const auto by_split = [request](std::uint32_t first, std::uint32_t last, const Runtime& own) {
    return split_sweep(
        first, last,
        [&](std::uint32_t size) {
          return rules_of({request, size, own}, own);
        },
        own);
  };
  if (std::optional<Strip::DenseForm> form = brackets_sweep(lines.model, lines.are_rows))
    forms.push_back(std::move(*form));
  if (rules_of(lines, runtime)) forms.push_back({"dp", by_split});
  return forms;
}

}  // namespace

Strip strip_of(const StripRequest& request, const Runtime& runtime) {
  const Params params = request.params_at(1);
  if (!params.has("graph") || BuiltIn::named(params.text("graph")).layout != BuiltIn::Layout::strip)
    throw OutOfReach("this graph is no strip");
  const bool are_bases =
      params.text("kind") == "forests" || params.text("kind") == "connected-spanning";
  if (params.has("max-length") || params.has("optimal") ||
      (are_bases && (params.has("maximal") || params.has("minimal"))))
    throw OutOfReach("a limit on the size of a solution does not repeat");
  const auto width =
      static_cast<std::uint32_t>(params.number(request.name == "rows" ? "cols" : "rows"));
  if (width > tuning::kWidestStrip) throw OutOfReach("the strip is too wide");
  const std::uint32_t head = lines_of_head(request, runtime);
  // The rules look at the degrees of the body's neighbours, which must not yet see the end.
  const std::uint32_t first = head + 2 * kReach;

  const Lines lines(request, first + 1, runtime);
  const GraphModel& model = lines.model;
  if (!model.chooses_vertices() && std::ranges::any_of(model.graph.neighbours, &VertexOrder::empty))
    throw OutOfReach("the graph has vertices with no edge");
  if (model.loops_are_solutions() && !model.graph.loops.empty())
    throw OutOfReach("the graph has loops");
  const Movable layers = lines.layers(runtime);
  if (!layers) throw OutOfReach("the strip is too wide");

  const std::vector<Vertex> pivots = layers->pivots();
  const auto depth_of = [&](std::uint32_t line) -> std::size_t {
    return std::ranges::count_if(pivots, [&](Vertex pivot) { return lines.line_of(pivot) < line; });
  };
  const std::size_t start = depth_of(head);
  const std::size_t end = depth_of(head + 1);
  const std::vector<Vertex> before = layers->frontier(start);
  const std::vector<Vertex> after = layers->frontier(end);
  std::vector<Slot> back(after.size(), kNoSlot);
  std::vector<Slot> forth(after.size(), kNoSlot);
  for (Slot slot = 0; slot < after.size(); ++slot) {
    if (after[slot] == kNoVertex) continue;
    // The far end of a torus waits on the frontier.
    const bool waits = lines.line_of(after[slot]) == 0 || lines.line_of(after[slot]) == first;
    const Vertex earlier = after[slot] - (waits ? 0 : lines.are_rows ? model.cols : 1);
    back[slot] = std::ranges::find(before, earlier) - before.begin();
    CENSUS_ASSERT(back[slot] < before.size());
    forth[back[slot]] = slot;
  }
  CENSUS_ASSERT(start < end &&
                std::ranges::count(before, kNoVertex) == std::ranges::count(after, kNoVertex));

  const Words root = layers->root();
  Strip::Pattern pattern{{reinterpret_cast<const char*>(root.data()), layers->state_bytes()}};
  for (std::size_t depth = 0; depth < start; ++depth)
    pattern.head.push_back(stage_of(layers, depth));
  for (std::size_t depth = start; depth < end; ++depth)
    pattern.body.push_back(stage_of(layers, depth, depth + 1 == end ? back : std::vector<Slot>()));
  pattern.tail.emplace_back([layers, forth](std::string_view bytes, const ChildVisitor& visit) {
    std::array<Word, Packing::kMostWords> state{};
    std::memcpy(state.data(), bytes.data(), bytes.size());
    layers->move(state.data(), forth);
    visit({reinterpret_cast<const char*>(state.data()), bytes.size()}, 1);
  });
  for (std::size_t depth = end; depth <= pivots.size(); ++depth)
    pattern.tail.push_back(stage_of(layers, depth));
  // A graph that is shorter than it is wide is quicker to count the other way.
  return {first, {std::move(pattern)}, "", width, dense_forms_of(request, lines, runtime)};
}

}  // namespace census::detail::graphs
