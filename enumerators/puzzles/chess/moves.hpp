#pragma once

#include <census/base/solution.hpp>
#include <enumerators/puzzles/chess/position.hpp>

#include <optional>

// The legal moves. What makes it fast: checks and pins become masks before any move is made, so no
// move is tried and taken back, and moves come in sets, which are counted without being listed.

namespace census::detail::chess {

struct CastlingPaths {
  Bits walked;   ///< By the king, with both ends. None may be attacked.
  Bits crossed;  ///< By king or rook, without their own squares. All must be empty.
};

inline CastlingPaths castling_paths(int king_square, int rook_square) {
  const auto path = [](int from, int to) {
    return kGeometry.between[from][to] | only(from) | only(to);
  };
  const auto [king_to, rook_to] = castled_squares(king_square, rook_square);
  const Bits walked = path(king_square, king_to);
  return {walked, (walked | path(rook_square, rook_to)) & ~(only(king_square) | only(rook_square))};
}

/// By the rule of Chess960, for the side to move, which has the right.
bool may_castle(const Position& position, int king_square, int rook_square);

/// Calls `men(from, targets)` and `pawns(step, targets)` with sets of moves of the side `Us`.
template <Colour Us>
class Generator {
 public:
  [[gnu::always_inline]] explicit Generator(const Position& position)
      : p_(position),
        own_(p_.men[Us]),
        enemy_(p_.men[kThem]),
        occupied_(own_ | enemy_),
        king_(p_.kings() & own_),
        allowed_(~own_) {
    if (king_ != 0) find_checks_and_pins(least_of(king_));
  }

  [[gnu::always_inline]] void run(auto&& men, auto&& pawns) const {
    if (king_ != 0) men(least_of(king_), king_targets(least_of(king_)));
    for (const int from : members(own_ & p_.knights & ~(diagonal_pins_ | straight_pins_)))
      men(from, kGeometry.knight[from] & allowed_);
    for (const int from : members(own_ & p_.diagonal & ~straight_pins_))
      men(from, bishop_attacks(from, occupied_) & allowed_ & leash(from, diagonal_pins_));
    for (const int from : members(own_ & p_.straight & ~diagonal_pins_))
      men(from, rook_attacks(from, occupied_) & allowed_ & leash(from, straight_pins_));

    const Bits pushers = own_ & p_.pawns & ~diagonal_pins_;
    const Bits pushed = ~occupied_ & (ahead(pushers & ~straight_pins_, Us) |
                                      (ahead(pushers & straight_pins_, Us) & straight_pins_));
    pawns(forward(Us), pushed & allowed_);
    pawns(2 * forward(Us),
          ahead(pushed & whole_rank(Us == white ? 2 : 5), Us) & ~occupied_ & allowed_);

    const Bits takers = own_ & p_.pawns & ~straight_pins_;
    const Bits free = ahead(takers & ~diagonal_pins_, Us);
    const Bits pinned = ahead(takers & diagonal_pins_, Us);
    pawns(forward(Us) - 1,
          (left_of(free) | (left_of(pinned) & diagonal_pins_)) & enemy_ & allowed_);
    pawns(forward(Us) + 1,
          (right_of(free) | (right_of(pinned) & diagonal_pins_)) & enemy_ & allowed_);

    for (const int from : members(pawn_attacks(p_.passed(), kThem) & own_ & p_.pawns)) {
      if (p_.after({from, least_of(p_.passed())}).checkers(Us) == 0) men(from, p_.passed());
    }
  }

 private:
  static constexpr Colour kThem = other(Us);

  /// No move leads from one pin's line onto another of its kind, so the lines can share a mask.
  static Bits leash(int from, Bits pins) { return (pins >> from & 1) != 0 ? pins : ~Bits{0}; }

