#pragma once

#include <census/runtime/runtime.hpp>

#include <vector>

// Orders in which a `dp` can settle the vertices of a graph. Its frontier is the neighbours of the
// settled ones, so a good order is a layout with a small vertex separation.
namespace census::detail {

using VertexOrder = std::vector<std::uint32_t>;
using Neighbours = std::vector<VertexOrder>;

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

}  // namespace census::detail
