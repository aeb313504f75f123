// What makes this fast: each lane makes another move, and the replies are counted by direction and
// not by man, so that all lanes take the same steps and need no table.

#include <enumerators/puzzles/chess/perft_kernel.hpp>

#include <enumerators/puzzles/chess/moves.hpp>

#include <cstdlib>
#include <cstring>

#include <census/platform/vector_targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "enumerators/puzzles/chess/perft_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace census::detail::chess::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

namespace hn = hwy::HWY_NAMESPACE;

/// A set of squares in each lane. Unlike Highway's types, this one mixes with scalars in formulas.
using Sets = Bits __attribute__((vector_size(HWY_MAX_BYTES)));
constexpr int kLanes = sizeof(Sets) / sizeof(Bits);

template <int Step>
HWY_INLINE Sets shifted(Sets squares) {
  return Step > 0 ? squares << (Step & 63) : squares >> (-Step & 63);
}

/// The squares at which a step can end without having left the board by one side.
constexpr Bits landings(int step) {
  const int files = file_of(step + 4) - 4;
  return kFileA * (files > 0 ? 0xFF << files & 0xFF : 0xFF >> -files);
}

template <int Step>
HWY_INLINE Sets stepped(Sets squares) {
  return shifted<Step>(squares) & landings(Step);
}

/// What sliders attack in one direction, by Kogge and Stone's doubling.
template <int Step>
HWY_INLINE Sets slid(Sets sliders, Sets empty) {
  empty &= landings(Step);
  sliders |= empty & shifted<Step>(sliders);
  empty &= shifted<Step>(empty);
  sliders |= empty & shifted<2 * Step>(sliders);
  empty &= shifted<2 * Step>(empty);
  sliders |= empty & shifted<4 * Step>(sliders);
  return stepped<Step>(sliders);
}

HWY_INLINE Bits line_through(int square, int step) {
  switch (std::abs(step)) {
    case 1: return whole_rank(rank_of(square));
    case 7: return kGeometry.falling[square];
    case 8: return kFileA << file_of(square);
    default: return kGeometry.rising[square];
  }
}

HWY_INLINE bool any(Sets sets) {
  const hn::ScalableTag<Bits> tag;
  const auto lanes = hn::LoadU(tag, reinterpret_cast<const Bits*>(&sets));
  return !hn::AllTrue(tag, hn::Eq(lanes, hn::Zero(tag)));
}

HWY_INLINE Sets knight_attacks(Sets knights) {
  const Sets one = stepped<1>(knights) | stepped<-1>(knights);
  const Sets two = stepped<2>(knights) | stepped<-2>(knights);
  return one << 16 | one >> 16 | two << 8 | two >> 8;
}

/// The squares of the kings, and those around them.
HWY_INLINE Sets king_zones(Sets kings) {
  const Sets row = kings | stepped<1>(kings) | stepped<-1>(kings);
  return row | row << 8 | row >> 8;
}

/// Adds up the sizes of up to 31 sets in each lane, byte by byte.
class SizeSum {
 public:
  HWY_INLINE SizeSum() : bytes_(hn::Zero(Tag())) {}

  HWY_INLINE void add(Sets sets) {
    bytes_ += hn::PopulationCount(hn::LoadU(Tag(), reinterpret_cast<const std::uint8_t*>(&sets)));
  }
  [[nodiscard]] HWY_INLINE Sets total() const { return Sets(hn::SumsOf8(bytes_).raw); }

 private:
  using Tag = hn::ScalableTag<std::uint8_t>;

  hn::Vec<Tag> bytes_;
};

/// The positions after one move in each lane, seen by the side `Us` that replies. No move may
/// castle, take in passing or allow that.
template <Colour Us>
class Replies {
 public:
  HWY_INLINE Replies(const Position& before, Sets codes)
      : king_square_(least_of(before.kings() & before.men[Us]) % 64),
        rights_(before.rights & home_rank(Us)),
        king_(Sets{} + (before.kings() & before.men[Us])) {
    const Sets from = (Sets{} + 1) << (codes >> 6 & 63);
    const Sets to = (Sets{} + 1) << (codes & 63);
    const Sets promotion = codes >> 12;
    const auto moved = [&](Bits set, auto is_promoted_into) HWY_ATTR {
      return (set & ~(from | to)) | (((set & from) != 0) | is_promoted_into ? to : 0);
    };
    const auto becomes = [&](Kind kind) HWY_ATTR { return promotion == static_cast<Bits>(kind); };
    own_ = before.men[Us] & ~to;
    enemy_ = before.men[kThem] ^ from ^ to;
    empty_ = ~(own_ | enemy_);
    pawns_ = moved(before.pawns, 0) & ~Position::kHomeRanks;
    knights_ = moved(before.knights, becomes(knight));
    diagonal_ = moved(before.diagonal, becomes(bishop) | becomes(queen));
    straight_ = moved(before.straight, becomes(rook) | becomes(queen));
  }

