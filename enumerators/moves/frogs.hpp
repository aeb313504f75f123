#pragma once

#include <census/layers/shortest.hpp>
#include <enumerators/bits.hpp>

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
    const int blank = blank_of(s);
    for (int from = std::max(blank - 2, 0); from <= std::min(blank + 2, n_); ++from) {
      if (from == blank) continue;
      const int frog = at(s, from);
      State child = s;
      flip(child, from, frog);
      flip(child, blank, frog);
      const bool gains = (frog < at(s, (from + blank) / 2)) == (from < blank);
      if (std::abs(from - blank) == 2) child.back() += (gains ? ~Bits{0} : 1) << kHeightShift;
      visit(child, frog);
    }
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
    }

    std::array<int, kMostFrogs + 1> square_of{};
    std::array<std::array<Bits, kMostFrogs + 1>, 2> bit_on_colour{};
  };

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
  [[nodiscard]] int steps(const State& s, const Homes& homes) const {
    return std::max(steps_to_pass(s, homes), n_ % 2 == 0 ? steps_to_travel(s, homes) : 0);
  }

  /// Colour the squares in turn. Only a step changes a frog's colour, so one whose home has the
  /// other colour must step. Two frogs can pass only on different colours, so of the rest all must
  /// step twice, but for one run of each colour that is already in order.
  [[nodiscard]] int steps_to_pass(const State& s, const Homes& homes) const {
    Bits staying = 0;
    std::array<Bits, 2>
        run_ends{};  // The lowest home on which a run in order of each length can end.
#pragma GCC unroll 14
    for (int square = 0; square <= kMostFrogs; ++square) {
      const Bits home = homes.bit_on_colour[square % 2][at(s, square)];
      const Bits higher = run_ends[square % 2] & -home;
      run_ends[square % 2] ^= (higher & -higher) | home;
      staying |= home;
    }
    return n_ + size_of(staying) - 2 * size_of(run_ends[0] | run_ends[1]);
  }

  /// Ranks j and j + 1 can swap only while the blank's square has the parity of j, and only a step
  /// changes that parity. So a frog needs a step between any two gains of rank.
  [[nodiscard]] int steps_to_travel(const State& s, const Homes& homes) const {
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

}  // namespace census::detail
