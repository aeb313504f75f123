#pragma once

#include <enumerators/puzzles/pawns/rules.hpp>
#include <enumerators/solvers/common/bits.hpp>

#include <algorithm>

namespace census::detail::pawn {

/// A set of a board's lines.
struct Lines {
  static constexpr int kLongestSide = 128;

  Lines operator^(const Lines& other) const {
    return {rows ^ other.rows, cols ^ other.cols, diagonals ^ other.diagonals};
  }
  Lines operator|(const Lines& other) const {
    return {rows | other.rows, cols | other.cols, diagonals | other.diagonals};
  }
  Lines operator-(const Lines& other) const {
    return {rows & ~other.rows, cols & ~other.cols, diagonals & ~other.diagonals};
  }
  bool operator==(const Lines&) const = default;
  [[nodiscard]] bool empty() const { return (rows | cols | diagonals) == 0; }

  WideBits rows = 0;
  WideBits cols = 0;
  unsigned diagonals = 0;
};

/// Whether a search is worth starting: the rows must be able to hold this many pawns, and so must
/// the columns.
bool may_hold(const Rules& rules, int pawns);

/// The placements that a motion leaves unchanged, built from the orbits of squares in a fixed
/// order.
class OrbitSearch {
 public:
  struct State {
    Lines wrong;   ///< The lines that have the wrong parity.
    Lines unused;  ///< The lines that still need their first pawn.
    int left = 0;  ///< Pawns still to place.
    int next = 0;  ///< The first orbit that may be taken.
  };

  struct Orbit {
    Pair square;
    int pawns = 0;
    Lines toggles;
    Lines uses;
  };

  /// Each line in `to_use` must get a pawn. If the diagonals count, row i stands there for rows i
  /// and n - 1 - i and the two columns of these numbers, and one pawn on any of them is enough.
  OrbitSearch(const Rules& rules, std::size_t motion, Lines to_use = {});

  [[nodiscard]] const std::vector<Orbit>& orbits() const { return orbits_; }
  [[nodiscard]] State root(int pawns) const { return {wrong_at_first_, to_use_, pawns}; }

  /// Calls `visit(child, square)` for each orbit before `end` that may come next. A child with no
  /// pawns left obeys the rules.
  void children(const State& s, int end, auto&& visit) const {
    for (int i = s.next; s.left > 0 && i < end && can_reach(s, ahead_[i]); ++i) {
      const Orbit& orbit = orbits_[i];
      const State child{s.wrong ^ orbit.toggles, s.unused - orbit.uses, s.left - orbit.pawns,
                        i + 1};
      if (can_finish(child)) visit(child, orbit.square);
    }
  }

  [[nodiscard]] bool can_finish(const State& s) const {
    if (s.left <= 0) return s.left == 0 && (s.wrong | s.unused).empty();
    const Ahead& ahead = ahead_[s.next];
    if (!can_reach(s, ahead) || s.left < needed(s)) return false;
    // A line that all its squares ahead would leave wrong must keep one of them empty.
    const Lines spoilt = s.wrong ^ ahead.sum;
    return s.left + Lines::kLongestSide <= ahead.pawns ||
           s.left + std::max(size_of(spoilt.rows), size_of(spoilt.cols)) <= ahead.pawns;
  }

 private:
  /// The orbits from some index on, taken together.
  struct Ahead {
    int pawns = 0;
    Lines toggles;
    Lines uses;
    Lines sum;
  };

  static bool can_reach(const State& s, const Ahead& ahead) {
    return ((s.wrong - ahead.toggles) | (s.unused - ahead.uses)).empty();
  }

  /// A lower bound on the pawns to come.
  [[nodiscard]] int needed(const State& s) const {
    const int rows = size_of(s.wrong.rows);
    const int cols = size_of(s.wrong.cols);
    if (diagonals_) return std::max({rows, cols, (rows + cols) / 2 + size_of(s.unused.rows)});
    return std::max(rows + 2 * size_of(s.unused.rows), cols + 2 * size_of(s.unused.cols));
  }

  bool diagonals_;
  Lines wrong_at_first_;
  Lines to_use_;
  std::vector<Orbit> orbits_;
  std::vector<Ahead> ahead_;
};

}  // namespace census::detail::pawn
