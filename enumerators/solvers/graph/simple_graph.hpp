#pragma once

#include <census/base/value.hpp>
#include <enumerators/solvers/common/vertex_order.hpp>

#include <cassert>

namespace census::detail::graphs {

using Vertex = std::uint32_t;
using Edge = std::pair<Vertex, Vertex>;

/// An undirected graph with no edge twice. Its loops are kept apart from its other edges.
struct Graph {
  static constexpr std::size_t kMostVertices = 1'000'000;
  static constexpr std::size_t kMostEdges = 10'000'000;
  static constexpr double kBytesPerVertex = 400;  ///< With what the methods add.
  static constexpr double kBytesPerEdge = 160;

  Graph() = default;
  /// It merges repeats.
  Graph(std::size_t vertices, std::vector<Edge> pairs);

  /// Grid, torus, king, knight and complete.
  static const std::vector<std::string>& board_names();
  /// The squares are numbered from 0, in reading order. A board has no loops.
  static Graph board(const std::string& name, int rows, int cols, Reservation& memory);

  [[nodiscard]] Vertex size() const { return static_cast<Vertex>(neighbours.size()); }
  [[nodiscard]] bool has_edge(Vertex a, Vertex b) const;
  [[nodiscard]] bool has_loop(Vertex vertex) const;
  /// The first vertex to which no path leads from vertex 0.
  [[nodiscard]] std::optional<Vertex> unreachable() const;
  [[nodiscard]] bool is_connected() const { return !unreachable(); }

  std::vector<Edge> edges;    ///< Rising, each with its lower end first.
  Neighbours neighbours;      ///< Each list rises.
  std::vector<Vertex> loops;  ///< The vertices that have one, rising.
};

}  // namespace census::detail::graphs
