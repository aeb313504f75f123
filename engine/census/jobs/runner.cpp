#include <census/jobs/runner.hpp>

#include <census/base/error.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/runtime/context.hpp>
#include <census/search/tree_execution.hpp>
#include <census/text/words.hpp>

#include <filesystem>

namespace census::detail {
namespace {

/// A method that is one function. Its answer is saved when it has finished. Until then, only the
/// layered searches that it runs are saved, each in a file of its own.
class FunctionExecution final : public Execution {
 public:
  FunctionExecution(const Job& job, const Runtime& runtime) : job_(job), runtime_(runtime) {}

  bool advance(Clock::time_point) override {
    answer_ = carry_out(job_, runtime_);
    return true;
  }

  bool snapshot(Snapshot& into) override {
    if (answer_) into.record.answer = encode(answer_value(*answer_));
    return false;
  }

  Answer result() override { return answer_.value(); }

 private:
  const Job& job_;
  const Runtime& runtime_;
  std::optional<Answer> answer_;
};

bool is_tree_count(const Job& job) {
  return job.method->tree && job.goal == Question::Goal::evaluate && job.quantity == "count";
}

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

Answer count_tree(const Runner& runner, const Job& job, const Runtime& runtime, Saving* saving) {
  DriverOptions options{saving, runner.cluster};
  bool has_hinted = false;
  if (runner.hint && saving == nullptr) {
    options.on_progress = [&](const Progress& progress) {
      if (progress.time_left >= std::chrono::hours(1) && !std::exchange(has_hinted, true))
        runner.hint(long_search_hint(job, *progress.time_left));
    };
  }
  Answer answer =
      drive(*tree_execution(job.method->tree(job, runtime), job, runtime), runtime, options);
  return answer.partial ? answer : in_classes(job, std::move(answer), runtime);
}

Answer run_function(const Runner& runner, const Job& job, const Runtime& runtime, Saving& saving) {
  const std::uint64_t hash = hash_of(saving.snapshot.record.name) + job.method->tree_version;
  LayerFiles files(fmt::format("{}-{}", runner.checkpoint->path(), digest_text(hash)), saving);
  const Runtime with_files = with_layer_files(runtime, files);
  FunctionExecution execution(job, with_files);
  Answer answer = drive(execution, runtime, {&saving});
  for (const std::string& path : files.paths()) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) continue;
    runner.checkpoint->flush();  // The answer must be safe before the work towards it is deleted.
    std::filesystem::remove(path, ignored);
  }
  return answer;
}

}  // namespace

Answer Runner::operator()(const Job& job, const Runtime& runtime) const {
  // A replay of moves is quick, and the moves are no part of a job's name, so it is never saved.
  if (checkpoint == nullptr || job.check)
    return is_tree_count(job) ? count_tree(*this, job, runtime, nullptr) : carry_out(job, runtime);

  Saving saving = saving_of(name_of(job), job);
  const JobRecord& record = saving.snapshot.record;
  const Answer::Spent earlier{record.seconds, record.cpu_seconds};
  Answer answer;
  if (record.is_finished(saving.shard)) {
    answer = answer_of(record, job, saving.shard, runtime);
  } else if (is_tree_count(job)) {
    answer = count_tree(*this, job_of(record, job), runtime, &saving);
  } else {
    answer = run_function(*this, job, runtime, saving);
  }
  answer.earlier = earlier;
  return answer;
}

Saving Runner::saving_of(const std::string& name, const Job& job) const {
  JobRecord record = checkpoint->find(name).value_or(JobRecord{name});
  if (record.job.empty()) record.job = encode(job_value(job));
  return {{std::move(record)},
          save_every,
          checkpoint->shard(),
          checkpoint->path(),
          [into = checkpoint](Snapshot& snapshot, bool at_once) {
            into->put(snapshot.record, std::exchange(snapshot.changed_units, {}));
            at_once ? into->flush() : into->flush_soon();
          }};
}

Job job_of(const JobRecord& record, const Job& job) {
  return record.plan.wanted == 0 ? job : at_tree_version(job, record.plan.tree_version);
}

Answer answer_of(const JobRecord& record, const Job& job, Shard shard, const Runtime& runtime) {
  if (record.plan.units == 0) return answer_from(decode(record.answer));
  if (shard.is_shard()) return answer_of(record.total(), job, shard);
  // A finished total outlives its tree, unless the version decides what it is a total of.
  const Job stored = job.group && job.method->earlier ? job_of(record, job) : job;
  return in_classes(stored, answer_of(record.total(), stored), runtime);
}

}  // namespace census::detail