  HWY_INLINE Sets count() {
    const Sets enemy_pawns = enemy_ & pawns_;
    const Sets enemy_king = enemy_ & ~(pawns_ | knights_ | diagonal_ | straight_);
    attacked_ = stepped<-kAhead - 1>(enemy_pawns) | stepped<-kAhead + 1>(enemy_pawns) |
                knight_attacks(enemy_ & knights_) | king_zones(enemy_king);
    checkers_ = (enemy_pawns & (stepped<kAhead - 1>(king_) | stepped<kAhead + 1>(king_))) |
                (enemy_ & knights_ & knight_attacks(king_));
    const Sets rank = look_along<1>(straight_);
    const Sets file = look_along<8>(straight_);
    const Sets left = look_along<kAhead - 1>(diagonal_);
    const Sets right = look_along<kAhead + 1>(diagonal_);
    const Sets lines = rank | file | left | right;
    const Sets answers = (checkers_ & (checkers_ - 1)) == 0 ? checkers_ | (lines & empty_) : 0;
    allowed_ = checkers_ == 0 ? ~own_ : answers;

    // A pinned man may still move along the line of his pin.
    const Sets free = own_ & ~lines;
    const Sets on_rank = free | (own_ & rank);
    const Sets on_file = free | (own_ & file);
    const Sets on_left = free | (own_ & left);
    const Sets on_right = free | (own_ & right);
    add_slides<1>(straight_ & on_rank);
    add_slides<8>(straight_ & on_file);
    add_slides<kAhead - 1>(diagonal_ & on_left);
    add_slides<kAhead + 1>(diagonal_ & on_right);
    add_leaps<6, 10, 15, 17>(knights_ & free);
    const Sets promotions = add_pawn_moves(pawns_ & on_file, pawns_ & on_left, pawns_ & on_right);
    moves_.add(king_zones(king_) & ~(own_ | attacked_));
    return moves_.total() + 3 * promotions + castlings();
  }

 private:
  static constexpr Colour kThem = other(Us);
  static constexpr int kAhead = forward(Us);

  /// Notes what the enemy's sliders attack and check, both ways along one kind of line. Returns the
  /// squares that one of them and the king both see: a pinned man, or the path of a check.
  template <int Step>
  HWY_INLINE Sets look_along(Sets sliders) {
    sliders &= enemy_;
    if (!any(sliders)) return Sets{};
    const Sets clear = empty_ | king_;
    const Sets forth = slid<Step>(sliders, clear);
    const Sets back = slid<-Step>(sliders, clear);
    attacked_ |= forth | back;
    if (!any(sliders & line_through(king_square_, Step))) return Sets{};
    const Sets king_forth = slid<Step>(king_, clear);
    const Sets king_back = slid<-Step>(king_, clear);
    checkers_ |= sliders & (king_forth | king_back);
    return (king_forth & back) | (king_back & forth);
  }

  /// No two men reach one square in one direction, so each square is one move.
  template <int Step>
  HWY_INLINE void add_slides(Sets sliders) {
    if (!any(sliders)) return;
    moves_.add(slid<Step>(sliders, empty_) & allowed_);
    moves_.add(slid<-Step>(sliders, empty_) & allowed_);
  }

  template <int... Steps>
  HWY_INLINE void add_leaps(Sets knights) {
    if (!any(knights)) return;
    (moves_.add(stepped<Steps>(knights) & allowed_), ...);
    (moves_.add(stepped<-Steps>(knights) & allowed_), ...);
  }

