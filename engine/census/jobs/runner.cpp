#include <census/jobs/runner.hpp>

#include <census/base/error.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/jobs/running_job.hpp>
#include <census/problem/planning.hpp>
#include <census/search/tree_count.hpp>
#include <census/search/tree_execution.hpp>

namespace census::detail {
namespace {

constexpr Seconds kTimeBetweenFlushes(0.2);

double bytes_of_files(const Value& value) {
  if (value.is<InputFile>()) return static_cast<double>(value.as<InputFile>().content->size());
  if (!value.is<Value::List>()) return 0;
  double bytes = 0;
  for (const Value& item : value.as<Value::List>()) bytes += bytes_of_files(item);
  return bytes;
}

/// A shard is a part of the job's own tree. Whatever else its method does is left to the merge.
Answer run_shard(const Runner& runner, JobRecord record, const Job& job, const Runtime& runtime) {
  if (!job.method->is<TreeMethod>() || job.goal != Question::Goal::evaluate ||
      job.quantity != "count")
    throw UsageError("<<shard>> can split only a count by tree search, and {} is not one",
                     record.name);
  return count_own_tree(job, runner.saving_of(std::move(record)), runner.cluster, runtime);
}

/// The job's searches save themselves. What is left to save is its time, and its answer unless that
/// is just the total of its tree.
Answer run_whole(const Runner& runner, JobRecord record, const Job& job, const Runtime& runtime) {
  Checkpoint& checkpoint = *runner.checkpoint;
  const std::string name = record.name;
  const auto save = [&, earlier = Answer::Spent{record.seconds, record.cpu_seconds},
                     start = Clock::now(), cpu_start = std::clock()](const std::string& answer) {
    const double seconds = Seconds(Clock::now() - start).count();
    const double cpu_seconds = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
    checkpoint.put_outcome(name, earlier.seconds + seconds, earlier.cpu_seconds + cpu_seconds,
                           answer);
  };

  const bool has_total = record.is_finished({});
  RunningJob running(runner, job, std::move(record), [&] {
    save("");
    checkpoint.flush_after(kTimeBetweenFlushes);
  });
  Answer answer;
  try {
    answer = running.run(runtime);
  } catch (const Stopped&) {
    save("");
    throw;
  }
  const std::string encoded = encode(answer_value(answer));
  const bool is_total = encoded == running.tree_answer();
  if (!is_total || !has_total) save(is_total ? "" : encoded);
  checkpoint.flush_after(kTimeBetweenFlushes);
  running.remove_parts();
  return answer;
}

}  // namespace

std::optional<Job> Runner::resumed(const Job& job, const Runtime& runtime) const {
  if (checkpoint == nullptr) return {};
  std::vector<Job> held = candidates_for(job);
  std::erase_if(held, [&](const Job& candidate) { return !checkpoint->holds(name_of(candidate)); });
  // One may be a second opinion, which starts only when the first method has finished.
  for (const Job& candidate : held) {
    if (held.size() == 1 ||
        checkpoint->find(name_of(candidate)).value().is_finished(checkpoint->shard()))
      return candidate;
  }
  if (!held.empty()) return held[0];
  const CompiledModel* model = job.params.compiled();
  if (model == nullptr || model->origin.empty()) return {};
  for (const JobRecord& record : checkpoint->definitions(name_before_model(job))) {
    if (std::optional<Job> saved = with_saved_model(job, record, runtime)) return saved;
  }
  return {};
}

Job Runner::settled(Job job, const Runtime& runtime) const {
  std::optional<Job> held = resumed(job, runtime);
  return held ? std::move(*held) : planned(std::move(job), runtime);
}

Answer Runner::operator()(const Job& job, const Runtime& runtime) const {
  // A replay of moves is quick, and the moves are no part of a job's name, so it is never saved.
  if (checkpoint == nullptr || job.check)
    return RunningJob({.cluster = cluster}, job, {}).run(runtime);

  JobRecord record = record_of(name_of(job), job, runtime);
  const Answer::Spent earlier{record.seconds, record.cpu_seconds};
  const Shard shard = checkpoint->shard();
  // The method of a job whose tree has been counted may still have work of its own to save.
  const bool is_done = record.is_finished(shard) &&
                       (!record.answer.empty() || shard.is_shard() || !checkpoint->is_writable());
  if (!is_done) checkpoint->require_writable();
  Answer answer = is_done            ? answer_of(record, job, shard, runtime)
                  : shard.is_shard() ? run_shard(*this, std::move(record), job, runtime)
                                     : run_whole(*this, std::move(record), job, runtime);
  answer.earlier = earlier;
  return answer;
}

JobRecord Runner::record_of(const std::string& name, const Job& job, const Runtime& runtime) const {
  if (std::optional<JobRecord> record = checkpoint->find(name)) return std::move(*record);
  const Value definition = job_value(job);
  const double file_bytes = bytes_of_files(definition);
  runtime.require_memory(3 * file_bytes, "copying the input into the checkpoint");
  runtime.check();
  checkpoint->put({name, encode(definition)});
  checkpoint->flush_after(file_bytes > (1 << 20) ? Seconds(0) : kTimeBetweenFlushes);
  return {name};
}

Saving Runner::saving_of(JobRecord record) const {
  if (checkpoint == nullptr) return {{std::move(record)}};
  return {{std::move(record)},
          save_every,
          checkpoint->shard(),
          checkpoint->path(),
          [into = checkpoint](const Snapshot& snapshot, bool at_once) {
            into->put(snapshot.record);
            into->flush_after(at_once ? Seconds(0) : kTimeBetweenFlushes);
          }};
}

Answer answer_of(const JobRecord& record, const Job& job, Shard shard, const Runtime& runtime) {
  if (!record.answer.empty()) return answer_from(decode(record.answer));
  if (shard.is_shard()) return answer_of(record.total(), job, shard);
  return RunningJob({}, job, record).run(runtime);
}

}  // namespace census::detail
