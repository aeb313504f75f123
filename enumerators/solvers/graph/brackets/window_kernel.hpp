#pragma once

#include <census/layers/dense/dense.hpp>
#include <enumerators/solvers/graph/brackets/brackets.hpp>

namespace census::detail::graphs {

/// Some neighbouring vertices of a line, with the states that agree in which edges are taken on the
/// rest of the frontier. Vertex i has the edges i and i + 1: first those from the left and from
/// above, and then those downwards and to the right.
struct Window {
  static constexpr unsigned kMostVertices = 6;

  struct Vertex {
    bool may_go_down;
    bool may_go_right;
    bool may_close;  ///< Whether a cycle may be finished here.
  };
  /// The counts of the states that have one set of edges, by their brackets.
  struct Run {
    Word* counts;
    std::size_t size;  ///< It is 0 if the number of ends is odd.
  };

  const Brackets& brackets;
  Arithmetic arithmetic;
  bool visits_all;
  unsigned vertices;
  unsigned ends_before;
  unsigned ends_after;
  /// Their count in the lines so far, for just one of the windows of a stage.
  Word* cycles;
  std::array<Vertex, kMostVertices> rules;
  std::array<Run, 2 << kMostVertices> runs;
};

DenseProblem::Sums advance_window(const Window& window, Simd simd);

}  // namespace census::detail::graphs
