#include <enumerators/puzzles/chess/journeys.hpp>

#include <census/layers/move_graph.hpp>

namespace census::detail::chess {
namespace {

constexpr int kFar = 200;

/// Where a man might go, if any square could hold an enemy for a pawn to take.
Bits reach(Kind kind, Colour side, int square, Bits walls) {
  const Bits step = ahead(only(square), side) & ~walls;
  const Bits diagonal = bishop_attacks(square, walls);
  const Bits straight = rook_attacks(square, walls);
  const Bits leap = ahead(step & whole_rank(side == white ? 2 : 5), side);
  return ~walls & std::array{step | leap | pawn_attacks(only(square), side),
                             kGeometry.knight[square],
                             diagonal,
                             straight,
                             diagonal | straight,
                             kGeometry.king[square]}[kind];
}

/// Extends the distances that are known to all the squares from which they can be reached.
void spread(std::array<std::uint8_t, 64>& distances, Kind kind, Colour side, Bits walls) {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const int from : members(~walls)) {
      for (const int to : members(reach(kind, side, from, walls))) {
        if (distances[to] + 1 >= distances[from]) continue;
        distances[from] = distances[to] + 1;
        has_changed = true;
      }
    }
  }
}

}  // namespace

Journeys::Journeys(const Position& goal) : goal_(goal), walls_(unmoved_pawns(goal)) {
  for (const Colour side : {white, black}) {
    for (const int square : members(goal.men[side] & ~walls_)) {
      Post& post = posts_[side].emplace_back(Post{goal.kind_at(square), square});
      post.as_itself.fill(kFar);
      post.as_pawn.fill(kFar);
      post.as_itself[square] = 0;
      spread(post.as_itself, post.kind, side, walls_);
      if (post.kind == pawn || post.kind == king) continue;
      for (const int promotion : members(home_rank(other(side))))
        post.as_pawn[promotion] = post.as_itself[promotion];
      spread(post.as_pawn, pawn, side, walls_);
    }
  }
}

int Journeys::moves_needed(const Position& position, Colour side) const {
  const Bits own = position.men[side];
  const Bits pawns = own & position.pawns;
  if ((goal_.men[side] & walls_ & ~pawns) != 0 || size_of(own) < size_of(goal_.men[side]) ||
      size_of(pawns) < size_of(goal_.pawns & goal_.men[side])) {
    return kUnsolvable;
  }
  // In castling the king goes two squares in a move, and the rook's move is free.
  const Bits rights = position.rights & home_rank(side);
  const Bits castled_kings = (rights & kFileA) << 2 | (rights & kFileH) >> 1;
  const Bits castled_rooks = (rights & kFileA) << 3 | (rights & kFileH) >> 2;
  int total = 0;
  for (const Post& post : posts_[side]) {
    const Bits alike = own & position.all(post.kind);
    if ((alike & only(post.square)) != 0) continue;
    int least = kFar;
    const auto consider = [&](Bits men, const Distances& distances, int before) {
      for (const int square : members(men & ~walls_))
        least = std::min(least, before + distances[square]);
    };
    consider(alike, post.as_itself, 0);
    consider(pawns, post.as_pawn, 0);
    if (post.kind == king) consider(castled_kings, post.as_itself, 1);
    if (post.kind == rook) consider(castled_rooks, post.as_itself, 0);
    if (least == kFar) return kUnsolvable;
    total += least;
  }
  return std::max(total, size_of(position.men[other(side)]) - size_of(goal_.men[other(side)]));
}

}  // namespace census::detail::chess
