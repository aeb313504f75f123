// Dudeney 358: pawns on a board, an even number in every row and column.

#include <enumerators/puzzles/pawns/rules.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

#include <algorithm>

namespace census::detail {
namespace {

constexpr int kLongestSide = 2000;

void resolve(Params& params, const Record& given) {
  if (given.find("n") != nullptr && params.has("rows") && params.has("cols") &&
      (params.at("rows") != params.at("n") || params.at("cols") != params.at("n"))) {
    throw UsageError(
        "<<n>> has no effect beside both <<rows>> and <<cols>>; give one or the other");
  }
  for (const char* side : {"rows", "cols"}) {
    if (!params.has(side)) params.set(side, params.at("n"));
  }
  params.set("n", params.at("rows") == params.at("cols") ? params.at("rows") : Value());

  // An option that asks for the book's rule is as if left out.
  if (params.has("parity") &&
      parse_choice(params.text("parity"), option_text("parity"), {"even", "odd"}) == 0)
    params.set("parity", {});
  if (params.has("diagonals") && !params.flag("diagonals")) params.set("diagonals", {});
  if (params.has("diagonals") && !params.has("n")) {
    throw UsageError("<<diagonals>> needs a square board, and this one has {} rows and {} columns",
                     params.number("rows"), params.number("cols"));
  }
}

bool is_valid(const Params& params, const Solution& solution) {
  const pawn::Rules rules(params);
  std::vector<int> in_line(rules.rows + rules.cols + (rules.diagonals ? 2 : 0));
  for (const auto& [row, col] : solution) {
    if (row < 0 || row >= rules.rows || col < 0 || col >= rules.cols) return false;
    ++in_line[row];
    ++in_line[rules.rows + col];
    if (rules.diagonals && row == col) ++in_line[rules.rows + rules.cols];
    if (rules.diagonals && row + col == rules.rows - 1) ++in_line.back();
  }
  const auto has_parity = [&](int count) { return (count % 2 == 1) == rules.odd; };
  return std::all_of(in_line.begin(), in_line.end(), has_parity) &&
         (!rules.pawns || std::ssize(solution) == *rules.pawns) &&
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
      .parameters =
          {Parameter::integer("n", 8, 0, kLongestSide, "the side of a square board"),
           Parameter::integer("rows", {}, 0, kLongestSide, "rows, if not n"),
           Parameter::integer("cols", {}, 0, kLongestSide, "columns, if not n"),
           Parameter::integer_or_any("pawns", 6, 0, kLongestSide * kLongestSide, "how many pawns"),
           Parameter::text("parity", {}, "even or odd: the pawns in each line; default even"),
           {"diagonals", "the two main diagonals count as lines too", Parameter::Kind::flag}},
      .resolve = resolve,
      .methods = {pawn::search_method(), pawn::dp_method(), pawn::formula_method(),
                  pawn::canonical_method()},
      .statistics = {{"pawns", {}, "pawns"}},
      .equivalences = {{"symmetry",
                        [](const Params& params) {
                          return board_symmetries(params.number("rows"), params.number("cols"));
                        }}},
      .shape = Shape::pairs,
      .draw = draw,
      .is_valid = is_valid,
      .help = {.examples = {"count pawns --n 64 --digest",
                            "list pawns --rows 4 --cols 5 --pawns 8 --limit 3",
                            "solve pawns --pawns 12", "count pawns --n 4 --by pawns",
                            "count pawns --parity odd --diagonals --pawns 12 --up-to symmetry",
                            "table pawns --n 3..40 --format bfile",
                            "verify pawns --n 3..40 --claimed '6*binomial(n,3)^2'"}},
  };
}

}  // namespace census::detail