  /// Returns how many of them reach the last rank.
  HWY_INLINE Sets add_pawn_moves(Sets pushers, Sets left_takers, Sets right_takers) {
    const Sets once = stepped<kAhead>(pushers) & empty_;
    const Sets twice = stepped<kAhead>(once & whole_rank(Us == white ? 2 : 5)) & empty_;
    const Sets pushed = (once | twice) & allowed_;
    const Sets left = stepped<kAhead - 1>(left_takers) & enemy_ & allowed_;
    const Sets right = stepped<kAhead + 1>(right_takers) & enemy_ & allowed_;
    moves_.add(pushed | left);
    moves_.add(right);
    SizeSum last;  // The two sets fit in one, on different ranks.
    last.add(((pushed | left) & home_rank(kThem)) | shifted<-kAhead>(right & home_rank(kThem)));
    return last.total();
  }

  /// By the rule of Chess960, which includes the ordinary one.
  [[nodiscard]] HWY_INLINE Sets castlings() const {
    Sets count{};
    for (const int corner : members(rights_)) {
      const auto [walked, crossed] = castling_paths(king_square_, corner);
      // Only a rook on the b-file can shield a square of the king's path from outside it.
      const Bits shielded = (only(corner) & kFileA << 1) >> 1;
      const Sets obstacles = (crossed & ~empty_) | (walked & attacked_) |
                             (enemy_ & (only(corner) | (shielded & straight_)));
      count += obstacles == 0 ? Sets{} + 1 : 0;
    }
    return count;
  }

  int king_square_;  // Any square if there is no king.
  Bits rights_;
  Sets king_;
  Sets own_, enemy_, empty_;
  Sets pawns_, knights_, diagonal_, straight_;
  Sets attacked_{}, checkers_{};
  Sets allowed_{};  // Where a man other than the king may go: it must answer every check.
  SizeSum moves_;
};

/// For the few moves that the lanes cannot make.
template <Colour Us>
HWY_NOINLINE int replies_to(const Position& position, Move move) {
  return count_moves<other(Us)>(position.after(move, Us));
}

template <Colour Us>
std::uint64_t two_plies(const Position& position) {
  std::uint64_t count = 0;
  Bits codes[Moves::kMost + kLanes];
  int size = 0;
  const auto men = [&](int from, Bits targets) HWY_ATTR {
    // The generator hands over a pawn here only to take in passing.
    if ((only(from) & (position.kings() | position.pawns)) != 0) {
      const Bits steps =
          (only(from) & position.pawns) != 0 ? 0 : kGeometry.king[from] & ~position.men[Us];
      for (const int to : members(targets & ~steps)) count += replies_to<Us>(position, {from, to});
      targets &= steps;
    }
    for (const int to : members(targets)) codes[size++] = Move{from, to}.code();
  };
  const auto pawns = [&](int step, Bits targets) HWY_ATTR {
    const Bits takers = step == 2 * forward(Us) ? position.pawns & position.men[other(Us)] : 0;
    const Bits passing = targets & (left_of(takers) | right_of(takers));
    for (const int to : members(passing)) count += replies_to<Us>(position, {to - step, to});
    for_pawn_moves(step, targets & ~passing,
                   [&](Move move) HWY_ATTR { codes[size++] = move.code(); });
  };
  Generator<Us>(position).run(men, pawns);

  // No move has the code 0.
  std::fill_n(codes + size, kLanes, 0);
  Sets counts{};
  for (int first = 0; first < size; first += kLanes) {
    Sets some;
    std::memcpy(&some, codes + first, sizeof some);
    const Sets replies = Replies<other(Us)>(position, some).count();
    counts += some != 0 ? replies : 0;
  }
  for (int lane = 0; lane < kLanes; ++lane) count += counts[lane];
  return count;
}

#else

/// With fewer than four lanes, the tables of the plain generator are quicker.
template <Colour Us>
std::uint64_t two_plies(const Position& position) {
  std::uint64_t count = 0;
  for (const Move move : Moves(position)) count += count_moves<other(Us)>(position.after(move, Us));
  return count;
}

#endif

std::uint64_t count(const Position& position) {
  return position.turn == white ? two_plies<white>(position) : two_plies<black>(position);
}

}  // namespace
}  // namespace census::detail::chess::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::uint64_t census::detail::chess::count_two_plies(const Position& position, Simd simd) {
  return CENSUS_KERNEL(count, simd)(position);
}
#endif
