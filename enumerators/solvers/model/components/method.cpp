#include <enumerators/solvers/model/components/method.hpp>

#include <census/problem/driver.hpp>
#include <census/runtime/context.hpp>
#include <enumerators/solvers/model/components/search.hpp>
#include <enumerators/solvers/model/components/tuning.hpp>
#include <enumerators/solvers/model/dp/automaton.hpp>

namespace census::detail::components {
namespace {

constexpr double kNanosecondsPerWork = 10;

/// The automata are those of `dp`, and so are their refusals.
void refusing_by_name(const std::function<void()>& work) {
  try {
    work();
  } catch (const csp::TooLargeToMerge& error) {
    throw CannotSplit(error.cause);
  }
}

void run(const csp::Network& network, bool graded, const Runtime& runtime,
         const std::function<void(Search&)>& use) {
  refusing_by_name([&] {
    const Outline outline(network, graded, runtime);
    Search search(outline, runtime);
    search.tune_tree();
    std::optional<Saving> saving =
        runtime.scope() != nullptr ? runtime.scope()->next_part("-cache", runtime) : std::nullopt;
    drive(search, runtime, {saving ? &*saving : nullptr});
    use(search);
  });
}

/// What a plan has found.
struct Trial {
  double work = Plan::kHopeless;  ///< That the count is expected to take, or has taken.
  std::optional<Answer> answer;
};

/// No estimate of a search with a cache is good to within orders of magnitude, so the plan is to try
/// it for a small share of the rival's time.
Plan plan(const Statement& statement, const Job& job, double rival, const Runtime& runtime) {
  if (job.goal != Question::Goal::evaluate) return {Plan::kHopeless};
  const double rival_work = rival / kNanosecondsPerWork;
  const auto* earlier = std::any_cast<Trial>(&job.plan.findings);
  if (earlier != nullptr && (earlier->answer || earlier->work > tuning::kMostError * rival_work))
    return job.plan;
  const bool is_last_look = earlier != nullptr || !statement.has_later_rival;
  Trial trial = earlier != nullptr ? *earlier : Trial();
  double allowance = std::min(tuning::kShareOfRival * rival_work, tuning::kMostTrialWork);
  try {
    const double work = work_of(runtime, [&](const Runtime& metered) {
      Runtime limits = metered.with_budget(static_cast<std::uint64_t>(tuning::kShareOfRival * rival_work));
      const auto network = statement.network(job, limits);
      const Outline outline(*network, true, limits);
      if (earlier == nullptr) trial.work = work_for(outline.cost) + tuning::kWorkPerByte * network->bytes();
      if (earlier == nullptr && is_last_look && trial.work > tuning::kMostError * rival_work) return;
      const double look = tuning::kFirstLook + tuning::kFirstLookPerByte * network->bytes();
      // What is sure to win needs no long trial.
      if (!is_last_look || trial.work < rival_work) allowance = std::min(allowance, look);
      limits = metered.with_budget(static_cast<std::uint64_t>(allowance));
      Search search(outline, limits);
      if (search.attempt(0.8 * limits.budget().value())) trial.answer = search.answer(!job.by.empty());
      trial.work = search.expected_work();
    });
    if (trial.answer) trial.work = work;
  } catch (const OverBudget&) {
  } catch (const OutOfMemory&) {
    return {Plan::kHopeless};
  } catch (const OutOfReach&) {
    return {Plan::kHopeless};
  }
  return {trial.answer ? 0 : std::min(kNanosecondsPerWork * trial.work, Plan::kHopeless), trial};
}

}  // namespace

Answer count(const csp::Network& network, bool is_split, const Runtime& runtime) {
  Answer answer;
  run(network, true, runtime, [&](const Search& search) { answer = search.answer(is_split); });
  return answer;
}

Method method(const Statement& statement) {
  Method made{.name = "components", .plans_by_sample = true};
  made.evaluate = [statement](const Job& job, const Runtime& runtime) {
    const auto* trial = std::any_cast<Trial>(&job.plan.findings);
    if (trial == nullptr || !trial->answer)
      return count(*statement.network(job, runtime), !job.by.empty(), runtime);
    runtime.charge(trial->work);
    return *trial->answer;
  };
  made.sample = [statement](const Job& job, const Runtime& runtime, Sampling& sampling) {
    Sampling own{sampling.random, sampling.samples, [&](const Solution& values) {
                   sampling.receive(statement.translate ? statement.translate(job, values) : values);
                 }};
    run(*statement.network(job, runtime), false, runtime, [&](Search& search) { search.sample(own); });
    sampling.random = own.random;
  };
  made.plan = std::bind_front(plan, statement);
  return made;
}

}  // namespace census::detail::components
