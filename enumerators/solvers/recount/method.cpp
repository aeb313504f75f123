#include <enumerators/solvers/recount/method.hpp>

#include <census/layers/forecast.hpp>
#include <enumerators/solvers/recount/parts.hpp>

#include <cmath>

namespace census::detail::recount {
namespace {

/// Nothing where the layers are likely to be quicker.
std::optional<Answer> count_by_parts(Rules rules, const LayeredProblem& layers, const Job& job,
                                     const Runtime& runtime) {
  constexpr double kNarrowLayers = 24;
  constexpr double kTimePerStep = 300;
  constexpr double kShortTime = 3e8;
  constexpr double kLongestTrial = 3e9;
  constexpr std::uint64_t kWorkOfForecast = 20'000'000;
  const std::vector<double> bounds = layers.layer_bounds();
  if (bounds.empty() || log_total(bounds) < kNarrowLayers) return {};
  const bool is_boolean = std::ranges::all_of(
      rules.variables, [](const Rules::Variable& each) { return each.is_possible.size() <= 2; });
  try {
    const Parts parts(std::move(rules), runtime);
    if (parts.cost() + 3 > log_total(bounds) || (!parts.follows_tree && !is_boolean)) return {};
    const double rival = parts.follows_tree ? kTimePerStep * std::exp2(parts.cost()) : 100 * kLongestTrial;
    const double time = planned_time(layers, false, rival, runtime.with_budget(kWorkOfForecast));
    // Without a tree nothing foretells the work, so the parts get a tenth of the layers' time.
    if (!parts.follows_tree) return parts.count(job, std::min(time, rival) / 20, runtime);
    // The forecast of the layers may be far too low.
    if (time >= rival || rival < kShortTime) return parts.count(job, Plan::kHopeless, runtime);
  } catch (const CannotRecount&) {
  } catch (const ResourceError&) {
  }
  return {};
}

}  // namespace

Answer count(Problem problem, const Job& job, const Runtime& runtime) {
  try {
    if (!problem.layers) problem.layers = layers_of(problem.rules.value(), runtime);
  } catch (const CannotRecount&) {
    return Parts(std::move(problem.rules.value()), runtime).count(job, Plan::kHopeless, runtime).value();
  }
  const std::optional<Answer> answer =
      problem.rules ? count_by_parts(std::move(*problem.rules), *problem.layers, job, runtime) : std::nullopt;
  return answer ? *answer : MergedLayers(*problem.layers, runtime).count(job);
}

Method method(const Statement& state) {
  const auto count_fixed = [state](const Job& job, std::size_t motion, const Runtime& runtime) {
    return count(state(job, motion, runtime), job, runtime);
  };
  const auto layers = [state](const Job& job, const Runtime& runtime) {
    const Problem problem = state(job, 0, runtime);
    return problem.layers ? problem.layers : layers_of(problem.rules.value(), runtime);
  };
  return {.name = "recount",
          .evaluate = [count_fixed](const Job& job, const Runtime& runtime) { return count_fixed(job, 0, runtime); },
          .count_fixed = count_fixed,
          .takes_every_motion = true,
          .kind = dp_method(layers).kind};
}

}  // namespace census::detail::recount
