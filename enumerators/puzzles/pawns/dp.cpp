// Counts from the layers of the dynamic programme.

#include <enumerators/puzzles/pawns/layers.hpp>

#include <algorithm>

namespace census::detail::pawn {
namespace {

/// The value at x of the polynomial that has these values at 0, 1, 2, ..., by Newton's formula.
Integer extrapolate(std::vector<Integer> values, int x) {
  Integer sum;
  for (int order = 0; !values.empty(); ++order, values.pop_back()) {
    sum += binomial(x, order) * values[0];
    for (std::size_t i = 0; i + 1 < values.size(); ++i) values[i] = values[i + 1] - values[i];
  }
  return sum;
}

Answer count_fixed(const Job& job, std::size_t motion, const Runtime& runtime) {
  const Rules rules(job.params);
  Totals totals(job);
  if (is_impossible(rules)) return totals.answer();
  const Layers layers(rules, static_cast<int>(motion), rules.pawns || !job.by.empty(), runtime);
  // Under the even rule a step may stay empty, so the count is a polynomial in the number of
  // steps. Its degree is the most steps that the pawns can touch.
  int steps = layers.plan().steps;
  if (rules.pawns && !rules.odd) steps = std::min(steps, *rules.pawns / (rules.diagonals ? 1 : 2));

  Layer layer = layers.first();
  std::vector<Integer> by_steps{layers.finished(layer).with(rules.pawns.value_or(0))};
  for (const Position at : layers.positions(steps)) {
    layer = layers.next(layer, at);
    if (at.ends_step) by_steps.push_back(layers.finished(layer).with(rules.pawns.value_or(0)));
  }
  if (rules.pawns) {
    const int all = layers.plan().steps;
    totals.add(steps == all ? by_steps.back() : extrapolate(by_steps, all), *rules.pawns);
  } else {
    const Ways ways = layers.finished(layer);
    for (int pawns = ways.least; pawns <= ways.most(); ++pawns) totals.add(ways.with(pawns), pawns);
  }
  return totals.answer();
}

/// It gives way to `formula`, which has neither diagonals nor classes.
census::Plan plan(const Job& job, double, const Runtime&) {
  const Rules rules(job.params);
  return {rules.diagonals || job.group ? 1.0 + rules.squares() : census::Plan::kHopeless / 2};
}

}  // namespace

Method dp_method() {
  return {.name = "dp",
          .evaluate = [](const Job& job,
                         const Runtime& runtime) { return count_fixed(job, 0, runtime); },
          .sample = sample_by_layers,
          .count_fixed = count_fixed,
          .plan = plan};
}

}  // namespace census::detail::pawn
