// Dudeney 378: chains of dominoes whose totals rise, or fall, by a constant difference.

#include <enumerators/puzzles/dominoes/progression.hpp>

#include <enumerators/puzzles/dominoes/tiles.hpp>

namespace census::detail {
namespace {

constexpr int kMostPips = 1'000'000'000;

void resolve(Params& params, const Record&) {
  if (params.has("falling") && !params.flag("falling") &&
      params.optional_number("difference").value_or(0) < 0)
    throw UsageError(
        "a negative <<difference>> falls, so it cannot go with <<falling>> set to false");
}

/// With v values, and p and q rises of the pips at even and odd places, the difference d has
/// (v - pd)(v - qd) chains. The sums of d and of its square give their total.
Answer formula(const Job& job, const Runtime& runtime) {
  require_room_for_parts(job, runtime);
  const ProgressionRules rules(job.params);
  const Integer v = rules.max + 1;
  const long p = rules.length / 2;
  const long q = (rules.length - 1) / 2;
  const auto up_to = [&](long d) -> Integer {
    const Integer sum = Integer(d) * (d + 1) / 2;
    return d * v * v - (p + q) * v * sum + p * q * (sum * (2 * d + 1) / 3);
  };
  const long least = std::max(rules.rise.value_or(0), p == 0 ? 0 : 1);
  const long most = std::min<long>(rules.rise.value_or(kMostPips), p == 0 ? 0 : rules.max / p);
  const long at_once = job.by.empty() ? most - least + 1 : 1;
  Totals counts(job);
  Pacer pacer(runtime);
  for (long d = least; d <= most; d += at_once, pacer.step(64))
    counts.add(up_to(d + at_once - 1) - up_to(d - 1), rules.difference(d));
  return counts.answer();
}

bool is_progression(const Params& params, const Solution& solution) {
  const ProgressionRules rules(params);
  const std::vector<std::int64_t> v = numbers_of(solution);
  if (!is_chain(v, rules.max, rules.length)) return false;
  const auto rise = [&](std::size_t i) {
    return rules.difference((v[i - 1] + v[i]) - (v[i - 2] + v[i - 1]));
  };
  for (std::size_t i = 2; i < v.size(); ++i) {
    if (rise(i) < 1 || rise(i) != rise(2)) return false;
  }
  return !rules.rise || *rules.rise == (v.size() > 2 ? rise(2) : 0);
}

}  // namespace

void require_room_for_parts(const Job& job, const Runtime& runtime) {
  constexpr double kBytesPerPart = 400;
  const ProgressionRules rules(job.params);
  if (job.by.empty() || rules.rise || rules.length == 1) return;
  runtime.require_memory(kBytesPerPart * rules.max / (rules.length / 2),
                         message("<<by difference>>"));
}

Family domino_progression() {
  return {
      .name = "domino-progression",
      .summary = "chains of dominoes whose totals rise by a constant difference (Dudeney 378)",
      .parameters = {max_pips(kMostPips),
                     Parameter::integer("length", 6, 1, 100'000, "tiles in a chain"),
                     Parameter::integer_or_any("difference", {}, -kMostPips, kMostPips,
                                               "the rise from tile to tile; a fall if negative"),
                     {.name = "falling",
                      .help = "the totals fall instead",
                      .kind = Parameter::Kind::flag}},
      .resolve = resolve,
      .methods = {revised(stepwise_progression_search(), progression_search()),
                  stepwise_progression_dp(),
                  {.name = "formula", .evaluate = formula},
                  progression_tiles()},
      .statistics = {"difference"},
      .draw = draw_chain,
      .is_valid = is_progression,
      .words = {.quantities = {"openings", "unused"}},
      .help = {.examples = {"count domino-progression --max 9 --by difference",
                            "list domino-progression",
                            "table domino-progression --max 3..12 --length 3..6 --format csv",
                            "solve domino-progression --falling --difference 2"}},
  };
}

}  // namespace census::detail
