#include <enumerators/solvers/model/dp/layers.hpp>

#include <enumerators/solvers/model/tuning.hpp>

#include <cmath>

namespace census::detail::csp {
namespace {

/// The estimator of Haas and Stokes (1998) for the distinct members of a population, from those of
/// a sample that is this share of it.
double distinct_members(double share, double sampled, double distinct, double seen_once) {
  return distinct / std::max(std::fma(share - 1, seen_once / sampled, 1), share);
}

double time_from_sample(const std::shared_ptr<const LayerPlan>& plan, double rival, double budget,
                        const Runtime& runtime) {
  const std::unique_ptr<LayeredProblem> problem = layers_of(plan);
  const std::size_t layers = plan->layer_starts.size() - 1;
  const auto most_children = static_cast<std::size_t>(
      std::max(budget / tuning::kTimePerSampledChild / static_cast<double>(layers + 1), 64.0));
  Words sample = problem->root();
  const std::size_t words = sample.size();
  double states = 1;
  double time = 0;
  for (std::size_t depth = 0; depth < layers && time < rival; ++depth) {
    const std::uint32_t first_step = plan->layer_starts[depth];
    const auto values = static_cast<double>(plan->steps[first_step].values.size());
    if (values > 1 << 16) return rival;
    Edges edges;
    std::size_t parents = 0;
    for (; parents * words < sample.size() && edges.list.size() < most_children; ++parents)
      problem->list_edges(depth, &sample[parents * words], edges);
    const auto children = static_cast<double>(edges.list.size());
    runtime.charge(children + static_cast<double>(parents) * values);
    const double share = std::min(static_cast<double>(parents) / states, 1.0);
    const auto steps = static_cast<double>((plan->layer_starts[depth + 1] - first_step) * words);
    time += tuning::kTimePerLayer +
            std::fma(children / share, std::fma(tuning::kTimePerStep, steps, tuning::kTimePerChild),
                     states * values);
    // A sample that dies out says nothing of the rest of its layer.
    if (edges.list.empty()) return share == 1 ? time : rival;

    // The order of the hashes is as good as a random one.
    std::vector<std::pair<Word, std::size_t>> hashes;
    hashes.reserve(edges.list.size());
    for (std::size_t i = 0; i < edges.list.size(); ++i)
      hashes.emplace_back(mix(hash_of(edges.child(i), words) + depth), i);
    std::ranges::sort(hashes);
    sample.clear();
    double distinct = 0;
    double seen_once = 0;
    for (std::size_t i = 0, end = 0; i < hashes.size(); i = end) {
      while (end < hashes.size() && hashes[end].first == hashes[i].first) ++end;
      ++distinct;
      seen_once += end == i + 1 ? 1 : 0;
      std::copy_n(edges.child(hashes[i].second), words, std::back_inserter(sample));
    }
    const int bound = static_cast<int>(std::min(plan->layer_bounds[depth + 1] + 0.999, 1000.0));
    states = std::min(distinct_members(share, children, distinct, seen_once), std::ldexp(1, bound));
  }
  return time;
}

}  // namespace

double estimated_time(const std::shared_ptr<const LayerPlan>& plan, double rival,
                      const Runtime& runtime) {
  for (double budget = tuning::kFirstSampleTime;;) {
    const double time = time_from_sample(plan, rival, budget, runtime);
    const double affordable =
        std::min(tuning::kSampleShare * std::min(time, rival), tuning::kMostSampleTime);
    if (affordable < 2 * budget) return time;
    budget = std::min(affordable, 6 * budget);
  }
}

}  // namespace census::detail::csp
