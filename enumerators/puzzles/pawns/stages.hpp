#pragma once

#include <enumerators/puzzles/pawns/rules.hpp>

#include <array>

// The order in which the dynamic programme fills a board.
//
// A step adds a row to all the columns. Where the diagonals count, or the motion turns rows into
// columns, a step adds two opposite rows and two opposite columns instead. Either way the old lines
// are interchangeable, so it is enough to know how many of them have the wrong parity. Every step
// is the same, and is described on a model board of 5 x 5: its lines 0 and 4 are the new ones, 1
// and 3 stand for any old ones, and 2 is the middle.
namespace census::detail::pawn {

inline constexpr int kModelSide = 5;
inline constexpr int kModelMiddle = 2;

/// Parities of the model's lines, a bit each: its rows, its columns, then its two diagonals.
using Parities = unsigned;
inline constexpr Parities kModelRows = 0b11111;

/// A choice among interchangeable orbits of squares: one for each old line, or a single one.
struct Stage {
  enum Axis { rows, cols, single };

  Pair square;       ///< On the model board.
  Axis old_lines;    ///< Which the orbits lie on.
  int pawns;         ///< In one orbit.
  bool toggles_old;  ///< Whether an orbit changes the parity of its old line.
  Parities toggles;  ///< Of the new and middle lines and the diagonals.
};

/// The stages for the placements that a motion leaves unchanged. Of the lines that the motion
/// exchanges, only one is followed.
struct Plan {
  Plan(const Rules& board, int motion);

  /// How many orbits a stage chooses from, after this many steps.
  [[nodiscard]] int choices(const Stage& stage, int steps_done) const;

  Rules rules;
  bool turned = false;        ///< Whether rows and columns are exchanged, to have fewer columns.
  bool grows_both_ways;       ///< Whether a step adds columns too.
  bool merges_axes;           ///< Whether rows are followed as the columns that they turn into.
  std::array<int, 2> copies;  ///< By axis: the lines that one followed line stands for.
  int steps;
  int first_cols = 0;          ///< Followed columns that are there before the first step.
  std::vector<Stage> opening;  ///< The middle row or square.
  std::vector<Stage> step;
  Parities new_lines = 0;
  Parities lasting_lines = 0;  ///< The middle lines and the diagonals.
};

}  // namespace census::detail::pawn
