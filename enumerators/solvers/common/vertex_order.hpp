#pragma once

#include <census/runtime/runtime.hpp>

#include <algorithm>
#include <vector>

// Orders in which a `dp` can settle the vertices of a graph. Its frontier is the neighbours of the
// settled ones, so a good order is a layout with a small vertex separation.
namespace census::detail {

using VertexOrder = std::vector<std::uint32_t>;
using Neighbours = std::vector<VertexOrder>;

inline constexpr std::uint32_t kNoPlace = ~0U;
/// Where each of so many vertices comes in an order, or kNoPlace.
std::vector<std::uint32_t> places_in(const VertexOrder& order, std::size_t vertices);

/// The logarithm of the states in all layers, from that of each. The base is 2.
double log_total(const std::vector<double>& layers);

/// The graph that joins two vertices if some hyperedge has both. `members(edge)` is a range.
Neighbours neighbours_in(std::uint32_t vertices, std::uint32_t hyperedges, const auto& members,
                         const Runtime& runtime) {
  std::vector<VertexOrder> edges_of(vertices);
  for (std::uint32_t edge = 0; edge < hyperedges; ++edge) {
    for (const std::uint32_t vertex : members(edge)) edges_of[vertex].push_back(edge);
  }
  Pacer pacer(runtime);
  Neighbours neighbours(vertices);
  VertexOrder listed_for(vertices, ~0U);
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    listed_for[vertex] = vertex;
    for (const std::uint32_t edge : edges_of[vertex]) {
      for (const std::uint32_t other : members(edge)) {
        if (std::exchange(listed_for[other], vertex) != vertex) neighbours[vertex].push_back(other);
      }
      pacer.step();
    }
  }
  return neighbours;
}

/// Hands over the orders that several heuristics give for the first `primaries` vertices, of which
/// there is at least one. They depend on the graph alone.
void propose_orders(Neighbours neighbours, std::uint32_t primaries, const Runtime& runtime,
                    const std::function<void(VertexOrder)>& consider);

/// Hands over orders that take longer to find: from an elimination tree, and from ever wider beams,
/// for as long as those gain and take a small share of the count. `consider` returns the least cost
/// so far, which is `cost` at first.
void propose_dearer_orders(const Neighbours& neighbours, std::uint32_t primaries, double cost,
                           const Runtime& runtime,
                           const std::function<double(VertexOrder)>& consider);

/// The best order that a beam of this width finds.
VertexOrder beam_order(const Neighbours& neighbours, std::size_t width, const Runtime& runtime);

// Margins for costs that are logarithms of states. Saved layers rely on the choices that they make.

/// Keeps a choice from depending on how a processor rounds.
inline constexpr double kRoundingMargin = 0.001;
/// Costs are only bounds, so the user's own order stands unless another saves a third of the
/// states.
inline constexpr double kWorthChanging = 0.6;

/// Tries orders forwards and backwards, and keeps what was worked out for the cheapest.
template <class Plan>
struct OrderChooser {
  struct Candidate {
    double cost;
    Plan plan;
  };

  void consider(VertexOrder order) {
    for (int direction = 0; direction < 2; ++direction, std::ranges::reverse(order)) {
      runtime.check();
      std::optional<Candidate> made = assess(order);
      if (made && (!best || made->cost <= best->cost - margin)) best = std::move(made);
    }
  }
  void consider_proposals(const Neighbours& neighbours, std::uint32_t primaries) {
    propose_orders(neighbours, primaries, runtime,
                   [this](VertexOrder order) { consider(std::move(order)); });
    if (!best) return;
    // On a board the costs of good orders differ by more than their states do.
    margin = std::max(margin, 1.0);
    propose_dearer_orders(neighbours, primaries, best->cost, runtime, [this](VertexOrder order) {
      consider(std::move(order));
      return best->cost;
    });
  }

  const Runtime& runtime;
  double margin;  ///< By which a later order must be cheaper.
  /// Gives nothing for an order that is of no use.
  std::function<std::optional<Candidate>(const VertexOrder&)> assess;
  std::optional<Candidate> best;
};

}  // namespace census::detail
