// Counts the placements that a motion leaves unchanged, by search. Under the even rule, empty lines
// can be removed in bands: singly, or in opposite pairs where the symmetry requires it. So only
// patterns with no empty band are searched, and each counts once for every choice of its bands.

#include <enumerators/puzzles/pawns/orbits.hpp>

#include <census/base/error.hpp>

namespace census::detail::pawn {
namespace {

/// A board to search, and how many times each of its placements counts.
struct Pattern {
  Rules rules;
  Lines to_use;
  Integer spreads = 1;
};

/// The rows or the columns, in bands of `width` lines. A middle line belongs to no pair.
struct Bands {
  [[nodiscard]] int all() const { return side / width; }
  [[nodiscard]] int lines(int bands) const { return bands * width + side % width; }
  [[nodiscard]] WideBits lines_in(int bands) const {
    const WideBits middle = side % width == 1 ? only<WideBits>(bands) : 0;
    return below<WideBits>(lines(bands)) & ~middle;
  }

  int side;
  int width;
};

/// Nothing if some pattern is too large to search.
std::optional<std::vector<Pattern>> patterns_of(const Rules& rules, std::size_t motion) {
  if (rules.odd || !rules.pawns) return {{{rules}}};
  const bool is_square = rules.diagonals || motion >= kTransposes;
  const bool pairs_all = rules.diagonals || motion > kTransposes;
  const Bands rows{rules.rows, pairs_all || (motion & kFlipsRows) != 0 ? 2 : 1};
  const Bands cols{rules.cols, pairs_all || (motion & kFlipsCols) != 0 ? 2 : 1};
  const auto most = [&](const Bands& bands) {
    return std::min(bands.all(), rules.diagonals ? *rules.pawns : *rules.pawns / 2 / bands.width);
  };
  if (std::max(rows.lines(most(rows)), cols.lines(most(cols))) > Lines::kLongestSide) return {};

  std::vector<Pattern> patterns;
  for (int r = 0; r <= most(rows); ++r) {
    for (int c = is_square ? r : 0; c <= (is_square ? r : most(cols)); ++c) {
      Pattern& pattern = patterns.emplace_back(Pattern{
          rules,
          rules.diagonals ? Lines{below<WideBits>(r)} : Lines{rows.lines_in(r), cols.lines_in(c)},
          binomial(rows.all(), r) * (is_square ? 1 : binomial(cols.all(), c))});
      pattern.rules.rows = rows.lines(r);
      pattern.rules.cols = cols.lines(c);
    }
  }
  return patterns;
}

std::uint64_t count_below(const OrbitSearch& search, const OrbitSearch::State& state,
                          Pacer& pacer) {
  pacer.step(8);
  std::uint64_t count = state.left == 0;
  search.children(state, std::ssize(search.orbits()), [&](const OrbitSearch::State& child, Pair) {
    count += count_below(search, child, pacer);
  });
  return count;
}

/// For a long board that is too full for patterns: compares every placement with its image.
Answer by_comparison(const Job& job, std::size_t motion, const Runtime& runtime) {
  Totals totals(job);
  const Job plain(*job.family, job.params, {.goal = Question::Goal::list});
  for_each_solution(plain, runtime, Listing::kUnlimited, [&](const Solution& solution) {
    const auto keeps = [&](Pair square) {
      return std::binary_search(solution.begin(), solution.end(),
                                job.group->motions[motion](square));
    };
    if (std::all_of(solution.begin(), solution.end(), keeps)) totals.add(1, std::ssize(solution));
  });
  return totals.answer();
}

}  // namespace

Answer search_fixed(const Job& job, std::size_t motion, const Runtime& runtime) {
  const Rules rules(job.params);
  // The two reflections in diagonals fix equally many placements.
  if (motion == (kTransposes | kFlipsRows | kFlipsCols)) motion = kTransposes;
  const std::optional<std::vector<Pattern>> patterns = patterns_of(rules, motion);
  if (!patterns) return by_comparison(job, motion, runtime);

  std::vector<std::pair<const Pattern*, int>> tasks;
  for (const Pattern& pattern : *patterns) {
    for (int k = rules.pawns.value_or(0); k <= rules.pawns.value_or(rules.squares()); ++k) {
      if (may_hold(pattern.rules, k)) tasks.emplace_back(&pattern, k);
    }
  }
  std::vector<std::uint64_t> counts(tasks.size());
  runtime.parallel_for(tasks.size(), [&](std::uint64_t i) {
    const auto [pattern, pawns] = tasks[i];
    const OrbitSearch search(pattern->rules, motion, pattern->to_use);
    Pacer pacer(runtime);
    if (search.can_finish(search.root(pawns)))
      counts[i] = count_below(search, search.root(pawns), pacer);
    pacer.settle();
  });
  Totals totals(job);
  for (std::size_t i = 0; i < tasks.size(); ++i)
    totals.add(tasks[i].first->spreads * counts[i], tasks[i].second);
  return totals.answer();
}

}  // namespace census::detail::pawn
