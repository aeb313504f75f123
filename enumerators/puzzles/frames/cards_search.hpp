#pragma once

#include <census/search/search.hpp>
#include <enumerators/puzzles/frames/border.hpp>
#include <enumerators/puzzles/frames/cards_sets.hpp>

#include <array>

namespace census::detail {

/// The search picks the corners, up to symmetry; then each side's cards as a set, short sides
/// first and high cards first; then a motion of the frame; and last the order within each side.
/// The last two stages are free choices, so they are counted and mixed in bulk.
class CardFrames {
 public:
  enum class Stage : std::uint8_t { corners, sets, motion, order };

  struct State {
    std::array<Bits, 4> sides{};  // While ordering, the cards not yet laid.
    Bits free = 0;
    Bits open = 0;  // The free cards below the last one picked for this side.
    std::array<std::uint8_t, 4> corners{};
    Stage stage = Stage::corners;
    std::uint8_t images = 0xFF;  // A bit for each motion that gives the corners in a new way.
    std::uint8_t step = 0;       // Corners picked, or sides filled.
    std::uint8_t left = 0;       // Cards that this side lacks,
    int need = 0;                // and their total.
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
        for (const int motion : members(images_of(s))) visit(moved(s, motions_[motion]));
    }
  }

  void solution(const State& s, SearchPath path, Solution& out) const;
  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (s.stage < Stage::motion) return {};
    return frames_below(s);
  }
  [[nodiscard]] bool mixable(const State& s) const;
  void mix_below(const State& s, SearchPath path, DigestAccumulator& accumulator) const;

 protected:
  [[nodiscard]] Bits images_of(const State& s) const { return s.images & below(motions_.size()); }
  /// The values at the corners after a motion.
  [[nodiscard]] std::array<int, 4> corner_values(const State& s, Border::Motion motion) const;
  static State moved(const State& s, Border::Motion motion);
  [[nodiscard]] Count orders(const State& s) const;

  Border border_;
  CardSets cards_;
  std::vector<Border::Motion> motions_;

 private:
  /// The first corner is the least, and on a square frame the second is below the fourth.
  void pick_corner(const State& s, auto&& visit) const {
    const int least = s.step == 0 ? 0 : s.corners[s.step == 3 && motions_.size() == 8 ? 1 : 0];
    for (const int card : members(cards_.distinct(s.free & ~below(least)))) {
      State child = s;
      child.free ^= only(card);
      child.corners[child.step++] = card;
      if (child.step < 4 || close_corners(child)) visit(child);
    }
  }

  void pick_card(const State& s, auto&& visit) const {
    const int most = s.need - cards_.total_of_lowest(s.open, s.left - 1);
    Bits open = s.open & cards_.at_most(most);
    // `reach` is the total of the highest open cards that would fill the side; `rest` is below
    // them.
    Bits rest = open;
    int reach = 0;
    for (int i = 1; i < s.left && rest != 0; ++i) reach += cards_.take_highest(rest);
    for (int previous = most + 1; rest != 0 && (reach += cards_.take_highest(rest)) >= s.need;) {
      const Bits card = only(greatest_of(open));
      const int value = cards_.take_highest(open);
      reach -= value;
      if (std::exchange(previous, value) == value) continue;
      State child = s;
      child.sides[side_order_[s.step]] |= card;
      child.free ^= card;
      child.open = open;
      child.need -= value;
      if (--child.left > 0 || open_side(child, s.step + 1)) visit(child);
    }
  }

  void lay_card(const State& s, auto&& visit) const {
    for (int side = 0; side < 4; ++side) {
      for (const int card : members(cards_.distinct(s.sides[side]))) {
        State child = s;
        child.sides[side] ^= only(card);
        visit(child, Pair{next_cell(side, s.sides[side]), cards_.value(card)});
        if (only_rising_) return;
      }
      if (s.sides[side] != 0) return;
    }
  }

  [[nodiscard]] int next_cell(int side, Bits unlaid) const {
    return border_.corner(side + 1) - size_of(unlaid);
  }
  [[nodiscard]] int need_of(const State& s, int side) const {
    return s.sum - cards_.value(s.corners[side]) - cards_.value(s.corners[(side + 1) % 4]);
  }

  [[nodiscard]] Count frames_below(const State& s) const;
  bool close_corners(State& s) const;
  bool find_images(State& s) const;
  bool open_side(State& s, int step) const;

  std::optional<int> wanted_sum_;
  bool only_rising_;  // The other orders of a side are not least in their classes.
  std::array<int, 4> side_order_;
  int total_;
  Count class_size_;                               // Without repeats.
  std::array<std::array<Bits, 4>, 4> bringing_{};  // The motions that bring a set to a side.
};

}  // namespace census::detail
