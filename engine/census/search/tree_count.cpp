#include <census/search/tree_count.hpp>

#include <census/search/estimate.hpp>
#include <census/search/search.hpp>
#include <census/search/tree_execution.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

/// Spares a budget that a search has no hope of keeping. Nothing here depends on the clock.
void refuse_if_hopeless(const Tree& tree, double budget, const Runtime& runtime) {
  constexpr double kMargin = 8;
  if (Tally start; tree.tally({}, {.nodes = 2000, .dry = true}, start).empty()) return;
  if (rough_work(tree, runtime) > kMargin * budget) throw OverBudget();
}

std::string long_search_hint(const Job& job, Seconds left) {
  std::vector<std::string> others;
  for (const Method& method : job.family->methods) {
    if (!method.is<TreeMethod>() && contains(method.quantities, "count") && !job.digest &&
        !job.filters_classes())
      others.push_back(method.name);
  }
  return message(
      "this search may take {} or more; {}<<checkpoint>> lets it resume", duration_text(left),
      others.empty() ? ""
                     : message("<<method {}>> may be far quicker, and ", join(others, " or ")));
}

/// Whether it is the tree of the family's method that the job names. A method may also start other
/// searches on its own job.
bool is_own(const TreeMaker& make, const Job& job) {
  const Method* method = job.family->method_named(job.method->name);
  const TreeMethod* tree = method != nullptr ? method->as<TreeMethod>() : nullptr;
  return tree != nullptr && tree->make.get() == &make;
}

Answer count_own_tree_unsaved(const Job& job, Cluster* cluster, const Runtime& runtime) {
  DriverOptions options{.cluster = cluster};
  bool has_hinted = false;
  if (runtime.tells_user()) {
    options.on_progress = [&](const Progress& progress) {
      if (progress.time_left >= std::chrono::hours(1) && !std::exchange(has_hinted, true))
        runtime.tell(long_search_hint(job, *progress.time_left));
    };
  }
  return drive(*tree_execution(own_tree(job, runtime), job, runtime), runtime, options);
}

}  // namespace

Answer count_tree(const TreeMaker& make, const Job& job, const Runtime& runtime) {
  const std::optional<double> budget = runtime.budget();
  JobScope* const scope = runtime.scope();
  if (scope != nullptr && scope->is_of(*job.family) && is_own(make, job)) {
    if (budget)
      refuse_if_hopeless(*make(job, runtime.with_budget(static_cast<std::uint64_t>(*budget))),
                         *budget, runtime);
    // Other ranks know nothing of a budget.
    Cluster* const cluster = budget ? nullptr : scope->cluster();
    if (std::optional<Saving> saving = scope->own_tree(job, runtime))
      return count_own_tree(job, std::move(*saving), cluster, runtime);
    if (!scope->has_checkpoint()) return count_own_tree_unsaved(job, cluster, runtime);
  }

  std::optional<Saving> saving = scope != nullptr ? scope->next_tree(runtime) : std::nullopt;
  if (saving && saving->snapshot.record.is_finished({}))
    return answer_of(saving->snapshot.record.total(), job);
  std::shared_ptr<const Tree> tree = make(job, runtime);
  if (budget) refuse_if_hopeless(*tree, *budget, runtime);
  return drive(*tree_execution(std::move(tree), job, runtime), runtime,
               {.saving = saving ? &*saving : nullptr});
}

Answer count_own_tree(const Job& job, Saving saving, Cluster* cluster, const Runtime& runtime) {
  const JobRecord& record = saving.snapshot.record;
  Answer total;
  // A finished total outlives its tree.
  if (record.is_finished(saving.shard)) {
    total = answer_of(record.total(), job, saving.shard);
  } else {
    const Job stored = job_of(record, job);
    total = drive(*tree_execution(own_tree(stored, runtime), stored, runtime), runtime,
                  {&saving, cluster});
  }
  if (saving.on_total) saving.on_total(total);
  return total;
}

Job job_of(const JobRecord& record, const Job& job) {
  if (record.plan.wanted == 0 || record.plan.is_by_decisions()) return job;
  return at_tree_version(job, record.plan.tree_version);
}

}  // namespace census::detail