  [[gnu::always_inline]] void find_checks_and_pins(int square) {
    const Bits near =
        enemy_ & ((kGeometry.knight[square] & p_.knights) | (pawn_attacks(king_, Us) & p_.pawns));
    for (const int checker : members(near)) allowed_ &= only(checker);
    const auto look_along = [&](Bits sliders, Bits & pins) __attribute__((always_inline)) {
      for (const int slider : members(sliders & enemy_)) {
        const Bits line = kGeometry.between[square][slider];
        const Bits blockers = line & occupied_;
        if (blockers == 0) {
          allowed_ &= line | only(slider);
        } else if ((blockers & (blockers - 1)) == 0) {
          pins |= line | only(slider);
        }
      }
    };
    look_along((kGeometry.rising[square] | kGeometry.falling[square]) & p_.diagonal,
               diagonal_pins_);
    look_along(kGeometry.straight[square] & p_.straight, straight_pins_);
  }

  [[nodiscard, gnu::always_inline]] Bits king_targets(int square) const {
    const auto is_safe = [&](int target) __attribute__((always_inline)) {
      return p_.attackers(target, kThem, occupied_ ^ king_) == 0;
    };
    Bits safe = 0;
    for (const int target : members(kGeometry.king[square] & ~own_))
      safe |= Bits{is_safe(target)} << target;
    // To castle, a king must step along the rank, pass the rook beside him, or stay on the c-file.
    if ((((safe | (p_.rights & kGeometry.king[square])) | (king_ & kFileA << 2)) & home_rank(Us)) ==
        0)
      return safe;
    for (const int corner : members(p_.rights & home_rank(Us))) {
      if ((kGeometry.between[square][corner] & occupied_) != 0) continue;
      const int step = corner > square ? 1 : -1;
      if (!is_ordinary_castling(square, corner)) [[unlikely]] {
        safe |= Bits{may_castle(p_, square, corner)} << corner;
      } else if ((safe & only(square + step)) != 0 && is_safe(square) &&
                 is_safe(square + 2 * step)) {
        safe |= only(square + 2 * step);
      }
    }
    return safe;
  }

  const Position& p_;
  Bits own_;
  Bits enemy_;
  Bits occupied_;
  Bits king_;
  Bits allowed_;  // Where a man other than the king may go: it must answer every check.
  Bits diagonal_pins_ = 0;
  Bits straight_pins_ = 0;
};

/// Calls `visit(move)` for each move of a set that a Generator gave to `pawns`.
[[gnu::always_inline]] inline void for_pawn_moves(int step, Bits targets, auto&& visit) {
  for (const int to : members(targets & ~Position::kHomeRanks)) visit(Move{to - step, to});
  for (const int to : members(targets & Position::kHomeRanks)) {
    for (const Kind promotion : {queen, rook, bishop, knight})
      visit(Move{to - step, to, promotion});
  }
}

template <Colour Us>
[[gnu::always_inline]] inline int count_moves(const Position& position) {
  int count = 0;
  Generator<Us>(position).run([&](int, Bits targets) { count += size_of(targets); },
                              [&](int, Bits targets) {
                                count +=
                                    size_of(targets) + 3 * size_of(targets & Position::kHomeRanks);
                              });
  return count;
}

int count_moves(const Position& position);

inline bool is_mated(const Position& position) {
  return position.checkers(position.turn) != 0 && count_moves(position) == 0;
}

/// The legal moves, always in the same order.
class Moves {
 public:
  /// A side has at most 16 men, and none has more moves than a queen in the centre.
  static constexpr int kMost = 16 * 27;

  explicit Moves(const Position& position);

  [[nodiscard]] const Move* begin() const { return moves_; }
  [[nodiscard]] const Move* end() const { return moves_ + size_; }

 private:
  union {
    Move moves_[kMost];  // Not initialised.
  };
  int size_ = 0;
};

/// Nothing if a move is illegal.
std::optional<Position> after_moves(Position position, const Solution& moves);
bool is_legal(const Position& position, Move move);

}  // namespace census::detail::chess
