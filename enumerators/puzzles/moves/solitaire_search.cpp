#include <enumerators/puzzles/moves/solitaire_search.hpp>

#include <census/base/error.hpp>

namespace census::detail {
namespace {

Bits squares_with(const std::string& grid, std::string_view marks) {
  if (grid.size() > 64)
    throw OutOfReach("a search takes a grid of up to 64 squares, and this has {}", grid.size());
  Bits squares = 0;
  for (int square = 0; square < std::ssize(grid); ++square) {
    if (marks.find(grid[square]) != std::string_view::npos) squares |= only(square);
  }
  return squares;
}

}  // namespace

Jumps::Jumps(const SolitaireBoard& board, int leave)
    : start_(squares_with(board.start, "o")),
      cells_(squares_with(board.start, "o.")),
      leave_(leave) {
  if (!board.goal.empty()) leave_ = size_of(target_.emplace(squares_with(board.goal, "o")));
  tabulate_symmetries(board);
  if (!colours_allow(board)) return;
  for (int direction = 0; direction < 4; ++direction) {
    const int stride = strides_[direction] = board.stride(direction);
    for (const int from : members(cells_)) {
      const int to = from + 2 * stride;
      const bool is_straight =
          direction == 0 || direction == 3 || to / board.cols == from / board.cols;
      if (0 <= to && to < board.squares() && is_straight &&
          (cells_ >> to & cells_ >> (from + stride) & 1) != 0)
        jumpers_[direction] |= only(from);
    }
  }
}

/// Colour the diagonals in turn with three colours. A jump changes the parity of each colour's
/// counters.
bool Jumps::colours_allow(const SolitaireBoard& board) const {
  const auto colours = [&](Bits counters) {
    int parities = 0;  // For each way of the diagonals, the three colours as three numbers whose
                       // exclusive or is zero.
    for (const int square : members(counters)) {
      const int row = square / board.cols;
      const int col = square % board.cols;
      parities ^= (1 + (row + col) % 3) << 2 | (1 + (row + 2 * col) % 3);
    }
    return parities;
  };
  if (target_) return colours(*target_) == colours(start_);
  for (const int square : members(cells_)) {
    if (leave_ != 1 || colours(only(square)) == colours(start_)) return true;
  }
  return false;
}

void Jumps::tabulate_symmetries(const SolitaireBoard& board) {
  const Group group = board_symmetries(board.rows(), board.cols);
  images_.resize((board.squares() + 7) / 8);
  for (std::size_t i = 0; i < 8; ++i) {
    const auto image = [&](Bits squares) {
      Bits moved = 0;
      for (const int square : members(squares)) {
        const Pair to =
            group.motions[i % group.motions.size()]({square / board.cols, square % board.cols});
        moved |= only(static_cast<int>(to.first * board.cols + to.second));
      }
      return moved;
    };
    const bool is_symmetry =
        image(cells_) == cells_ && image(target_.value_or(0)) == target_.value_or(0);
    for (std::size_t entry = 0; entry < 256 * images_.size(); ++entry) {
      const Bits squares = entry % 256 << 8 * (entry / 256) & cells_;
      images_[entry / 256][entry % 256][i] = is_symmetry ? image(squares) : squares;
    }
  }
}

}  // namespace census::detail
