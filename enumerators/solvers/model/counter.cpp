#include <enumerators/solvers/model/counter.hpp>

#include <census/layers/merged_layers.hpp>
#include <census/runtime/context.hpp>
#include <census/search/search.hpp>
#include <enumerators/solvers/model/dp/layers.hpp>
#include <enumerators/solvers/model/network/presolve.hpp>

namespace census::detail::csp {
namespace {

/// What is kept must not be charged to whichever method happens to ask first.
Runtime without_budget(const Runtime& runtime) {
  Context context = context_of(runtime);
  context.budget = nullptr;
  return with_context(runtime, std::move(context));
}

/// Each estimate may cost only a small share of the other, so the search is looked at twice.
bool is_merging_quicker(const Network& network, const Runtime& runtime) {
  // In nanoseconds.
  constexpr double kNotWorthComparing = 1e7;
  constexpr double kHopeless = 1e18;
  constexpr double kPerNode = 10;
  const auto time_of_search = [&](double rival) {
    return std::min(SearchPlan(network, without_budget(runtime), rival).work, kHopeless);
  };
  const double at_a_glance = time_of_search(0);
  if (at_a_glance < kNotWorthComparing) return false;
  try {
    const Runtime limited =
        with_budget(runtime, static_cast<std::uint64_t>(at_a_glance / kPerNode / 8));
    const double by_dp = estimated_time(narrowest_plan(network, limited), at_a_glance, limited);
    return by_dp < at_a_glance && by_dp < time_of_search(by_dp);
  } catch (const TooLargeToMerge&) {
  } catch (const OverBudget&) {
  }
  return false;
}

}  // namespace

NetworkCounter::NetworkCounter(const Network& network, const Runtime& runtime)
    : memory_(runtime, "the model", 2 * network.bytes()),
      network_(without_slacks(network, runtime)),
      can_merge_(is_determined(network_)) {}

std::shared_ptr<const SearchPlan> NetworkCounter::search_plan(const Runtime& runtime) const {
  const std::lock_guard lock(mutex_);
  if (!search_plan_) search_plan_ = std::make_shared<SearchPlan>(network_, without_budget(runtime));
  return search_plan_;
}

std::string NetworkCounter::cheaper_method(const Runtime& runtime) const {
  const std::lock_guard lock(mutex_);
  if (cheaper_.empty())
    cheaper_ = can_merge_ && is_merging_quicker(network_, runtime) ? "dp" : "search";
  return cheaper_;
}

std::unique_ptr<Tree> NetworkCounter::tree(const Job& job, const Runtime& runtime) const {
  return counting_tree(*search_plan(runtime), job, runtime);
}

Answer NetworkCounter::count(const std::string& method, const Job& job,
                             const Runtime& runtime) const {
  if (method == "dp")
    return MergedLayers(*layers_of(narrowest_plan(network_, runtime)), runtime)
        .count(!job.by.empty());
  return search_method([this](const Job& own, const Runtime& limits) { return tree(own, limits); })
      .evaluate(job, runtime);
}

}  // namespace census::detail::csp
