#include <enumerators/puzzles/frames/border.hpp>

#include <census/base/error.hpp>

namespace census::detail {

std::vector<Border::Motion> Border::motions() const {
  std::vector<Motion> kept;
  for (int i = 0; i < 8; ++i) {
    const Motion motion{i / 2, i % 2 == 1};
    if (inside(motion.side(0)) == inside(0)) kept.push_back(motion);
  }
  return kept;
}

Group::Motion Border::on_cells(Motion motion) const {
  std::vector<int> destination(cells());
  for (int cell = 0; cell < cells(); ++cell) {
    destination[cell] =
        (cells() + (cell - corner(motion.origin)) * (motion.mirrored ? -1 : 1)) % cells();
  }
  return permute_indices(destination);
}

std::vector<int> Border::sources(Motion motion, bool keeps_order) const {
  std::vector<int> from;
  for (int side = 0; side < 4; ++side) {
    from.push_back(corner(motion.corner(side)));
    for (int i = 1; i <= inside(side); ++i) {
      from.push_back(corner(motion.side(side)) +
                     (motion.mirrored && !keeps_order ? inside(side) + 1 - i : i));
    }
  }
  return from;
}

bool Border::has_equal_sides(const std::vector<std::int64_t>& values,
                             std::optional<std::int64_t> sum) const {
  for (int side = 0; side < 4; ++side) {
    std::int64_t total = 0;
    for (int cell = corner(side); cell <= corner(side + 1); ++cell) total += values[cell % cells()];
    if (total != sum.value_or(total)) return false;
    sum = total;
  }
  return true;
}

std::string draw_border(const Params& params, const Solution& cells) {
  const Border border(params);
  std::size_t digits = 1;
  for (const Pair& cell : cells) digits = std::max(digits, std::to_string(cell.second).size());
  const auto shown = [&](int row, int col) {
    const bool outbound = row == 0 || col == border.width - 1;
    if (!outbound && col > 0 && row < border.height - 1) return std::string();
    return std::to_string(cells[outbound ? row + col : border.cells() - row - col].second);
  };
  std::string picture;
  for (int row = 0; row < border.height; ++row) {
    for (int col = 0; col < border.width; ++col) {
      picture +=
          fmt::format("{:>{}}{}", shown(row, col), digits, col + 1 < border.width ? ' ' : '\n');
    }
  }
  return picture;
}

}  // namespace census::detail
