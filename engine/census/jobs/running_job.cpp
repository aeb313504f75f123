#include <census/jobs/running_job.hpp>

#include <census/jobs/job_codec.hpp>
#include <census/layers/layer_file.hpp>
#include <census/runtime/context.hpp>
#include <census/search/cluster.hpp>
#include <census/search/tree_execution.hpp>
#include <census/text/words.hpp>

#include <filesystem>

namespace census::detail {
namespace {

/// Whether the version of the job's tree decides what its total is a total of.
bool total_depends_on_version(const Job& job) { return job.group && job.method->earlier; }

std::string long_search_hint(const Job& job, Seconds left) {
  std::vector<std::string> others;
  for (const Method& method : job.family->methods) {
    if (!method.tree && contains(method.quantities, "count") && !job.digest &&
        !job.filters_classes())
      others.push_back(method.name);
  }
  return fmt::format(
      "this search may take {} or more; {}--checkpoint lets it resume", duration_text(left),
      others.empty() ? "" : "--method " + join(others, " or ") + " may be far quicker, and ");
}

Answer count_unsaved(std::shared_ptr<const Tree> tree, const Job& job, Cluster* cluster,
                     const Runtime& runtime) {
  DriverOptions options{.cluster = cluster};
  bool has_hinted = false;
  if (runtime.tells_user()) {
    options.on_progress = [&](const Progress& progress) {
      if (progress.time_left >= std::chrono::hours(1) && !std::exchange(has_hinted, true))
        runtime.tell(long_search_hint(job, *progress.time_left));
    };
  }
  return drive(*tree_execution(std::move(tree), job, runtime), runtime, options);
}

}  // namespace

RunningJob::RunningJob(const Runner& runner, const Job& job, JobRecord record,
                       std::function<void()> on_part_saved)
    : runner_(runner),
      job_(total_depends_on_version(job) ? job_of(record, job) : job),
      method_(job.method),
      name_(record.name),
      on_part_saved_(std::move(on_part_saved)),
      loop_depth_(parallel_loop_depth()) {
  if (!name_.empty()) record_ = std::move(record);
}

Answer RunningJob::run(const Runtime& runtime) {
  const Runtime within = with_scope(runtime, *this);
  if (job_.goal == Question::Goal::solve) return method_->solve(job_, within);
  return in_classes(job_, method_->evaluate(job_, within), within);
}

bool RunningJob::is_in_turn() const {
  return thread_ == std::this_thread::get_id() && loop_depth_ == parallel_loop_depth();
}

Answer RunningJob::count_tree(const Job& job, const Maker& make, bool is_own,
                              const Runtime& runtime) {
  if (!is_own || job.family != job_.family) return count_part(job, make, runtime);
  if (is_in_turn() && record_ && (&job == &job_ || name_of(job) == name_)) {
    Answer answer = count_saved(std::exchange(record_, std::nullopt).value(), job, runtime);
    tree_answer_ = encode(answer_value(answer));
    return answer;
  }
  if (runner_.checkpoint == nullptr)
    return count_unsaved(job.method->tree(job, runtime), job, runner_.cluster, runtime);

  JobRecord record = runner_.record_of(name_of(job), job, runtime);
  const bool is_of_other_total = record.plan.wanted > 0 && total_depends_on_version(job) &&
                                 record.plan.tree_version != tree_version_of(job);
  if (is_of_other_total || (record.plan.units == 0 && !record.answer.empty()))
    return count_part(job, make, runtime);
  return count_saved(std::move(record), job, runtime);
}

/// A finished total outlives its tree.
Answer RunningJob::count_saved(JobRecord record, const Job& job, const Runtime& runtime) const {
  if (record.is_finished({})) return answer_of(record.total(), job);
  const Job stored = job_of(record, job);
  Saving saving = runner_.saving_of(std::move(record));
  return drive(*tree_execution(stored.method->tree(stored, runtime), stored, runtime), runtime,
               {&saving, runner_.cluster});
}

/// Its file is a checkpoint of one job, which is made only if the search lasts until a save is due.
Answer RunningJob::count_part(const Job& job, const Maker& make, const Runtime& runtime) {
  std::optional<Saving> saving = next_part("-tree");
  if (!saving) return drive(*tree_execution(make(), job, runtime), runtime);

  const std::string path = saving->snapshot.file;
  std::optional<Checkpoint> file;
  if (std::filesystem::exists(path)) file.emplace(path, Shard(), runtime);
  JobRecord& record = saving->snapshot.record;
  // The record's name says which search of the job this is. Older files have only the job's name.
  const std::string name = file && file->holds(name_)
                               ? name_
                               : name_ + ' ' + path.substr(saving->checkpoint_path.size());
  if (file && !file->first_job().empty() && !file->holds(name))
    refuse_foreign_file(path, "another job, or another search of this job");
  record = (file ? file->find(name) : std::nullopt).value_or(JobRecord{name});
  if (record.is_finished({})) return answer_of(record.total(), job);
  saving->store = [&](const Snapshot& snapshot, bool at_once) {
    if (!file && !at_once) return;
    if (!file) file.emplace(path, Shard(), runtime);
    file->put(snapshot.record);
    file->flush();
    if (at_once) on_part_saved_();
  };
  return drive(*tree_execution(make(), job, runtime), runtime, {&*saving});
}

std::optional<Saving> RunningJob::next_part(const std::string& kind) {
  if (runner_.checkpoint == nullptr || !is_in_turn()) return {};
  const int turn = ++turns_[kind];
  Saving saving{.every = runner_.save_every, .checkpoint_path = runner_.checkpoint->path()};
  saving.store = [this](const Snapshot&, bool at_once) {
    if (at_once) on_part_saved_();
  };
  saving.snapshot.record.name = name_;
  saving.snapshot.file = parts_.emplace_back(fmt::format(
      "{}-{}{}{}", saving.checkpoint_path, digest_text(hash_of(name_) + method_->tree_version),
      kind, turn > 1 ? fmt::format("-{}", turn) : ""));
  return saving;
}

std::unique_ptr<Communicator> RunningJob::next_communicator(const Runtime& runtime) {
  if (runner_.cluster == nullptr || !is_in_turn() || ++turns_["ranks"] > 1) return nullptr;
  // A search on a budget is short, and so is one that runs beside others.
  const Context& context = context_of(runtime);
  if (context.budget || context.memory_parts > 1) return nullptr;
  return runner_.cluster->communicator(job_);
}

void RunningJob::remove_parts() const {
  for (const std::string& path : parts_) {
    std::error_code ignored;
    std::filesystem::remove(path + ".partial", ignored);  // Left by a kill.
    if (std::filesystem::exists(path, ignored) && runner_.checkpoint->flush())
      std::filesystem::remove(path, ignored);
  }
}

}  // namespace census::detail
