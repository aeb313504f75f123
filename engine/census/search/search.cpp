#include <census/search/search.hpp>

#include <census/runtime/context.hpp>
#include <census/search/estimate.hpp>
#include <census/search/ordered.hpp>
#include <census/search/sample.hpp>
#include <census/search/scheduler.hpp>

namespace census::detail {
namespace {

/// Spares a budget that a search has no hope of keeping. Nothing here depends on the clock.
void refuse_if_hopeless(const Tree& tree, double budget, const Runtime& runtime) {
  constexpr double kMargin = 8;
  if (Tally start; tree.tally({}, {.nodes = 2000, .dry = true}, start).empty()) return;
  if (rough_work(tree, runtime) > kMargin * budget) throw OverBudget();
}

Answer count(const Tree& tree, const Job& job, const Runtime& runtime) {
  if (const auto& budget = context_of(runtime).budget)
    refuse_if_hopeless(tree, static_cast<double>(*budget), runtime);
  // Nothing of a plain run is stored or shared out, so one unit serves.
  const Round round = run_round(tree, {Task()}, runtime);
  Tally total;
  for (const auto& [unit, tally] : round.tallies) total += tally;
  // A subtotal that is still to be divided into classes would mislead.
  if (!round.open.empty() && job.group && !job.sieves()) throw Stopped(runtime.stop_reason());
  if (!round.open.empty()) throw Stopped(runtime.stop_reason(), total.count.value());
  return answer_of(total, job);
}

Answer first_solution(const Job& job, const Runtime& runtime) {
  Answer answer;
  for_each_solution(job, runtime, 1, [&](const Solution& first) { answer.solution = first; });
  return answer;
}

}  // namespace

Answer answer_of(const Tally& total, const Job& job) {
  if (total.surplus != 0) {
    throw Disagreement(
        "the classes up to {} do not add up to the plain count: the group is not one of the "
        "solutions",
        job.up_to);
  }
  Answer answer{.quantities = {{"count", total.count.value()}}, .nodes = total.nodes};
  if (job.digest) answer.digest = total.digest;
  for (const auto& [statistic, part] : total.by) {
    if (!part.at_most(0)) answer.by[statistic] = part.value();
  }
  return answer;
}

Method search_method(const TreeMaker& make, bool prunes_classes) {
  Method method{.name = "search",
                .solve = first_solution,
                .visits = true,
                .tree = make,
                .prunes_classes = prunes_classes};
  method.evaluate = [make](const Job& job, const Runtime& runtime) {
    return count(*make(job, runtime), job, runtime);
  };
  method.list = [make](const Job& job, const Runtime& runtime, Listing& listing) {
    list_in_order(*make(job, runtime), runtime, listing);
  };
  method.sample = [make](const Job& job, const Runtime& runtime, Sampling& sampling) {
    sample_tree(*make(job, runtime), runtime, sampling);
  };
  return method;
}

}  // namespace census::detail
