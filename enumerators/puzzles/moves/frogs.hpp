#pragma once

#include <census/layers/shortest.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {

/// A leap swaps two frogs that are next to each other in their order, and a step swaps none. So the
/// moves needed are a leap for each pair out of order, and some steps.
template <int Words, int BitsPerSquare>
class Frogs {
 public:
  static constexpr bool kReversible = true;
  static constexpr int kSquaresPerWord = 64 / BitsPerSquare;
  static constexpr int kMostFrogs = Words * kSquaresPerWord - 3;

  /// The frog on each square, 0 being the blank. The two highest squares hold the height.
  using State = std::array<Bits, Words>;

  explicit Frogs(const Params& params) : n_(params.number("n")) {
    for (int frog = 1; frog <= n_; ++frog) {
      to_goal_.set(frog, n_ + 1 - frog);
      to_start_.set(frog, frog);
    }
  }

  [[nodiscard]] State root() const { return row(to_start_, pairs()); }
  [[nodiscard]] State goal() const { return row(to_goal_, 0); }
  [[nodiscard]] bool solved(const State& s) const { return s == goal(); }
  /// The pairs of frogs that have still to pass each other.
  [[nodiscard]] int height(const State& s) const {
    return static_cast<int>(s.back() >> kHeightShift);
  }

  void children(const State& s, auto&& visit) const {
    for_moves(s, [&](const State& child, int frog, bool) { visit(child, frog); });
  }

  /// A leap changes no frog's colour, and no order within a colour. For odd n it therefore leaves
  /// the bound on the steps as it is.
  [[gnu::always_inline]] void bounded_neighbours(const State& s, bool backward,
                                                 auto&& visit) const {
    const Homes& homes = backward ? to_start_ : to_goal_;
    const int own_steps = steps(s, homes);
    for_moves(
        s, [&](const State& next, int, bool is_leap) __attribute__((always_inline)) {
          visit(next, (backward ? pairs() - height(next) : height(next)) +
                          (is_leap && n_ % 2 == 1 ? own_steps : steps(next, homes)));
        });
  }

  [[nodiscard]] int lower_bound(const State& s) const { return height(s) + steps(s, to_goal_); }
  [[nodiscard]] int lower_bound_back(const State& s) const {
    return pairs() - height(s) + steps(s, to_start_);
  }

 private:
  static constexpr int kHeightShift = 64 - 2 * BitsPerSquare;

  struct Homes {
    void set(int frog, int square) {
      square_of[frog] = square;
      bit_on_colour[square % 2][frog] = only(square);
      for (int other = 0; other < 16 && kSquaresPerWord == 16; ++other) {
        bits_of_pair[square % 2 == 0 ? 16 * other + frog : 16 * frog + other] |=
            only(square + square % 2 * 32);
      }
    }

    std::array<int, kMostFrogs + 1> square_of{};
    std::array<std::array<Bits, kMostFrogs + 1>, 2> bit_on_colour{};
    /// Where a byte holds two squares: both their entries above, the odd one in the high half.
    std::array<Bits, 256> bits_of_pair{};
  };

  [[gnu::always_inline]] void for_moves(const State& s, auto&& visit) const {
    const int blank = blank_of(s);
#pragma GCC unroll 4
    for (const int way : {-2, -1, 1, 2}) {
      const int from = blank + way;
      if (from < 0 || from > n_) continue;
      const int frog = at(s, from);
      State child = s;
      flip(child, from, frog);
      flip(child, blank, frog);
      const Bits gains = (frog < at(s, blank + way / 2)) == (way < 0) ? 1 : 0;
      if (way % 2 == 0) child.back() += (1 - 2 * gains) << kHeightShift;
      visit(child, frog, way % 2 == 0);
    }
  }

