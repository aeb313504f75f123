#pragma once

#include <census/symmetry/group.hpp>

namespace census::detail {

/// The border cells of a grid, numbered clockwise from the top left corner.
/// Side i runs from corner i to corner i + 1; the top is side 0.
struct Border {
  explicit Border(const Params& params)
      : width(params.number("width")), height(params.number("height")) {}

  [[nodiscard]] int cells() const { return 2 * width + 2 * height - 4; }
  /// The cells strictly between a side's corners.
  [[nodiscard]] int inside(int side) const { return (side % 2 == 0 ? width : height) - 2; }
  /// Corner 4 is one past the last cell.
  [[nodiscard]] int corner(int i) const { return (i + 1) / 2 * (width - 1) + i / 2 * (height - 1); }
  /// The side that a cell is on; a corner is on the one that it starts.
  [[nodiscard]] int side_of(int cell) const {
    return (cell >= corner(1)) + (cell >= corner(2)) + (cell >= corner(3));
  }
  /// The orders of distinct cards within the four sides.
  [[nodiscard]] Integer side_orders() const {
    return power(factorial(inside(0)) * factorial(inside(1)), 2);
  }

  /// A rotation or reflection, by the corner that it brings to the top left.
  struct Motion {
    int origin;
    bool mirrored;

    [[nodiscard]] int corner(int i) const { return (origin + (mirrored ? 4 - i : i)) & 3; }
    [[nodiscard]] int side(int i) const { return corner(mirrored ? i + 1 : i); }
  };
  /// Those that keep the frame's shape, the identity first.
  [[nodiscard]] std::vector<Motion> motions() const;

  [[nodiscard]] Group::Motion on_cells(Motion motion) const;
  /// For each cell, the one that the motion brings there. With `keeps_order`, a mirrored side is
  /// not reversed, which is how a motion acts on frames whose sides are sorted.
  [[nodiscard]] std::vector<int> sources(Motion motion, bool keeps_order) const;

  /// Whether the sides, corners included, all have one sum: this one, if it is given.
  [[nodiscard]] bool has_equal_sides(const std::vector<std::int64_t>& values,
                                     std::optional<std::int64_t> sum) const;

  int width;
  int height;
};

/// The values of the cells, laid out as the frame.
std::string draw_border(const Params& params, const Solution& cells);

}  // namespace census::detail
