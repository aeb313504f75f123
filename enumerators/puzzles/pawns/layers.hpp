#pragma once

#include <enumerators/puzzles/pawns/stages.hpp>

#include <census/base/count.hpp>

#include <map>

// The layers of the dynamic programme, and the moves from one to the next.
namespace census::detail::pawn {

/// All that matters of a partly filled board, but for its number of pawns.
struct Profile {
  std::array<int, 2> wrong{};  ///< By axis: the old lines that have the wrong parity.
  Parities parities = 0;

  auto operator<=>(const Profile&) const = default;
};

/// Numbers of placements, by their pawns from `least` up.
struct Ways {
  [[nodiscard]] int most() const { return least + static_cast<int>(counts.size()) - 1; }
  [[nodiscard]] Integer with(int pawns) const {
    return pawns < least || pawns > most() ? 0 : counts[pawns - least];
  }

  int least = 0;
  std::vector<Integer> counts;
};

using Layer = std::map<Profile, Ways>;

/// One stage of one step.
struct Position {
  const Stage* stage;
  int steps_done;
  bool ends_step;
};

/// Takes orbits on `on_wrong` lines of the wrong parity, and on `on_right` others.
struct Move {
  const Layer::value_type* from;
  int on_wrong;
  int on_right;
};

/// For each profile, the moves that lead to it.
using Moves = std::map<Profile, std::vector<Move>>;

class Layers {
 public:
  /// Unless it `counts_pawns`, every placement is taken to have none.
  Layers(const Rules& rules, int motion, bool counts_pawns, const Runtime& runtime);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// The stages of the first `steps` steps.
  [[nodiscard]] std::vector<Position> positions(int steps) const;
  /// The layer before the first step.
  [[nodiscard]] Layer first() const;
  [[nodiscard]] Layer next(const Layer& layer, Position at) const;
  /// The profile of a board that obeys the rules.
  [[nodiscard]] Profile goal() const { return {.parities = wanted_ & plan_.lasting_lines}; }
  [[nodiscard]] Ways finished(const Layer& layer) const;

  [[nodiscard]] Moves moves(const Layer& layer, Position at) const;
  /// The pawns that a move adds, and in how many ways.
  [[nodiscard]] int pawns_of(const Move& move, Position at) const;
  [[nodiscard]] Count ways_of(const Move& move, Position at) const;
  /// An upper estimate of the memory of one number in a layer.
  [[nodiscard]] double bytes_per_count() const;

 private:
  [[nodiscard]] Profile after(const Move& move, Position at) const;
  /// The most pawns that a board with this profile may hold and still be completed.
  [[nodiscard]] int room(const Profile& profile, Position at) const;

  Plan plan_;
  Parities wanted_;
  bool counts_pawns_;
  const Runtime& runtime_;
};

/// Whether the pawns are too many or too few, or their number has the wrong parity.
bool is_impossible(const Rules& rules);

void sample_by_layers(const Job& job, const Runtime& runtime, Sampling& sampling);

}  // namespace census::detail::pawn
