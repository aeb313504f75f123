#pragma once

#include <census/runtime/runtime.hpp>
#include <enumerators/puzzles/chess/position.hpp>

#include <vector>

namespace census::detail::chess {

/// A lower bound for a goal in which no pawn has moved. Only knights then get out, and the game
/// falls into two raids: one side's knights against the men on the other's first rank. No move
/// belongs to both, so their lengths add up. Each is solved exactly, backwards from the goal, with
/// checks ignored and with knights free to vanish, as the other raid's knights may take them.
class Raids {
 public:
  static bool suits(const Position& goal);

  Raids(const Position& goal, const Runtime& runtime);

  /// kUnsolvable if the goal is out of reach. No pawn of `position` may have moved.
  [[nodiscard]] int plies_needed(const Position& position) const;

 private:
  struct Raid;

  /// The fewest moves from each state of one raid.
  class Table {
   public:
    /// With `last_is_taken`, the last knight must be taken by a man of the rank.
    void solve(const Raid& goal, bool last_is_taken, const Runtime& runtime);
    [[nodiscard]] int at(const Raid& raid) const;

   private:
    std::vector<std::vector<std::uint8_t>> moves_;  // By the rank's men, then by the knights.
  };

  bool ends_without_knights_;
  std::array<Table, 4> tables_;  // By the raiders' side, and then again with `last_is_taken`.
};

}  // namespace census::detail::chess
