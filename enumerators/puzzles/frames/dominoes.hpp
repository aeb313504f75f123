#pragma once

#include <census/problem/job.hpp>
#include <enumerators/puzzles/dominoes/tiles.hpp>
#include <enumerators/puzzles/frames/border.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {

/// The terms of a domino frame. Halves that touch show the same value, and are called a joint.
struct DominoFrame {
  static constexpr int kLargestSet = 9;  // Its 55 tiles fit a word.

  /// Throws UsageError unless the tiles fill the border.
  explicit DominoFrame(const Params& params);

  /// Joint j lies between tiles j - 1 and j. Cells and joints run on past the end, without
  /// wrapping.
  [[nodiscard]] int joint(int cell) const { return (cell + 1 - phase) / 2; }

  Border border;
  int max;
  int phase;
  std::optional<int> sum;
  Bits tiles;
  int pips = 0;
};

/// Lists the sets of tiles that can make each side, and joins them.
Method frames_by_sides();

}  // namespace census::detail
