#pragma once

#include <census/problem/parameter.hpp>

#include <algorithm>
#include <array>

namespace census::detail {

/// Grids are their squares in reading order: `o` a counter, `.` a hole, `#` no cell.
struct SolitaireBoard {
  static constexpr int kLongestSide = 64;

  /// Throws a UsageError that names the file and line.
  static SolitaireBoard parse(std::string_view text, const std::string& path);
  /// The board that the options ask for.
  static SolitaireBoard of(const Params& params);

  int cols = 0;
  std::string start;
  std::string goal;  ///< If it is empty, the goal is to leave so many counters.

  [[nodiscard]] int squares() const { return static_cast<int>(start.size()); }
  [[nodiscard]] int rows() const { return squares() / cols; }
  [[nodiscard]] int counters() const {
    return static_cast<int>(std::count(start.begin(), start.end(), 'o'));
  }
  /// A jump's code is four times its square, plus its direction in this order: up, left, right,
  /// down.
  [[nodiscard]] int stride(int direction) const {
    return std::array{-cols, -1, 1, cols}[direction];
  }
};

}  // namespace census::detail
