// Dudeney 358: pawns on a board, an even number in every row and column.

#include <census/enumerators/boards/pawns_search.hpp>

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
      .methods = {search<Pawns>()},
      .shape = Shape::pairs,
      .draw = draw,
      .examples = {"count pawns --n 64 --digest",
                   "list pawns --rows 4 --cols 5 --pawns 8 --limit 3", "solve pawns --pawns 12",
                   "table pawns --n 3..40 --format bfile"},
  };
}

}  // namespace census::detail
