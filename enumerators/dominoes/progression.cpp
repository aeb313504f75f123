// Dudeney 378: chains of dominoes whose totals rise by a constant difference.

#include <census/enumerators/dominoes/tiles.hpp>
#include <census/layers/dp.hpp>
#include <census/search/search.hpp>

namespace census::detail {
namespace {

/// The first three values are free, and set the difference; each later tile is forced.
/// Totals that rise cannot repeat a tile.
class Progressions {
 public:
  struct State {
    int placed = 0;
    int previous = 0;
    int last = 0;
    int difference = 0;
  };

  explicit Progressions(const Params& params)
      : max_(params.number("max")),
        length_(params.number("length")),
        wanted_(params.optional_number("difference")) {}

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const {
    return s.placed > length_ && s.difference == wanted_.value_or(s.difference);
  }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.difference; }

  void children(const State& s, auto&& visit) const {
    if (s.placed > length_ || (s.placed == 3 && s.difference != wanted_.value_or(s.difference)))
      return;
    const int least = s.placed < 2 ? 0 : s.previous + std::max(s.difference, 1);
    const int most = s.placed <= 2 ? max_ : std::min(least, max_);
    for (int pips = least; pips <= most; ++pips) {
      const State child{s.placed + 1, s.last, pips, s.placed < 2 ? 0 : pips - s.previous};
      if (overshoots(child)) break;
      visit(child, pips);
    }
  }

 private:
  /// Every second value from the last one on rises by the difference.
  [[nodiscard]] bool overshoots(const State& s) const {
    return s.last + (length_ + 1 - s.placed) / 2 * std::max(s.difference, 1) > max_;
  }

  int max_;
  int length_;
  std::optional<int> wanted_;
};

/// The values at even places rise by the difference, and so do those at odd places.
Answer formula(const Job& job, const Runtime&) {
  const long values = job.params.number("max") + 1;
  const long length = job.params.number("length");
  const auto starts = [&](long rise) { return std::max(0L, values - rise); };
  Totals counts(job);
  for (long d = length == 1 ? 0 : 1; d < (length == 1 ? 1 : values); ++d) {
    if (d != job.params.optional_number("difference").value_or(d)) continue;
    counts.add(starts(length / 2 * d) * starts((length - 1) / 2 * d), d);
  }
  return counts.answer();
}

bool obeys(const Params& params, const Solution& solution) {
  const std::vector<std::int64_t> v = numbers_of(solution);
  if (!is_chain(v, params.number("max"), params.number("length"))) return false;
  const auto rise = [&](std::size_t i) { return (v[i - 1] + v[i]) - (v[i - 2] + v[i - 1]); };
  for (std::size_t i = 2; i < v.size(); ++i) {
    if (rise(i) < 1 || rise(i) != rise(2)) return false;
  }
  const std::int64_t difference = v.size() > 2 ? rise(2) : 0;
  return difference == params.optional_number("difference").value_or(difference);
}

/// The tiles that open some chain, or those that are in none.
Answer tiles_found(const Job& job, const Runtime& runtime) {
  const int max = job.params.number("max");
  const bool openings = job.quantity == "openings";
  runtime.require_memory(200.0 * tiles_in_set(max), "the list of tiles");
  std::vector<bool> found(tiles_in_set(max));
  const Job listing(*job.family, job.params, {.goal = Question::Goal::list});
  for_each_solution(listing, runtime, Listing::kUnlimited, [&](const Solution& chain) {
    for (std::size_t i = 1; i < (openings ? 2 : chain.size()); ++i)
      found[tile(chain[i - 1].second, chain[i].second)] = true;
  });
  Value::List tiles;
  for (int a = 0; a <= max; ++a) {
    for (int b = a; b <= max; ++b) {
      if (found[tile(a, b)] == openings) tiles.emplace_back(fmt::format("{}-{}", a, b));
    }
  }
  return {{{job.quantity, tiles}}};
}

}  // namespace

Family domino_progression() {
  return {
      .name = "domino-progression",
      .summary = "chains of dominoes whose totals rise by a constant difference (Dudeney 378)",
      .parameters = {max_pips(10'000),
                     Parameter::integer("length", 6, 1, 100'000, "tiles in a chain"),
                     Parameter::integer_or_any("difference", {}, 0, 10'000,
                                               "the rise from tile to tile")},
      .methods = {search<Progressions>(),
                  dp<Progressions>(),
                  {.name = "formula", .evaluate = formula},
                  {.name = "listing",
                   .quantities = {"openings", "unused"},
                   .evaluate = tiles_found,
                   .derived_from = "search"}},
      .statistics = {"difference"},
      .obeys = obeys,
      .draw = draw_chain,
      .examples = {"count domino-progression --max 9 --by difference", "list domino-progression",
                   "table domino-progression --max 3..12 --length 3..6 --format csv"},
      .verbal_quantities = {"openings", "unused"},
  };
}

}  // namespace census::detail
