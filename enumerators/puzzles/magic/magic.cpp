// Magic figures: each value on one cell, so that all lines have the same sum.

#include <enumerators/puzzles/magic/figure.hpp>

#include <census/search/search.hpp>

namespace census::detail {
namespace {

void resolve(Params& params, const Record& given) {
  int figures = 0;
  for (const char* name : {"square", "star", "polygon", "file"})
    figures += given.find(name) != nullptr ? 1 : 0;
  if (figures > 1) throw UsageError("give one of <<square>>, <<star>>, <<polygon>> and <<file>>");
  if (figures == 1 && given.find("square") == nullptr) params.set("square", {});
  if (params.has("polygon") != params.has("side"))
    throw UsageError("<<polygon>> and <<side>> must be used together");
}

std::unique_ptr<Tree> fittest(const Job& job, const Runtime& runtime) {
  const int order = job.params.optional_number("square").value_or(0);
  return (3 <= order && order <= kLargestSquareBySets ? square_tree : cells_tree)(job, runtime);
}

Group symmetries(const Params& params) {
  const auto model = params.model<FigureModel>();
  const Figure& figure = model->figure;
  Group group;
  for (const Figure::Cells& moves : figure.symmetries())
    group.motions.push_back(permute_indices(moves));
  if (!figure.has_equal_values()) group.class_size = group.motions.size();
  return group;
}

bool is_valid(const Params& params, const Solution& solution) {
  const auto model = params.model<FigureModel>();
  const Figure& figure = model->figure;
  std::optional<std::int64_t> wanted = figure.sum;
  const std::vector<std::int64_t> values = numbers_of(solution);
  if (!std::is_permutation(values.begin(), values.end(), figure.values.begin(),
                           figure.values.end()))
    return false;
  for (const Figure::Cells& line : figure.lines) {
    std::int64_t sum = 0;
    for (const int cell : line) sum += values[cell];
    if (sum != wanted.value_or(sum)) return false;
    wanted = sum;
  }
  return true;
}

/// A square as a grid, and any other figure as its lines.
std::string draw(const Params& params, const Solution& solution) {
  const auto model = params.model<FigureModel>();
  const Figure& figure = model->figure;
  std::string picture;
  if (const std::optional<int> order = params.optional_number("square")) {
    for (const auto& [cell, value] : solution)
      picture += fmt::format("{:>2}{}", value, (cell + 1) % *order == 0 ? '\n' : ' ');
    return picture;
  }
  for (const auto& [cell, value] : solution) {
    if (params.has("file"))
      picture +=
          fmt::format("{}={}{}", figure.names[cell], value, cell + 1 == figure.size() ? '\n' : ' ');
  }
  for (const Figure::Cells& line : figure.lines) {
    std::int64_t sum = 0;
    for (const int cell : line) {
      picture += fmt::format("{} {} ", solution[cell].second, cell == line.back() ? '=' : '+');
      sum += solution[cell].second;
    }
    picture += fmt::format("{}\n", sum);
  }
  return picture;
}

}  // namespace

Family magic() {
  constexpr std::int64_t kLargestSum = Figure::kMostCells * Figure::kLargestValue;
  return {
      .name = "magic",
      .summary = "magic squares, stars, polygons, and any figure from a file",
      .parameters =
          {Parameter::integer("square", 4, 1, 8, "the order of a square"),
           Parameter::integer("star", {}, 5, Figure::kMostCells / 2, "the points of a star {n/2}"),
           Parameter::integer("polygon", {}, 3, Figure::kMostCells, "the sides of a polygon"),
           Parameter::integer("side", {}, 2, Figure::kMostCells,
                              "the cells on each, corners included"),
           Parameter::file("file", "a figure in TOML: cells, lines, values, sum, symmetries"),
           Parameter::integer_or_any("sum", {}, -kLargestSum, kLargestSum, "the sum of each line")},
      .resolve = resolve,
      .methods = {search_method(fittest), renamed(search_method(cells_tree), "cells")},
      .statistics = {"sum"},
      .equivalences = {{"symmetry", symmetries}},
      .draw = draw,
      .compile = compiled<FigureModel>,
      .is_valid = is_valid,
      .help = {.examples = {"count magic --star 6 --up-to symmetry", "solve magic --square 5",
                            "count magic --polygon 3 --side 4 --by sum"}},
  };
}

}  // namespace census::detail
