#pragma once

#include <enumerators/puzzles/chess/position.hpp>

#include <vector>

namespace census::detail::chess {

/// The pawns of a position that stand at home, and so have never moved.
constexpr Bits unmoved_pawns(const Position& position) {
  return position.pawns &
         ((position.men[white] & whole_rank(1)) | (position.men[black] & whole_rank(6)));
}

/// A lower bound on the moves that each side needs to reach a goal: each square of the goal must be
/// filled by a man of its own, and each man too many must be taken.
class Journeys {
 public:
  explicit Journeys(const Position& goal);

  /// kUnsolvable if the goal is out of reach.
  [[nodiscard]] int moves_needed(const Position& position, Colour side) const;

 private:
  using Distances = std::array<std::uint8_t, 64>;

  /// A square of the goal, and how far it is for its own kind of man and for a pawn.
  struct Post {
    Kind kind;
    int square;
    Distances as_itself;
    Distances as_pawn;
  };

  Position goal_;
  Bits walls_;
  std::array<std::vector<Post>, 2> posts_;  // By side, less the walls.
};

}  // namespace census::detail::chess
