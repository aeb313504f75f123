#include <enumerators/puzzles/magic/figure.hpp>

#include <census/base/error.hpp>
#include <census/symmetry/permutation.hpp>

namespace census::detail {
namespace {

Figure::Cells cells_by(int count, const auto& cell) {
  Figure::Cells cells(count);
  for (int i = 0; i < count; ++i) cells[i] = cell(i);
  return cells;
}

Figure numbered(int cells) {
  if (cells > Figure::kMostCells)
    throw UsageError("that figure has {} cells; the most is {}", cells, Figure::kMostCells);
  Figure figure;
  for (int cell = 0; cell < cells; ++cell) {
    figure.names.push_back(std::to_string(cell));
    figure.values.push_back(cell + 1);
  }
  return figure;
}

Figure square(int n) {
  Figure figure = numbered(n * n);
  for (int k = 0; k < n; ++k) {
    figure.lines.push_back(cells_by(n, [&](int i) { return k * n + i; }));
    figure.lines.push_back(cells_by(n, [&](int i) { return i * n + k; }));
  }
  figure.lines.push_back(cells_by(n, [&](int i) { return i * n + i; }));
  figure.lines.push_back(cells_by(n, [&](int i) { return i * n + n - 1 - i; }));
  figure.generators = {cells_by(n * n, [&](int cell) { return cell % n * n + cell / n; }),
                       cells_by(n * n, [&](int cell) { return cell / n * n + n - 1 - cell % n; })};
  return figure;
}

/// The points are cells 0..n-1, and the crossings follow.
Figure star(int n) {
  Figure figure = numbered(2 * n);
  for (int i = 0; i < n; ++i) figure.lines.push_back({i, n + i, n + (i + 1) % n, (i + 2) % n});
  figure.generators = {
      cells_by(2 * n, [&](int cell) { return cell / n * n + (cell + 1) % n; }),
      cells_by(2 * n, [&](int cell) { return cell < n ? (n - cell) % n : 3 * n - 1 - cell; })};
  return figure;
}

Figure polygon(int sides, int side) {
  const int cells = sides * (side - 1);
  Figure figure = numbered(cells);
  for (int k = 0; k < sides; ++k)
    figure.lines.push_back(cells_by(side, [&](int i) { return (k * (side - 1) + i) % cells; }));
  figure.generators = {cells_by(cells, [&](int cell) { return (cell + side - 1) % cells; }),
                       cells_by(cells, [&](int cell) { return (cells - cell) % cells; })};
  return figure;
}

}  // namespace

Figure Figure::of(const Params& params) {
  Figure figure = params.has("file") ? parse(*params.file("file").content, params.file("file").path)
                  : params.has("star")    ? star(params.number("star"))
                  : params.has("polygon") ? polygon(params.number("polygon"), params.number("side"))
                                          : square(params.number("square"));
  if (params.has("sum")) figure.sum = params.integer("sum").get_si();
  return figure;
}

std::vector<Figure::Cells> Figure::symmetries() const {
  std::vector<Permutation> given;
  given.reserve(generators.size());
  for (const Cells& moves : generators) given.emplace_back(moves.begin(), moves.end());
  GroupClosure closure(size(), std::move(given), [](std::size_t order) {
    if (order > kMostSymmetries)
      throw UsageError("the symmetries make a group of over {} elements", kMostSymmetries);
  });
  std::vector<Cells> group;
  for (const Permutation& moves : std::move(closure).elements())
    group.emplace_back(moves.begin(), moves.end());
  return group;
}

}  // namespace census::detail
