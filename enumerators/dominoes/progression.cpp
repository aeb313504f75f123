// Dudeney 378: chains of dominoes whose totals rise by a constant difference.

#include <census/enumerators/dominoes/tiles.hpp>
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
      : max_(params.number("max")), length_(params.number("length")) {}

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const { return s.placed > length_; }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.difference; }

  void children(const State& s, auto&& visit) const {
    if (solved(s)) return;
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
};

}  // namespace

Family domino_progression() {
  return {
      .name = "domino-progression",
      .summary = "chains of dominoes whose totals rise by a constant difference (Dudeney 378)",
      .parameters = {max_pips(10'000),
                     Parameter::integer("length", 6, 1, 100'000, "tiles in a chain")},
      .methods = {search<Progressions>()},
      .statistics = {"difference"},
      .draw = draw_chain,
      .examples = {"count domino-progression --max 9 --by difference", "list domino-progression",
                   "table domino-progression --max 3..12 --length 3..6 --format csv"},
  };
}

}  // namespace census::detail
