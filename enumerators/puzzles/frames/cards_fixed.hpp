#pragma once

#include <enumerators/puzzles/frames/cards_search.hpp>

namespace census::detail {

/// The search for the frames that a motion leaves unchanged, for Burnside's lemma. It only counts.
class FixedFrames : CardFrames {
 public:
  FixedFrames(const Job& job, std::size_t motion) : CardFrames(job), motion_(motions_[motion]) {}

  using CardFrames::root;
  using CardFrames::solved;
  using CardFrames::statistic;

  void children(const State& s, auto&& visit) const {
    CardFrames::children(s, [&](const State& child, Pair = {}) {
      const bool has_new_corners = s.stage != Stage::sets && child.stage != Stage::corners;
      if (!has_new_corners || can_fix_corners(child)) visit(child);
    });
  }

  /// Sides that change places are ordered alike, and one that is reversed is a palindrome.
  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (s.stage != Stage::order) return {};
    Count product = 1;
    Bits seen = 0;
    for (int side = 0; side < 4; ++side) {
      const Bits cards = s.sides[side];
      if (!cards_.have_same_values(cards, s.sides[motion_.side(side)])) return Count(0);
      if ((seen & only(side)) != 0) continue;
      product =
          product * (motion_.side(side) == side ? cards_.palindromes(cards) : cards_.orders(cards));
      for (int next = side; (seen & only(next)) == 0; next = motion_.side(next)) seen |= only(next);
    }
    return product;
  }

 private:
  [[nodiscard]] bool can_fix_corners(const State& s) const {
    for (const int image : members(images_of(s))) {
      if (corner_values(s, motions_[image]) == corner_values(moved(s, motions_[image]), motion_))
        return true;
    }
    return false;
  }

  Border::Motion motion_;
};

}  // namespace census::detail
