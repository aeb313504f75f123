#include <census/layers/layer_estimate.hpp>

#include <census/layers/merged_layers.hpp>
#include <census/runtime/context.hpp>

#include <cmath>
#include <limits>

namespace census::detail {
namespace {

using Summary = MergedLayers::Summary;

constexpr double kUnknown = std::numeric_limits<double>::infinity();

double log_states(const Summary& layer) { return std::log2(static_cast<double>(layer.states)); }

/// The states at each depth. Where the bound grows, the states are taken to grow as they have with
/// it. Where it stands still, they still fill it out: as much again as in the last third so far.
std::vector<double> projection(const std::vector<Summary>& seen,
                               const std::vector<double>& bounds) {
  std::vector<double> states;
  states.reserve(bounds.size());
  for (const Summary& layer : seen) states.push_back(static_cast<double>(layer.states));
  const std::size_t last = seen.size() - 1;
  const auto density = [&](std::size_t depth) {
    return std::min(log_states(seen[depth]) / std::max(bounds[depth], 1.0), 1.0);
  };
  const double final_density =
      std::min(density(last) + std::max(density(last) - density(last * 2 / 3), 0.0), 1.0);
  for (std::size_t depth = seen.size(); depth < bounds.size(); ++depth)
    states.push_back(std::exp2(final_density * bounds[depth]));
  return states;
}

}  // namespace

Estimate estimate_layers(const LayeredProblem& problem, const Runtime& runtime) {
  // A second or two, and a few hundred megabytes of records, however long a state is.
  const Runtime limited = runtime.with_budget(1'600'000'000 / (problem.state_bytes() + 8));
  MergedLayers layers(problem, limited);
  std::vector<Summary> seen;
  const Clock::time_point start = Clock::now();
  Seconds spent{0};
  Estimate found;
  bool is_exact = false;
  try {
    layers.visit_all([&](const Summary& layer) {
      seen.push_back(layer);
      spent = Clock::now() - start;
    });
    is_exact = true;
  } catch (const OverBudget&) {
  } catch (const OutOfMemory&) {
  } catch (const Stopped&) {
    if (seen.empty()) throw;
    found.is_complete = false;
  }
  if (seen.empty()) seen.push_back({1, 1, 1});

  const std::vector<double> bounds = is_exact ? std::vector<double>() : problem.layer_bounds();
  const bool is_bounded = bounds.size() >= seen.size();
  Interval widest;
  std::size_t widest_depth = 0;
  const std::vector<double> states = is_bounded ? projection(seen, bounds) : std::vector<double>();
  double records = 0;
  for (std::size_t depth = 0; depth < std::max(seen.size(), states.size()); ++depth) {
    const bool is_seen = depth < seen.size();
    const double mid = is_seen ? static_cast<double>(seen[depth].states) : states[depth];
    const Interval layer{is_seen ? mid : 0, mid, is_seen ? mid : std::exp2(bounds[depth])};
    records += is_seen ? static_cast<double>(seen[depth].records) : 0;
    if (mid > widest.mid) widest_depth = depth;
    widest = {std::max(widest.low, layer.low), std::max(widest.mid, mid),
              std::max(widest.high, layer.high)};
    found.nodes = {found.nodes.low + layer.low, found.nodes.mid + mid,
                   found.nodes.high + layer.high};
  }
  if (!is_exact && !is_bounded) widest.high = found.nodes.high = kUnknown;

  // A layer has more records than states until it is merged, and counts lengthen with the depth.
  const std::size_t known = std::min(widest_depth, seen.size() - 1);
  const double count_bytes = static_cast<double>(seen[known].count_bytes * (widest_depth + 1)) /
                             static_cast<double>(known + 1);
  const double bytes = std::min(records / found.nodes.low, 4.0) *
                       (static_cast<double>(problem.state_bytes()) + count_bytes);
  found.widest_layer = {widest, {widest.low * bytes, widest.mid * bytes, 2 * widest.high * bytes}};
  const double each = spent.count() / found.nodes.low;
  found.seconds = {spent.count(), each * found.nodes.mid, 2 * each * found.nodes.high};
  const double total = layers.total().get_d();
  found.count = {total, is_exact ? total : kUnknown, is_exact ? total : kUnknown};
  return found;
}

}  // namespace census::detail
