#include <census/api/table_call.hpp>

#include <census/jobs/job_codec.hpp>
#include <census/problem/setting.hpp>
#include <census/tables/antidiagonals.hpp>
#include <census/tables/settings.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

Grid checked_grid(const api::Request& request, TableLayout layout, const Runtime& runtime) {
  const Family& family = request.family;
  Grid made = make_grid(family, request.options, runtime, request.question.own_statistic(),
                        request.along, true);
  if (made.axes.empty()) {
    throw UsageError(
        "a table needs an index: a range on an option, such as <<{} 3..8>>, or <<for>>",
        family.parameters.empty() ? "n" : family.parameters[0].name);
  }
  if (layout == TableLayout::antidiagonals) {
    if (!request.question.by.empty())
      throw UsageError("<<layout antidiagonals>> needs two indices, and cannot go with <<by>>");
    made = by_antidiagonals(made, runtime);
  }
  made.validate(runtime);
  return made;
}

Question question_of(const api::Request& request,
                     const std::optional<api::Confirmation>& confirmation) {
  Question question = request.question;
  question.goal = Question::Goal::evaluate;
  if (confirmation && !confirmation->methods.empty()) question.method = confirmation->methods[0];
  return question;
}

/// What is written about a table names its method, if a rule settles that.
Job named_for_table(const Job& job, const Runtime& runtime) {
  return job.method->plans_by_sample ? job : planned(job, runtime);
}

/// Swept rows are not saved one by one, so a table may share none with its checkpoint. This is the
/// table's row at the sizes of the checkpoint's first job, which may lie outside its ranges.
std::vector<Job> jobs_at_saved_sizes(const TableRequest& table, const Checkpoint& checkpoint) {
  const Grid& grid = table.grid;
  if (grid.family->strips.options.empty()) return {};
  const std::vector<JobRecord> first = checkpoint.definitions(checkpoint.first_job());
  if (first.empty()) return {};
  try {
    const Record saved = options_of(first[0]);
    Record given = grid.options(grid.first_indices());
    for (const Axis& axis : grid.axes) {
      if (!contains(grid.family->strips.options, axis.name)) continue;
      const Value* size = saved.find(axis.name);
      given.set(axis.name, size != nullptr ? *size : Value());
    }
    return unbudgeted_jobs(*grid.family,
                           resolved(*grid.family, given, grid.is_stored, *grid.limits),
                           table.question, table.choice.methods);
  } catch (const UsageError&) {
    return {};
  }
}

}  // namespace

TableCall::TableCall(const api::Request& request,
                     const std::optional<api::Confirmation>& confirmation, TableLayout layout)
    : Call(request.run),
      grid(checked_grid(request, layout, runtime())),
      table{grid, question_of(request, confirmation), {.effort = 0}},
      first_job(named_for_table({request.family, grid.params(grid.first_indices()), table.question},
                                runtime())) {
  grid.keys = make_keys(request.keys, grid, first_job);
  if (confirmation) table.choice = {confirmation->methods, confirmation->effort};
  table.choice.settle = std::bind_front(&Runner::settled, &runner());
  table.choice.evaluate = [this](const Job& job, const Runtime& limits) {
    if (!grid.has_entries) warn_of(*job.family, job.params);
    Answer answer = saves_position ? evaluate(job, limits) : runner()(job, limits);
    require_digest(job, answer);
    return answer;
  };
  warn_of(request.family, request.options);
  if (!grid.has_entries) warn_of(request.family, first_job.params);
  if (first_job.digest && !first_job.by.empty())
    throw UsageError("a table can show <<digest>> or <<by>>, but not both");
}

bool TableCall::prepare() {
  const std::uint64_t rows = sweeps() ? kRowsLookedUp : TableRun::kAllRows;
  const Jobs jobs = [&](const auto& visit) { for_unbudgeted_jobs(table, rows, runtime(), visit); };
  open_checkpoint([&](const auto& visit) {
    if (for_unbudgeted_jobs(table, rows, runtime(), visit) && runner().checkpoint != nullptr)
      std::ignore = std::ranges::all_of(jobs_at_saved_sizes(table, *runner().checkpoint), visit);
  });
  if (shard().is_shard()) run_shard(jobs);
  const Checkpoint* checkpoint = runner().checkpoint;
  table.choice.saves_answers = checkpoint != nullptr && !checkpoint->holds(position_name());
  if (checkpoint != nullptr && grid.family->strips.make) {
    table.choice.place_of_sweep = [this](const std::string& name) -> std::optional<Saving> {
      if (!runner().checkpoint->is_writable() && !runner().checkpoint->holds(name)) return {};
      return runner().saving_of(runner().record_of(name, first_job, runtime()));
    };
  }
  return !shard().is_shard();
}

std::string TableCall::position_name() const { return "a table from " + name_of(first_job); }

api::TableSummary summary_of(const TableExecution& table) {
  const Coverage& coverage = table.coverage();
  return {true,
          table.rows(),
          table.rows() - coverage.rows(),
          coverage.independent(),
          coverage.text(),
          coverage.is_confirmed() ? "" : unconfirmed_text(coverage.unconfirmed_rows())};
}

}  // namespace census::detail
