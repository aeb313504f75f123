#include <enumerators/puzzles/pawns/stages.hpp>

#include <set>

namespace census::detail::pawn {
namespace {

constexpr Parities row_bit(std::int64_t row) { return 1U << row; }
constexpr Parities col_bit(std::int64_t col) { return 1U << (kModelSide + col); }
constexpr Parities kMainDiagonal = 1U << 2 * kModelSide;
constexpr Parities kAntidiagonal = 2 * kMainDiagonal;

Parities lines_through(Pair square) {
  const auto [row, col] = square;
  return row_bit(row) | col_bit(col) | (row == col ? kMainDiagonal : 0) |
         (row + col == kModelSide - 1 ? kAntidiagonal : 0);
}

}  // namespace

Plan::Plan(const Rules& board, int motion)
    : rules(board),
      grows_both_ways(board.diagonals || motion >= kTransposes),
      merges_axes(motion >= kTransposes) {
  if (rules.cols > rules.rows) {
    turned = true;
    std::swap(rules.rows, rules.cols);
    if (motion == kFlipsRows || motion == kFlipsCols) motion ^= kFlipsRows | kFlipsCols;
  }
  // The two reflections in diagonals fix equally many placements.
  if (motion == (kTransposes | kFlipsRows | kFlipsCols)) motion = kTransposes;
  const bool flips_rows = motion > kTransposes || (motion & kFlipsRows) != 0;
  const bool flips_cols = motion > kTransposes || (motion & kFlipsCols) != 0;
  const bool pairs_rows = grows_both_ways || flips_rows;
  const bool has_middle_row = pairs_rows && rules.rows % 2 == 1;
  const bool has_middle_col = (grows_both_ways || flips_cols) && rules.cols % 2 == 1;
  copies = {flips_rows ? 2 : 1, flips_cols ? 2 : 1};
  steps = pairs_rows ? rules.rows / 2 : rules.rows;
  if (!grows_both_ways) first_cols = rules.cols / copies[Stage::cols];

  new_lines = row_bit(0) | (grows_both_ways && !flips_rows ? row_bit(4) : 0);
  if (grows_both_ways && !merges_axes) new_lines |= col_bit(0) | (flips_cols ? 0 : col_bit(4));
  lasting_lines = (has_middle_row ? row_bit(kModelMiddle) : 0) |
                  (has_middle_col ? col_bit(kModelMiddle) : 0) |
                  (rules.diagonals ? kMainDiagonal | kAntidiagonal : 0);

  const Group::Motion move = board_symmetries(kModelSide, kModelSide).motions[motion];
  std::set<Pair> covered;
  const auto add = [&](std::vector<Stage>& stages, Pair square, Stage::Axis old_lines) {
    int pawns = 0;
    Parities toggles = 0;
    for (Pair image = square; covered.insert(image).second; image = move(image), ++pawns)
      toggles ^= lines_through(image);
    const Parities old_line = old_lines == Stage::rows ? row_bit(1) : col_bit(1);
    if (pawns == 0) return;
    stages.push_back({square, old_lines, pawns, old_lines != Stage::single && toggles & old_line,
                      toggles & (new_lines | lasting_lines)});
  };
  const auto add_row = [&](std::vector<Stage>& stages, int row) {
    add(stages, {row, 1}, Stage::cols);
    if (flips_cols) add(stages, {row, 3}, Stage::cols);
  };

  if (has_middle_row && !grows_both_ways) add_row(opening, kModelMiddle);
  if (has_middle_row && has_middle_col) add(opening, {kModelMiddle, kModelMiddle}, Stage::single);
  for (const int line : {0, 4}) {
    if (new_lines & row_bit(line)) add_row(step, line);
    if (new_lines & col_bit(line)) add(step, {1, line}, Stage::rows);
    if (new_lines & col_bit(line) && flips_rows) add(step, {3, line}, Stage::rows);
  }
  if (has_middle_col) add(step, {0, kModelMiddle}, Stage::single);
  if (!grows_both_ways) return;
  for (const int row : {0, kModelMiddle, 4}) {
    for (const int col : {0, kModelMiddle, 4}) {
      if (has_middle_row || (row != kModelMiddle && col != kModelMiddle))
        add(step, {row, col}, Stage::single);
    }
  }
}

int Plan::choices(const Stage& stage, int steps_done) const {
  if (stage.old_lines == Stage::single) return 1;
  return grows_both_ways ? 2 * steps_done / copies[stage.old_lines] : first_cols;
}

}  // namespace census::detail::pawn
