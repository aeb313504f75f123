#include <enumerators/solvers/common/vertex_order.hpp>

#include <census/base/error.hpp>
#include <census/symmetry/permutation.hpp>
#include <enumerators/solvers/common/elimination_tree.hpp>

#include <cmath>
#include <queue>

namespace census::detail {
namespace {

using Order = VertexOrder;

class OrderHeuristics {
 public:
  OrderHeuristics(Neighbours neighbours, std::uint32_t primaries, const Runtime& runtime)
      : primaries_(primaries), neighbours_(std::move(neighbours)), pacer_(runtime) {
    for (Order& some : neighbours_) std::sort(some.begin(), some.end(), by_degree());
  }

  /// Vertices at the ends of the graph, found by going to the farthest one again and again.
  Order peripheral_vertices() {
    Order vertices = identity_on(primaries_);
    std::partial_sort(vertices.begin(), vertices.begin() + std::min(2U, primaries_), vertices.end(),
                      by_degree());
    vertices.resize(std::min(2U, primaries_));
    for (std::size_t i = 0; i < 3; ++i) {
      const Order order = cuthill_mckee(vertices[i % vertices.size()]);
      const auto far =
          std::find_if(order.rbegin(), order.rend(), [&](auto vertex) { return !is_hub(vertex); });
      if (far != order.rend() &&
          std::find(vertices.begin(), vertices.end(), *far) == vertices.end())
        vertices.push_back(*far);
    }
    return vertices;
  }

  /// Breadth first. Hubs would bring every vertex near, so they come last.
  Order cuthill_mckee(std::uint32_t start) {
    Order order;
    std::vector<bool> is_reached(size());
    const auto reach = [&](std::uint32_t vertex) {
      if (!is_reached[vertex]) order.push_back(vertex);
      is_reached[vertex] = true;
    };
    reach(start);
    std::uint32_t unreached = 0;
    for (std::size_t next = 0; next < order.size(); pacer_.step()) {
      for (const std::uint32_t neighbour : neighbours_[order[next++]]) {
        if (!is_hub(neighbour)) reach(neighbour);
      }
      for (; next == order.size() && unreached < size(); ++unreached) {
        if (!is_hub(unreached)) reach(unreached);
      }
    }
    for (std::uint32_t vertex = 0; vertex < size(); ++vertex) reach(vertex);
    std::erase_if(order, [&](std::uint32_t vertex) { return vertex >= primaries_; });
    CENSUS_ASSERT(order.size() == primaries_);
    return order;
  }

  /// Always settles the vertex that widens the frontier least. Of equals it takes the one that has
  /// waited longest, which sweeps in a broad front, or else the newest, which follows a line.
  Order greedy(std::uint32_t start, bool prefers_newest) {
    struct Standing {
      std::int64_t widening;
      std::int64_t since = 0;
      bool is_touched = false;
      bool is_settled = false;
    };
    using Candidate = std::tuple<bool, std::int64_t, std::int64_t, std::uint32_t>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
    std::vector<Standing> vertices;
    vertices.reserve(size());
    for (const Order& some : neighbours_) vertices.push_back({std::ssize(some)});
    std::int64_t clock = 0;
    const auto narrow = [&](std::uint32_t vertex) {
      Standing& standing = vertices[vertex];
      if (vertex >= primaries_ || standing.is_settled) return;
      if (prefers_newest || standing.since == 0)
        standing.since = prefers_newest ? --clock : ++clock;
      candidates.emplace(is_hub(vertex), --standing.widening, standing.since, vertex);
    };
    const auto touch = [&](std::uint32_t vertex) {
      if (std::exchange(vertices[vertex].is_touched, true)) return;
      narrow(vertex);
      for (const std::uint32_t neighbour : neighbours_[vertex]) narrow(neighbour);
      pacer_.step(4 * neighbours_[vertex].size());
    };

    Order order;
    std::uint32_t unsettled = 0;
    for (std::uint32_t vertex = start; order.size() < primaries_;) {
      if (!std::exchange(vertices[vertex].is_settled, true)) {
        order.push_back(vertex);
        touch(vertex);
        for (const std::uint32_t neighbour : neighbours_[vertex]) touch(neighbour);
      }
      while (unsettled + 1 < primaries_ && vertices[unsettled].is_settled) ++unsettled;
      vertex = candidates.empty() ? unsettled : std::get<3>(candidates.top());
      if (!candidates.empty()) candidates.pop();
    }
    return order;
  }

