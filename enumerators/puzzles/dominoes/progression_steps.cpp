// Progressions laid a tile at a time. This is slow, and uses nothing but the rules.

#include <census/layers/dp.hpp>
#include <census/search/search.hpp>
#include <enumerators/puzzles/dominoes/progression.hpp>

namespace census::detail {
namespace {

/// The first three values are free, and set the difference; each later tile is forced.
/// Totals that rise cannot repeat a tile.
class Steps {
 public:
  struct State {
    int placed = 0;
    int previous = 0;
    int last = 0;
    int rise = 0;
  };

  explicit Steps(const Params& params) : rules_(params) {}

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const {
    return s.placed > rules_.length && is_wanted(s);
  }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return rules_.difference(s.rise); }

  void children(const State& s, auto&& visit) const {
    if (s.placed > rules_.length || (s.placed == 3 && !is_wanted(s))) return;
    const int least = s.placed < 2 ? 0 : s.previous + std::max(s.rise, 1);
    const int most = s.placed <= 2 ? rules_.max : std::min(least, rules_.max);
    for (int pips = least; pips <= most; ++pips) {
      const State child{s.placed + 1, s.last, pips, s.placed < 2 ? 0 : pips - s.previous};
      if (overshoots(child)) break;
      visit(child, rules_.pips(pips));
    }
  }

 private:
  [[nodiscard]] bool is_wanted(const State& s) const {
    return s.rise == rules_.rise.value_or(s.rise);
  }

  /// Every second value from the last one on rises by the difference.
  [[nodiscard]] bool overshoots(const State& s) const {
    return s.last + (rules_.length + 1L - s.placed) / 2 * std::max(s.rise, 1) > rules_.max;
  }

  ProgressionRules rules_;
};

/// No two chains merge, so a layer holds a state for each chain of any difference. Knowing that
/// spares filling the memory, or using up a budget, only to give up.
void refuse_if_too_large(const Job& job, const Runtime& runtime) {
  Params any_difference = job.params;
  any_difference.set("difference", {});
  const Answer chains = evaluate(Job(*job.family, any_difference, {.method = "formula"}), runtime);
  const double states = chains.quantities.at("count").as<Integer>().get_d();
  // Chains of an unwanted difference end in the first such layer.
  const int layers =
      job.params.has("difference") ? 1 : std::max(job.params.number("length") - 1, 1);
  const std::optional<double> budget = runtime.budget();
  if (budget && states * layers > *budget) throw OverBudget();
  runtime.require_memory(states * sizeof(Steps::State), message("a layer of <<method dp>>"));
}

}  // namespace

Method stepwise_progression_search() { return search<Steps>(); }

Method stepwise_progression_dp() {
  Method method = dp<Steps>();
  method.evaluate = [count = method.evaluate](const Job& job, const Runtime& runtime) {
    refuse_if_too_large(job, runtime);
    return count(job, runtime);
  };
  method.checks_sample = true;
  return method;
}

}  // namespace census::detail
