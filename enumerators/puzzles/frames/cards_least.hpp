#pragma once

#include <enumerators/puzzles/frames/cards_search.hpp>

namespace census::detail {

/// The search for the least frame of each class. Once the sides have their sets, a frame is
/// compared with its images cell by cell. The cells that decide are laid first, and the orders of
/// the rest are again free choices.
class LeastFrames : CardFrames {
 public:
  struct State {
    CardFrames::State frame;
    /// While ordering, the card on each cell. The empty cells of a side are adjacent.
    std::array<std::uint8_t, CardValues::kMostCards> cards{};
    Bits empty = 0;
    std::uint8_t rivals = 0;   // A bit for each motion whose image may yet be less.
    std::uint8_t decides = 0;  // An empty cell on which one of those comparisons waits.
    Canonical least = Canonical::some;
  };

  explicit LeastFrames(const Job& job);

  [[nodiscard]] State root() const { return {CardFrames::root()}; }
  [[nodiscard]] bool solved(const State& s) const { return CardFrames::solved(s.frame); }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.frame.sum; }
  [[nodiscard]] Canonical canonical_below(const State& s, SearchPath) const { return s.least; }

  void children(const State& s, auto&& visit) const {
    if (s.frame.stage == Stage::order) return lay_card(s, visit);
    CardFrames::children(s.frame, [&](const CardFrames::State& frame, Pair = {}) {
      if (frame.stage != Stage::order) {
        visit(State{frame});
      } else if (cards_.value(frame.corners[0]) == cards_.value(s.frame.corners[0])) {
        visit(laid_out(frame));  // The least frame starts with a least corner.
      }
    });
  }

  void solution(const State& s, SearchPath, Solution& out) const;
  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    return s.least == Canonical::all ? std::optional(orders(s.frame)) : std::nullopt;
  }
  [[nodiscard]] bool mixable(const State& s) const { return CardFrames::mixable(s.frame); }
  void mix_below(const State& s, SearchPath, DigestAccumulator& accumulator) const;

 private:
  void lay_card(const State& s, auto&& visit) const {
    if (s.empty == 0) return;
    const int cell = s.rivals == 0 || in_cell_order_ ? least_of(s.empty) : s.decides;
    for (const int card : members(cards_.distinct(s.frame.sides[border_.side_of(cell)]))) {
      State child = s;
      place(child, cell, card);
      if (child.rivals != 0) compare(child);
      visit(child);
    }
  }

  void place(State& s, int cell, int card) const {
    s.frame.sides[border_.side_of(cell)] ^= only(card);
    s.cards[cell] = card;
    s.empty ^= only(cell);
  }

  [[nodiscard]] State laid_out(const CardFrames::State& frame) const;
  [[nodiscard]] std::pair<int, int> bounds(const State& s, int cell) const;
  void compare(State& s) const;

  bool sorts_sides_;
  bool in_cell_order_;
  std::vector<std::vector<int>> sources_;  // By motion, then cell.
};

}  // namespace census::detail
