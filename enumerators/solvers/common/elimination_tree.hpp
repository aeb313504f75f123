#pragma once

#include <enumerators/solvers/common/vertex_order.hpp>

namespace census::detail {

/// A tree decomposition, as a forest of the graph's vertices in which each edge joins a vertex to
/// an ancestor. So the subtrees of a vertex are independent once it and its ancestors have values.
/// The *bag* of a vertex is itself and the ancestors that have a neighbour in its subtree.
struct EliminationTree {
  struct Vertex {
    double bits = 1;       ///< The logarithm of how many values it has.
    bool is_late = false;  ///< Whether it must lie above all its neighbours that are not.
  };

  /// By the min-fill heuristic. It depends on its arguments alone. `seeds` is empty, or varies the
  /// rank of each vertex.
  EliminationTree(Neighbours neighbours, const std::vector<Vertex>& vertices,
                  const Runtime& runtime, std::vector<std::uint64_t> seeds = {});

  /// Looks for a cheaper tree of the same graph, with about this work.
  void improve(const Neighbours& neighbours, const std::vector<Vertex>& vertices, double most_work,
               const Runtime& runtime);

  /// Each vertex follows its subtrees, and the largest of those comes first. So few subtrees are
  /// waiting for their parents at any place.
  VertexOrder order;
  // These are by place in that order.
  std::vector<std::uint32_t> subtree_starts;
  std::vector<double> bag_bits;

  double cost = 0;  ///< The logarithm of how many values all the bags have.
  double work = 0;  ///< What it took to find, in nodes' worth.

 private:
  std::vector<std::uint64_t> seeds_;
  std::uint64_t tries_ = 0;
};

}  // namespace census::detail
