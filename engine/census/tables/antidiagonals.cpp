#include <census/tables/antidiagonals.hpp>

#include <census/base/error.hpp>

namespace census::detail {

Grid by_antidiagonals(Grid grid, const Runtime& runtime) {
  if (grid.axes.size() != 2) throw UsageError("<<layout antidiagonals>> needs two indices");
  const std::string outer = grid.axes[0].name;
  const std::string inner = grid.axes[1].name;
  const Range rows = grid.axes[0].range({});
  const Range columns = grid.axes[1].range({{outer, rows.first}});
  Integer whole = std::min(rows.size(), columns.size());
  for (Integer row = 1; row < whole && !grid.axes[1].is_constant; ++row) {
    runtime.check();
    const Range own = grid.axes[1].range({{outer, Integer(rows.first + row * rows.stride)}});
    if (own.first != columns.first || own.stride != columns.stride)
      throw UsageError("<<layout antidiagonals>> needs the range of {} to start alike in every row",
                       inner);
    whole = std::min<Integer>(whole, row + own.size());
  }
  const Integer cells = whole * (whole + 1) / 2;
  if (const Integer all = grid.size(runtime); cells < all) {
    runtime.tell(
        fmt::format("the ranges hold {} whole antidiagonal{}, with {} of their {} cells; the "
                    "others are left out",
                    whole, whole == 1 ? "" : "s", cells, all));
  }
  grid.axes = {{.range =
                    [cells](const Record&) {
                      return Range{0, cells - 1};
                    },
                .is_constant = true,
                .assign =
                    [=](const Integer& position, Record& indices) {
                      const Integer diagonal = (sqrt(8 * position + 1) - 1) / 2;
                      const Integer row = position - diagonal * (diagonal + 1) / 2;
                      indices.set(outer, Integer(rows.first + row * rows.stride));
                      indices.set(inner,
                                  Integer(columns.first + (diagonal - row) * columns.stride));
                    }}};
  return grid;
}

}  // namespace census::detail
