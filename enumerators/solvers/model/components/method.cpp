#include <enumerators/solvers/model/components/method.hpp>

#include <census/problem/driver.hpp>
#include <enumerators/solvers/model/components/search.hpp>
#include <enumerators/solvers/model/components/tuning.hpp>
#include <enumerators/solvers/model/dp/automaton.hpp>

namespace census::detail::components {
namespace {

constexpr double kNanosecondsPerWork = 10;

using Terms = Grading::Terms;

/// A search down a long path may propagate along all of it at each step.
double expected_work(const Outline& outline) {
  return work_for(outline.cost) + outline.grading.bits() +
         tuning::kWorkPerByte * outline.network.bytes() + outline.height * outline.height;
}

/// The automata are those of `dp`, and so are their refusals.
auto refusing_by_name(const auto& work) {
  try {
    return work();
  } catch (const csp::TooLargeToMerge& error) {
    throw CannotSplit(error.cause);
  }
}

/// Makes a complete search of an outline, or gives null.
using Searcher = std::function<std::unique_ptr<Search>(const Outline&)>;

/// The count, or with a `sampling` its samples. At an optimum a single term of the graded count is
/// likely to do. Nothing if a search is given up.
std::optional<Answer> answer_of(const csp::Network& network, bool is_split, Sampling* sampling,
                                const Searcher& search_of, const Runtime& runtime) {
  return refusing_by_name([&]() -> std::optional<Answer> {
    for (const Terms wanted :
         {Terms::least, Terms::greatest, sampling != nullptr ? Terms::none : Terms::all}) {
      if ((wanted == Terms::least || wanted == Terms::greatest) &&
          (!network.is_at_optimum || network.statistic))
        continue;
      const Outline outline(network, wanted, runtime);
      const std::unique_ptr<Search> search = search_of(outline);
      if (!search) break;
      std::optional<Answer> answer = search->grading().answer(search->ways(), is_split);
      if (!answer) continue;
      if (sampling != nullptr && answer->quantities.at("count") != Value(0))
        search->sample(*sampling);
      return answer;
    }
    return {};
  });
}

Searcher to_the_end(const Runtime& runtime) {
  return [&runtime](const Outline& outline) {
    auto search = std::make_unique<Search>(outline, runtime);
    search->tune_tree();
    std::optional<Saving> saving =
        runtime.scope() != nullptr ? runtime.scope()->next_part("-cache", runtime) : std::nullopt;
    drive(*search, runtime, {saving ? &*saving : nullptr});
    return search;
  };
}

void translate(const Statement& statement, const Job& job, Solution& solution) {
  if (statement.translate) solution = statement.translate(job, solution);
}

/// To solve is to draw one sample, always the same.
std::optional<Answer> carry_out(const Statement& statement, const Job& job,
                                const Searcher& search_of, const Runtime& runtime) {
  const auto network = statement.network(job, runtime);
  if (job.goal != Question::Goal::solve)
    return answer_of(*network, !job.by.empty(), nullptr, search_of, runtime);
  Answer solved;
  Sampling one{Random(0), 1, [&](const Solution& values) {
                 translate(statement, job, solved.solution.emplace(values));
               }};
  return answer_of(*network, false, &one, search_of, runtime) ? std::optional(solved)
                                                              : std::nullopt;
}

/// What a plan has found.
struct Trial {
  double work = Plan::kHopeless;  ///< That the count is expected to take, or has taken.
  std::optional<Answer> answer;
};

/// The tree gives a bound, as the order does for `dp`. A glance at the search itself may end it, or
/// show that elimination and propagation leave far less.
Plan plan(const Statement& statement, const Job& job, double rival, const Runtime& runtime) {
  if (job.goal == Question::Goal::sample) return {Plan::kHopeless};
  if (job.plan.findings.has_value()) return job.plan;
  const double rival_work = rival / kNanosecondsPerWork;
  Trial trial;
  std::optional<Runtime> limits;
  double spent = 0;
  const Searcher briefly = [&](const Outline& outline) -> std::unique_ptr<Search> {
    trial.work = expected_work(outline);
    const bool solves = job.goal == Question::Goal::solve;
    const double most = solves ? tuning::kMostWorkToSolve
                               : tuning::kGlance + tuning::kGlancePerByte * outline.network.bytes();
    // A large problem is not worth encoding twice, unless its bound says nothing.
    if (!solves && (!statement.glance ||
                    most > tuning::kLongestGlance * (outline.cost > tuning::kHopelessTree ? 3 : 1)))
      return nullptr;
    limits =
        limits->with_budget(static_cast<std::uint64_t>(std::min(limits->budget().value(), most)));
    auto search = std::make_unique<Search>(outline, *limits);
    const bool is_done =
        search->attempt((solves ? 0.8 : statement.glance(job)) * limits->budget().value());
    spent += search->work();
    if (is_done) return search;
    trial.work = std::max(search->expected_work(), outline.height * outline.height);
    return nullptr;
  };
  try {
    const Runtime whole =
        runtime.with_budget(static_cast<std::uint64_t>(tuning::kShareOfRival * rival_work));
    limits = whole;
    trial.answer = carry_out(statement, job, briefly, whole);
    if (trial.answer) return {0, Trial{spent, std::move(trial.answer)}};
  } catch (const OverBudget&) {
  } catch (const OutOfMemory&) {
    return {Plan::kHopeless};
  } catch (const OutOfReach&) {
    return {Plan::kHopeless};
  }
  // A search may yet be lucky with one solution.
  if (job.goal == Question::Goal::solve) return {Plan::kHopeless};
  return {std::min(kNanosecondsPerWork * trial.work, Plan::kHopeless), trial};
}

}  // namespace

Answer count(const csp::Network& network, bool is_split, const Runtime& runtime) {
  return answer_of(network, is_split, nullptr, to_the_end(runtime), runtime).value();
}

std::optional<csp::Int> optimum(const csp::Network& network, bool maximises,
                                const Runtime& runtime) {
  const Outline outline(network, maximises ? Terms::greatest : Terms::least, runtime);
  if (expected_work(outline) > tuning::kMostErrorForOptimum * runtime.budget().value())
    throw OverBudget();
  const std::unique_ptr<Search> search = to_the_end(runtime)(outline);
  return search->grading().best_value(search->ways());
}

Method method(const Statement& statement) {
  Method made{.name = "components", .plans_by_sample = true};
  made.evaluate = made.solve = [statement](const Job& job, const Runtime& runtime) {
    const auto* trial = std::any_cast<Trial>(&job.plan.findings);
    if (trial == nullptr || !trial->answer)
      return carry_out(statement, job, to_the_end(runtime), runtime).value();
    runtime.charge(trial->work);
    return *trial->answer;
  };
  made.sample = [statement](const Job& job, const Runtime& runtime, Sampling& sampling) {
    Sampling own{sampling.random, sampling.samples, [&](Solution values) {
                   translate(statement, job, values);
                   sampling.receive(values);
                 }};
    answer_of(*statement.network(job, runtime), false, &own, to_the_end(runtime), runtime);
    sampling.random = own.random;
  };
  made.plan = std::bind_front(plan, statement);
  return made;
}

}  // namespace census::detail::components
