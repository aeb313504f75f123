#include <enumerators/puzzles/magic/figure.hpp>

#include <census/base/error.hpp>
#include <census/io/toml.hpp>
#include <census/text/parse.hpp>

#include <numeric>
#include <set>

namespace census::detail {
namespace {

constexpr std::size_t kMostGenerators = 64;

const std::vector<Toml>& list_of(const Toml& node, std::size_t most) {
  if (node.kind != Toml::Kind::array || node.items.empty() || node.items.size() > most) {
    throw UsageError("{}: {} needs a list of 1 to {} entries here", node.place, node.key, most);
  }
  return node.items;
}

std::int64_t number_of(const Toml& node, std::string_view text, std::int64_t largest) {
  std::int64_t number = 0;
  at_place([&] { return node.place; },
           [&] { number = parse_integer(trim(text), node.key, -largest, largest).get_si(); });
  return number;
}

Figure::Cells cells_of(const Toml& list, const Figure& figure) {
  Figure::Cells cells;
  for (const Toml& name : list_of(list, Figure::kMostCells)) {
    const int cell =
        static_cast<int>(std::find(figure.names.begin(), figure.names.end(), name.value().text()) -
                         figure.names.begin());
    if (cell == figure.size())
      throw UsageError("{}: there is no cell {}", name.place, quote(name.value().text()));
    if (std::count(cells.begin(), cells.end(), cell) > 0)
      throw UsageError("{}: the cell {} is named twice", name.place, quote(figure.names[cell]));
    cells.push_back(cell);
  }
  return cells;
}

std::vector<std::int64_t> values_of(const Toml& node, int cells) {
  std::vector<std::int64_t> values;
  auto count = std::ssize(node.items);
  if (node.kind == Toml::Kind::array) {
    for (const Toml& value : node.items)
      values.push_back(number_of(value, value.value().text(), Figure::kLargestValue));
  } else {
    const std::string range = node.value().text();
    const std::size_t dots = range.find("..");
    if (dots == std::string::npos)
      throw UsageError("{}: values is a list, or a range such as \"1..9\"", node.place);
    values.resize(cells);
    std::iota(values.begin(), values.end(),
              number_of(node, range.substr(0, dots), Figure::kLargestValue));
    count = std::max<std::int64_t>(
        number_of(node, range.substr(dots + 2), Figure::kLargestValue) - values[0] + 1, 0);
  }
  if (count != cells)
    throw UsageError("{}: too {} values: {} for {} cells", node.place,
                     count < cells ? "few" : "many", count, cells);
  std::sort(values.begin(), values.end());
  return values;
}

Figure::Cells symmetry_of(const Toml& list, const Figure& figure) {
  Figure::Cells moves = cells_of(list, figure);
  if (std::ssize(moves) != figure.size())
    throw UsageError("{}: a symmetry must name every cell once", list.place);
  std::set<std::set<int>> lines;
  std::set<std::set<int>> images;
  for (const Figure::Cells& line : figure.lines) {
    std::set<int> image;
    for (const int cell : line) image.insert(moves[cell]);
    images.insert(image);
    lines.emplace(line.begin(), line.end());
  }
  if (images != lines)
    throw UsageError("{}: this symmetry moves the cells of a line to cells that are not a line",
                     list.place);
  return moves;
}

}  // namespace

Figure Figure::parse(std::string_view text, const std::string& path) {
  const Toml file = parse_toml(text, path);
  file.allow_keys({"format", "cells", "lines", "values", "sum", "symmetries"});
  (void)file.require_format(1, "figures");
  const Toml* cells = file.find("cells");
  const Toml* lines = file.find("lines");
  if (cells == nullptr || lines == nullptr)
    throw UsageError("{}:1: a figure needs cells and lines", path);

  Figure figure;
  for (const Toml& name : list_of(*cells, kMostCells)) {
    figure.names.push_back(name.value().text());
    figure.values.push_back(figure.size());
  }
  cells_of(*cells, figure);
  for (const Toml& line : list_of(*lines, kMostLines))
    figure.lines.push_back(cells_of(line, figure));
  if (const Toml* values = file.find("values")) figure.values = values_of(*values, figure.size());
  if (const Toml* sum = file.find("sum"))
    figure.sum = number_of(*sum, sum->value().text(), kMostCells * kLargestValue);
  if (const Toml* symmetries = file.find("symmetries");
      symmetries != nullptr && symmetries->value() != Value(Value::List())) {
    for (const Toml& symmetry : list_of(*symmetries, kMostGenerators))
      figure.generators.push_back(symmetry_of(symmetry, figure));
    at_place([&] { return symmetries->place; }, [&] { (void)figure.symmetries(); });
  }
  return figure;
}

}  // namespace census::detail
