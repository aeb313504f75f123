#include <enumerators/solvers/graph/simple_graph.hpp>

#include <census/base/error.hpp>

namespace census::detail::graphs {

Graph::Graph(std::size_t vertices, std::vector<Edge> pairs)
    : edges(std::move(pairs)), neighbours(vertices) {
  for (const auto& [a, b] : edges) {
    if (a == b) loops.push_back(a);
  }
  std::ranges::sort(loops);
  loops.erase(std::unique(loops.begin(), loops.end()), loops.end());
  std::erase_if(edges, [](const Edge& edge) { return edge.first == edge.second; });
  for (Edge& edge : edges) edge = Edge(std::minmax(edge.first, edge.second));
  if (!std::ranges::is_sorted(edges)) std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  for (const auto& [a, b] : edges) {
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  }
}

const std::vector<std::string>& Graph::board_names() {
  static const std::vector<std::string> kNames{"grid", "torus", "king", "knight", "complete"};
  return kNames;
}

Graph Graph::board(const std::string& name, int rows, int cols, Reservation& memory) {
  using Moves = std::vector<std::pair<int, int>>;
  const Moves moves = name == "knight" ? Moves{{1, -2}, {1, 2}, {2, -1}, {2, 1}}
                      : name == "king" ? Moves{{0, 1}, {1, -1}, {1, 0}, {1, 1}}
                                       : Moves{{0, 1}, {1, 0}};
  const int squares = rows * cols;
  const double edges = name == "complete" ? squares * (squares - 1.0) / 2
                                          : static_cast<double>(squares * moves.size());
  if (edges > kMostEdges) throw UsageError("a graph may have at most {} edges", kMostEdges);
  memory.grow(squares * kBytesPerVertex + edges * kBytesPerEdge);

  std::vector<Edge> pairs;
  for (int square = 0; square < squares; ++square) {
    if (name == "complete") {
      for (int other = square + 1; other < squares; ++other) pairs.emplace_back(square, other);
      continue;
    }
    for (const auto& [down, right] : moves) {
      const int row = square / cols + down;
      const int col = square % cols + right;
      const int other = row % rows * cols + col % cols;
      if (name == "torus" ? other != square : row < rows && col >= 0 && col < cols)
        pairs.emplace_back(square, other);
    }
  }
  return {static_cast<std::size_t>(squares), std::move(pairs)};
}

bool Graph::has_edge(Vertex a, Vertex b) const {
  return std::ranges::binary_search(neighbours[a], b);
}

bool Graph::has_loop(Vertex vertex) const { return std::ranges::binary_search(loops, vertex); }

std::optional<Vertex> Graph::unreachable() const {
  std::vector<bool> is_reached(size());
  std::vector<Vertex> reached{0};
  is_reached[0] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Vertex neighbour : neighbours[reached[next]]) {
      if (!is_reached[neighbour]) reached.push_back(neighbour);
      is_reached[neighbour] = true;
    }
  }
  if (reached.size() == size()) return {};
  return std::find(is_reached.begin(), is_reached.end(), false) - is_reached.begin();
}

}  // namespace census::detail::graphs
