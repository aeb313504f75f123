#include <enumerators/puzzles/chess/moves.hpp>

#include <algorithm>

namespace census::detail::chess {

bool may_castle(const Position& position, int king_square, int rook_square) {
  const auto [walked, crossed] = castling_paths(king_square, rook_square);
  const Bits others = position.occupied() ^ only(king_square) ^ only(rook_square);
  Bits attackers = 0;
  for (const int square : members(walked))
    attackers |= position.attackers(square, other(position.turn), others);
  return attackers == 0 && (crossed & others) == 0;
}

int count_moves(const Position& position) {
  return position.turn == white ? count_moves<white>(position) : count_moves<black>(position);
}

Moves::Moves(const Position& position) {
  Move* next = moves_;
  const auto men = [&](int from, Bits targets) {
    for (const int to : members(targets)) *next++ = {from, to};
  };
  const auto pawns = [&](int step, Bits targets) {
    for_pawn_moves(step, targets, [&](Move move) { *next++ = move; });
  };
  position.turn == white ? Generator<white>(position).run(men, pawns)
                         : Generator<black>(position).run(men, pawns);
  size_ = static_cast<int>(next - moves_);
}

bool is_legal(const Position& position, Move move) {
  const Moves legal(position);
  return std::any_of(legal.begin(), legal.end(),
                     [&](Move each) { return each.code() == move.code(); });
}

std::optional<Position> after_moves(Position position, const Solution& moves) {
  for (const Pair& pair : moves) {
    const Move move = Move::of(pair.second);
    if (move.code() != pair.second || !is_legal(position, move)) return {};
    position = position.after(move);
  }
  return position;
}

}  // namespace census::detail::chess