 private:
  [[nodiscard]] std::uint32_t size() const { return neighbours_.size(); }
  /// Such as a piece that can lie anywhere on a board.
  [[nodiscard]] bool is_hub(std::uint32_t vertex) const {
    return 4 * neighbours_[vertex].size() > 3 * neighbours_.size();
  }
  [[nodiscard]] std::function<bool(std::uint32_t, std::uint32_t)> by_degree() const {
    return [this](std::uint32_t a, std::uint32_t b) {
      return std::pair(neighbours_[a].size(), a) < std::pair(neighbours_[b].size(), b);
    };
  }

  std::uint32_t primaries_;
  Neighbours neighbours_;
  Pacer pacer_;
};

}  // namespace

std::vector<std::uint32_t> places_in(const VertexOrder& order, std::size_t vertices) {
  std::vector<std::uint32_t> places(vertices, kNoPlace);
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    CENSUS_ASSERT(order[i] < vertices && places[order[i]] == kNoPlace);
    places[order[i]] = i;
  }
  return places;
}

double log_total(const std::vector<double>& layers) {
  CENSUS_ASSERT(!layers.empty());
  const double widest = std::ranges::max(layers);
  double sum = 0;
  for (const double each : layers) sum += std::exp2(each - widest);
  return widest + std::log2(sum);
}

void propose_orders(Neighbours neighbours, std::uint32_t primaries, const Runtime& runtime,
                    const std::function<void(VertexOrder)>& consider) {
  CENSUS_ASSERT(0 < primaries && primaries <= neighbours.size());
  OrderHeuristics graph(std::move(neighbours), primaries, runtime);
  for (const std::uint32_t start : graph.peripheral_vertices()) {
    consider(graph.cuthill_mckee(start));
    consider(graph.greedy(start, false));
    consider(graph.greedy(start, true));
  }
}

void propose_dearer_orders(const Neighbours& neighbours, std::uint32_t primaries, double cost,
                           const Runtime& runtime,
                           const std::function<double(VertexOrder)>& consider) {
  // A cost is a bound, and about this power of it are states.
  constexpr double kPowerOfBound = 0.8;
  constexpr double kHopelessCost = 64;
  constexpr double kFewVertices = 80;
  constexpr double kMostWork = 3e8;
  constexpr std::size_t kFirstWidth = 8;
  const auto size = static_cast<double>(neighbours.size());
  double edges = 0;
  for (const Order& some : neighbours) edges += static_cast<double>(some.size());
  const auto is_affordable = [&](double width) {
    return width * (8 * edges + size * (30 + size / 1024)) <
           std::min(std::exp2(kPowerOfBound * cost) / 2, kMostWork);
  };
  const auto gains = [&](Order order) {
    std::erase_if(order, [&](std::uint32_t vertex) { return vertex >= primaries; });
    const double before = std::exchange(cost, consider(std::move(order)));
    return cost < before;
  };
  // The first orders do well enough on a graph that is small or dense.
  if (runtime.keeps_first_orders() || size < kFewVertices || edges > size * size / 8 ||
      !is_affordable(4))
    return;
  // Where cheap tries gain nothing, the graph is one of those that the first orders suit.
  int chances =
      gains(EliminationTree(neighbours, std::vector<EliminationTree::Vertex>(neighbours.size()),
                            runtime)
                .order)
          ? 3
          : 2;
  for (std::size_t width = kFirstWidth; chances > 0 && is_affordable(static_cast<double>(width));
       width *= 4)
    chances =
        !gains(beam_order(neighbours, width, runtime)) || cost > kHopelessCost ? chances - 1 : 2;
}

}  // namespace census::detail
