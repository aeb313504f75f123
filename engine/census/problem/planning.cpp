#include <census/problem/planning.hpp>

namespace census::detail {
namespace {

constexpr double kNotWorthComparing = 1e7;  // In nanoseconds: planning would take longer.
constexpr double kNanosecondsPerNode = 10;
constexpr double kPlanningsPerRun = 8;  // So a challenger that loses has wasted an eighth at most.

std::optional<Plan> challenge(const Contender& contender, double rival, const Runtime& runtime) {
  try {
    const double work = rival / kNanosecondsPerNode / kPlanningsPerRun;
    return contender(rival, runtime.with_budget(static_cast<std::uint64_t>(work)));
  } catch (const OutOfReach&) {
  } catch (const OverBudget&) {
  }
  return {};
}

}  // namespace

std::pair<std::size_t, Plan> quickest(const std::vector<Contender>& contenders,
                                      const Runtime& runtime) {
  const Runtime apart = runtime.with_scope(nullptr).with_budget({});
  std::size_t leader = 0;
  Plan best = contenders.at(leader)(0, apart);
  if (best.nanoseconds < kNotWorthComparing) return {leader, best};
  for (std::size_t next = 1; next < contenders.size(); ++next) {
    const double to_beat = std::min(best.nanoseconds, Plan::kHopeless);
    const std::optional<Plan> plan = challenge(contenders[next], to_beat, apart);
    if (!plan || plan->nanoseconds >= to_beat) continue;
    // The leader may have had only a glance, and is now worth a closer look.
    best = contenders[leader](plan->nanoseconds, apart);
    if (plan->nanoseconds < best.nanoseconds) std::tie(leader, best) = std::tie(next, *plan);
  }
  return {leader, best};
}

std::vector<Job> candidates_for(const Job& job) {
  std::vector<Job> jobs{job};
  jobs[0].is_method_open = false;
  for (const Method& method : job.family->methods) {
    if (!job.is_method_open || !method.plan || &method == job.method) continue;
    if (std::optional<Job> other = job.by_method(method)) jobs.push_back(std::move(*other));
  }
  return jobs;
}

Job planned(const Job& job, const Runtime& runtime) {
  std::vector<Job> jobs = candidates_for(job);
  if (jobs.size() == 1) return jobs[0];
  std::vector<Contender> contenders;
  contenders.reserve(jobs.size());
  for (const Job& each : jobs) {
    contenders.emplace_back([&each](double rival, const Runtime& limits) {
      return each.method->plan(each, rival, limits);
    });
  }
  auto [winner, plan] = quickest(contenders, runtime);
  jobs[winner].plan = std::move(plan);
  return jobs[winner];
}

}  // namespace census::detail
