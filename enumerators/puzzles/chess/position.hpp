#pragma once

#include <enumerators/puzzles/chess/attacks.hpp>

namespace census::detail::chess {

enum Colour : std::uint64_t { white, black };
constexpr Colour other(Colour colour) { return static_cast<Colour>(colour ^ 1); }

enum Kind { pawn, knight, bishop, rook, queen, king, nobody };

/// Castling is the king's move: two squares if king and rook stand as in ordinary chess, and
/// otherwise, in Chess960, onto the rook.
struct Move {
  static Move of(std::int64_t code) {
    return {static_cast<int>(code >> 6 & 63), static_cast<int>(code & 63),
            static_cast<Kind>(code >> 12 & 7)};
  }
  [[nodiscard]] std::int64_t code() const { return promotion << 12 | from << 6 | to; }

  int from;
  int to;
  Kind promotion = pawn;
};

constexpr Bits home_rank(Colour colour) { return whole_rank(colour == white ? 0 : 7); }
constexpr int forward(Colour colour) { return colour == white ? 8 : -8; }
constexpr Bits ahead(Bits set, Colour colour) { return colour == white ? set << 8 : set >> 8; }
constexpr Bits left_of(Bits set) { return (set & ~kFileA) >> 1; }
constexpr Bits right_of(Bits set) { return (set & ~kFileH) << 1; }
constexpr Bits pawn_attacks(Bits pawns, Colour colour) {
  return ahead(left_of(pawns) | right_of(pawns), colour);
}

/// Where a king and a rook on these squares stand once they have castled.
constexpr std::pair<int, int> castled_squares(int king_square, int rook_square) {
  const int corner = king_square & ~7;
  return rook_square > king_square ? std::pair(corner + 6, corner + 5)
                                   : std::pair(corner + 2, corner + 3);
}

constexpr bool is_ordinary_castling(int king_square, int rook_square) {
  return king_square % 8 == 4 && rook_square % 8 % 7 == 0;
}

/// A side may lack its king. A man in none of the four sets is a king.
struct Position {
  static constexpr Bits kHomeRanks = home_rank(white) | home_rank(black);

  [[nodiscard]] Bits occupied() const { return men[white] | men[black]; }
  [[nodiscard]] Bits kings() const { return occupied() & ~(pawns | knights | diagonal | straight); }
  [[nodiscard]] Bits passed() const { return rights & ~kHomeRanks; }

  [[nodiscard]] Bits all(Kind kind) const {
    return std::array{
        pawns,   knights,    diagonal & ~straight, straight & ~diagonal, diagonal & straight,
        kings(), ~occupied()}[kind];
  }

  [[nodiscard]] Kind kind_at(int square) const {
    int kind = pawn;
    while ((all(static_cast<Kind>(kind)) & only(square)) == 0) ++kind;
    return static_cast<Kind>(kind);
  }

  /// Whoever stood there is gone.
  [[gnu::always_inline]] void put(int square, Colour colour, Kind kind) {
    const auto set = [square](Bits& bits, bool is_in) {
      bits = (bits & ~only(square)) | Bits{is_in} << square;
    };
    set(men[colour], kind != nobody);
    set(men[other(colour)], false);
    set(pawns, kind == pawn);
    set(knights, kind == knight);
    set(diagonal, kind == bishop || kind == queen);
    set(straight, kind == rook || kind == queen);
  }

  [[nodiscard]] bool has_men_of(const Position& that) const {
    return men == that.men && pawns == that.pawns && knights == that.knights &&
           diagonal == that.diagonal && straight == that.straight;
  }

  /// The men of `side` that attack a square, if `blockers` are what stops a slider.
  [[nodiscard, gnu::always_inline]] Bits attackers(int square, Colour side, Bits blockers) const {
    return men[side] & ((pawn_attacks(only(square), other(side)) & pawns) |
                        (kGeometry.knight[square] & knights) | (kGeometry.king[square] & kings()) |
                        (bishop_attacks(square, blockers) & diagonal) |
                        (rook_attacks(square, blockers) & straight));
  }

  /// The men that check the king of `side`.
  [[nodiscard]] Bits checkers(Colour side) const {
    const Bits own = kings() & men[side];
    return own == 0 ? 0 : attackers(least_of(own), other(side), occupied());
  }

  /// `mover` is `turn`, for callers that know it at compile time.
  [[nodiscard, gnu::always_inline]] Position after(Move move, Colour mover) const {
    const Bits from = only(move.from);
    const Bits to = only(move.to);
    const auto moved = [&](Bits set) {
      return (set & ~(from | to)) | (set >> move.from & 1) << move.to;
    };
    Position next{men,
                  moved(pawns),
                  moved(knights),
                  moved(diagonal),
                  moved(straight),
                  rights & kHomeRanks & ~(from | to),
                  other(mover)};
    next.men[mover] ^= from | to;
    next.men[other(mover)] &= ~to;
    if ((from & pawns) != 0) {
      if (move.to - move.from == 2 * forward(mover)) next.rights |= ahead(from, mover);
      if (to == passed()) next.put(move.to - forward(mover), mover, nobody);
      if (move.promotion != pawn) next.put(move.to, mover, move.promotion);
    } else if ((from & kings()) != 0) {
      next.rights &= ~home_rank(mover);
      if ((to & men[mover]) != 0) [[unlikely]] {
        const auto [king_to, rook_to] = castled_squares(move.from, move.to);
        next.put(move.to, mover, nobody);
        next.put(king_to, mover, king);
        next.put(rook_to, mover, rook);
      } else if (move.to - move.from == 2 || move.from - move.to == 2) {
        next.put(move.from + (move.to > move.from ? 3 : -4), mover, nobody);
        next.put((move.from + move.to) / 2, mover, rook);
      }
    }
    return next;
  }
  [[nodiscard]] Position after(Move move) const { return after(move, turn); }

  std::array<Bits, 2> men{};
  Bits pawns = 0;
  Bits knights = 0;
  Bits diagonal = 0;  ///< Bishops and queens.
  Bits straight = 0;  ///< Rooks and queens.
  Bits rights = 0;    ///< The rooks that may castle, and the square that a pawn has just passed.
  Colour turn = white;
};

}  // namespace census::detail::chess
