// Dudeney 358: pawns on a board, an even number in every row and column.

#include <census/enumerators/boards/pawns_search.hpp>
#include <census/enumerators/boards/pawns_sums.hpp>

#include <set>

namespace census::detail {
namespace {

constexpr int kLongestSide = 2000;

void resolve(Params& params, const Record& given) {
  if (given.find("n") != nullptr && params.has("rows") && params.has("cols") &&
      (params.at("rows") != params.at("n") || params.at("cols") != params.at("n"))) {
    throw UsageError("--n has no effect beside both --rows and --cols; give one or the other");
  }
  for (const char* side : {"rows", "cols"}) {
    if (!params.has(side)) params.set(side, params.at("n"));
  }
  params.set("n", params.at("rows") == params.at("cols") ? params.at("rows") : Value());
}

bool obeys(const Params& params, const Solution& solution) {
  std::set<Pair> odd_lines;
  for (const auto& [row, col] : solution) {
    if (row < 0 || row >= params.number("rows") || col < 0 || col >= params.number("cols"))
      return false;
    for (const Pair line : {Pair{0, row}, Pair{1, col}}) {
      if (odd_lines.erase(line) == 0) odd_lines.insert(line);
    }
  }
  return odd_lines.empty() && std::ssize(solution) == params.number("pawns") &&
         std::adjacent_find(solution.begin(), solution.end()) == solution.end();
}

std::string draw(const Params& params, const Solution& solution) {
  const int cols = params.number("cols");
  std::string board;
  for (int square = 1; square <= params.number("rows") * cols; ++square) {
    board += square % cols == 0 ? ".\n" : ". ";
  }
  for (const auto& [row, col] : solution) board[2 * (row * cols + col)] = 'P';
  return board;
}

}  // namespace

Family pawns() {
  return {
      .name = "pawns",
      .summary = "pawns on a board, an even number in every row and column (Dudeney 358)",
      .parameters = {Parameter::integer("n", 8, 1, kLongestSide, "the side of a square board"),
                     Parameter::integer("rows", {}, 1, kLongestSide, "rows, if not n"),
                     Parameter::integer("cols", {}, 1, kLongestSide, "columns, if not n"),
                     Parameter::integer("pawns", 6, 0, kLongestSide * kLongestSide,
                                        "how many pawns")},
      .resolve = resolve,
      .methods = {search<Pawns>(), pawns_dp(), pawns_formula()},
      .equivalences = {{"symmetry",
                        [](const Params& params) {
                          return board_symmetries(params.number("rows"), params.number("cols"));
                        }}},
      .shape = Shape::pairs,
      .obeys = obeys,
      .draw = draw,
      .examples = {"count pawns --n 64 --digest",
                   "list pawns --rows 4 --cols 5 --pawns 8 --limit 3", "solve pawns --pawns 12",
                   "table pawns --n 3..40 --format bfile",
                   "verify pawns --n 3..40 --claimed '6*binomial(n,3)^2'"},
  };
}

}  // namespace census::detail