  static int at(const State& s, unsigned square) {
    return s[Words == 1 ? 0 : square / kSquaresPerWord] >>
               square % kSquaresPerWord * BitsPerSquare &
           below(BitsPerSquare);
  }
  static void flip(State& s, unsigned square, Bits frog) {
    s[Words == 1 ? 0 : square / kSquaresPerWord] ^= frog
                                                    << square % kSquaresPerWord * BitsPerSquare;
  }
  static int blank_of(const State& s) {
    constexpr Bits kOnes = ~Bits{0} / below(BitsPerSquare);
    for (int word = 0;; ++word) {
      const Bits zeros = (s[word] - kOnes) & ~s[word] & kOnes << (BitsPerSquare - 1);
      if (zeros != 0 || word + 1 == Words)
        return word * kSquaresPerWord + least_of(zeros) / BitsPerSquare;
    }
  }

  [[nodiscard]] int pairs() const { return n_ * (n_ - 1) / 2; }

  [[nodiscard]] State row(const Homes& homes, Bits height) const {
    State s{};
    s.back() = height << kHeightShift;
    for (int frog = 1; frog <= n_; ++frog) flip(s, homes.square_of[frog], frog);
    return s;
  }

  /// For an odd number of frogs the second bound cuts too little to pay for itself.
  [[gnu::always_inline]] [[nodiscard]] int steps(const State& s, const Homes& homes) const {
    const int to_pass = steps_to_pass(s, homes);
    return n_ % 2 == 1 ? to_pass : std::max(to_pass, steps_to_travel(s, homes));
  }

  /// Colour the squares in turn. Only a step changes a frog's colour, so one whose home has the
  /// other colour must step. Two frogs can pass only on different colours, so of the rest all must
  /// step twice, but for one run of each colour that is already in order.
  ///
  /// The runs are found as a longest common subsequence, by the bit-vector method of Crochemore and
  /// others (2001): a zero marks the lowest home on which a run of each length can end.
  [[gnu::always_inline]] [[nodiscard]] int steps_to_pass(const State& s, const Homes& homes) const {
    Bits staying = 0;
    std::array<Bits, 2> ends{~Bits{0}, ~Bits{0}};
    const auto extend = [&](Bits& run_ends, Bits home) {
      const Bits is_new = run_ends & home;
      run_ends = (run_ends + is_new) | (run_ends ^ is_new);
      staying |= home;
    };
    if constexpr (kSquaresPerWord == 16) {
      constexpr Bits kBothColours = below(16) << 32 | below(16);
      ends[0] = kBothColours;
#pragma GCC unroll 7
      for (int byte = 0; 2 * byte <= kMostFrogs; ++byte)
        extend(ends[0], homes.bits_of_pair[s[0] >> 8 * byte & 0xFF]);
      ends[0] |= ~kBothColours;
    } else {
      for (int square = 0; square <= n_; ++square)
        extend(ends[square % 2], homes.bit_on_colour[square % 2][at(s, square)]);
    }
    return n_ + size_of(staying) - 2 * (size_of(~ends[0]) + size_of(~ends[1]));
  }

  /// Ranks j and j + 1 can swap only while the blank's square has the parity of j, and only a step
  /// changes that parity. So a frog needs a step between any two gains of rank.
  [[gnu::noinline]] [[nodiscard]] int steps_to_travel(const State& s, const Homes& homes) const {
    const int blank = blank_of(s);
    int most = 0;
    for (int rank = 0; rank < n_; ++rank) {
      const int way = homes.square_of[at(s, rank < blank ? rank : rank + 1)] - 1 - rank;
      const int first_swap = way < 0 ? rank - 1 : rank;
      if (way != 0) most = std::max(most, std::abs(way) - 1 + (first_swap + blank) % 2);
    }
    return most + (most + blank) % 2;  // The blank ends on square 0.
  }

  int n_;
  Homes to_goal_;
  Homes to_start_;
};

using FewFrogs = Frogs<1, 4>;
using ManyFrogs = Frogs<6, 8>;

Method frogs_by_sweeps();

}  // namespace census::detail
