#include <enumerators/puzzles/pawns/orbits.hpp>

namespace census::detail::pawn {

bool may_hold(const Rules& rules, int pawns) {
  if (rules.odd && rules.diagonals && pawns == 0) return false;
  const auto lines_can = [&](int lines, int length) {
    const int least = rules.odd ? lines : 0;
    const int most = lines * (length - (length + rules.odd) % 2);
    return least <= pawns && pawns <= most && (pawns - least) % 2 == 0;
  };
  return lines_can(rules.rows, rules.cols) && lines_can(rules.cols, rules.rows);
}

OrbitSearch::OrbitSearch(const Rules& rules, std::size_t motion, Lines to_use)
    : diagonals_(rules.diagonals), to_use_(to_use) {
  if (rules.odd) {
    wrong_at_first_ = {below<WideBits>(rules.rows), below<WideBits>(rules.cols),
                       diagonals_ ? 3U : 0};
  }
  const auto lines_through = [&](int row, int col) {
    const unsigned diagonals = (row == col ? 1 : 0) | (row + col == rules.rows - 1 ? 2 : 0);
    return Lines{only<WideBits>(row), only<WideBits>(col), diagonals_ ? diagonals : 0};
  };
  const auto ring = [&](int line) { return only<WideBits>(std::min(line, rules.rows - 1 - line)); };

  const Group::Motion move = board_symmetries(rules.rows, rules.cols).motions[motion];
  std::vector<bool> taken(rules.squares());
  // The diagonals come first, so that a wrong one is seen at once and not in the last row.
  for (const bool is_diagonal : {true, false}) {
    for (int index = 0; index < rules.squares(); ++index) {
      Orbit orbit{.square = {index / rules.cols, index % rules.cols}};
      if (is_diagonal && lines_through(orbit.square.first, orbit.square.second).diagonals == 0)
        continue;
      for (Pair at = orbit.square; !taken[at.first * rules.cols + at.second]; at = move(at)) {
        taken[at.first * rules.cols + at.second] = true;
        const Lines lines = lines_through(at.first, at.second);
        ++orbit.pawns;
        orbit.toggles = orbit.toggles ^ lines;
        orbit.uses = orbit.uses | (diagonals_ ? Lines{ring(at.first) | ring(at.second)} : lines);
      }
      if (orbit.pawns > 0) orbits_.push_back(orbit);
    }
  }
  ahead_.resize(orbits_.size() + 1);
  for (std::size_t i = orbits_.size(); i-- > 0;) {
    const Orbit& orbit = orbits_[i];
    const Ahead& rest = ahead_[i + 1];
    ahead_[i] = {rest.pawns + orbit.pawns, rest.toggles | orbit.toggles, rest.uses | orbit.uses,
                 rest.sum ^ orbit.toggles};
  }
}

}  // namespace census::detail::pawn
