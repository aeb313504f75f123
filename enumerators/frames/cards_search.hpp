#pragma once

#include <census/enumerators/bits.hpp>
#include <census/enumerators/frames/border.hpp>
#include <census/search/search.hpp>

#include <array>

namespace census::detail {

/// The search picks the corners, up to symmetry; then each side's cards as a set, short sides
/// first and high cards first; then a motion of the frame; and last the order within each side.
/// The last two stages are free choices, so they are counted and mixed in bulk.
class CardFrames {
 public:
  static constexpr int kMostCards = 64;  // Card c is bit c - 1.

  enum class Stage : std::uint8_t { corners, sets, motion, order };

  struct State {
    std::array<Bits, 4> sides{};  // While ordering, the cards not yet laid.
    Bits free = 0;
    Bits open = 0;  // The free cards below the last one picked for this side.
    std::array<std::uint8_t, 4> corners{};
    Stage stage = Stage::corners;
    std::uint8_t step = 0;  // Corners picked, or sides filled.
    std::uint8_t left = 0;  // Cards that this side lacks,
    int need = 0;           // and their total.
    int sum = 0;
  };

  explicit CardFrames(const Job& job);

  [[nodiscard]] State root() const { return {.free = below(border_.cells())}; }
  [[nodiscard]] bool solved(const State& s) const {
    return s.stage == Stage::order && (s.sides[0] | s.sides[1] | s.sides[2] | s.sides[3]) == 0;
  }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.sum; }

  void children(const State& s, auto&& visit) const {
    switch (s.stage) {
      case Stage::corners: return pick_corner(s, visit);
      case Stage::sets: return pick_card(s, visit);
      case Stage::order: return lay_card(s, visit);
      case Stage::motion:
        for (const Border::Motion& motion : motions_) visit(moved(s, motion));
    }
  }

  void solution(const State& s, Trail trail, Solution& out) const;
  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (s.stage < Stage::motion) return {};
    return s.stage == Stage::motion ? class_size_ : orders(s.sides);
  }
  [[nodiscard]] bool mixable(const State& s) const;
  void mix_below(const State& s, Trail trail, Mixer& mixer) const;

 private:
  /// The first corner is the least, and on a square frame the second is below the fourth.
  void pick_corner(const State& s, auto&& visit) const {
    const int above = s.step == 0 ? 0 : s.corners[s.step == 3 && motions_.size() == 8 ? 1 : 0];
    for (const int bit : members(s.free & ~below(above))) {
      State child = s;
      child.free ^= only(bit);
      child.corners[child.step++] = bit + 1;
      if (child.step < 4 || close_corners(child)) visit(child);
    }
  }

  void pick_card(const State& s, auto&& visit) const {
    const int need = s.need - total_of_lowest(s.open, s.left - 1);
    if (need < 1) return;
    for (Bits open = s.open & below(need); size_of(open) >= s.left;) {
      if (total_of_highest(open, s.left) < s.need) return;
      const int bit = greatest_of(open);
      open ^= only(bit);
      State child = s;
      child.sides[side_order_[s.step]] |= only(bit);
      child.free ^= only(bit);
      child.open = open;
      child.need -= bit + 1;
      if (--child.left > 0 || open_side(child, s.step + 1)) visit(child);
    }
  }

  void lay_card(const State& s, auto&& visit) const {
    for (int side = 0; side < 4; ++side) {
      for (const int bit : members(s.sides[side])) {
        State child = s;
        child.sides[side] ^= only(bit);
        visit(child, Pair{next_cell(side, s.sides[side]), bit + 1});
        if (only_rising_) return;
      }
      if (s.sides[side] != 0) return;
    }
  }

  static int total_of_lowest(Bits cards, int count) {
    int total = 0;
    for (; count > 0; --count, cards &= cards - 1) total += least_of(cards) + 1;
    return total;
  }

  static int total_of_highest(Bits cards, int count) {
    int total = 0;
    for (; count > 0; --count, cards ^= only(greatest_of(cards))) total += greatest_of(cards) + 1;
    return total;
  }

  [[nodiscard]] int next_cell(int side, Bits unlaid) const {
    return border_.corner(side + 1) - size_of(unlaid);
  }

  bool close_corners(State& s) const;
  bool open_side(State& s, int step) const;
  static State moved(const State& s, Border::Motion motion);
  static Count orders(const std::array<Bits, 4>& sides);
  std::uint64_t* arrange(Bits cards, int cell, std::uint64_t sum, std::uint64_t* out) const;

  Border border_;
  std::optional<int> wanted_sum_;
  bool only_rising_;  // The other orders of a side would not pass the sieve.
  std::vector<Border::Motion> motions_;
  std::array<int, 4> side_order_;
  Count class_size_;
  std::vector<std::array<std::uint64_t, kMostCards>> keys_;  // By cell, then card's bit.
};

}  // namespace census::detail
