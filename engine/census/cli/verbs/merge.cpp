#include <census/cli/result_text.hpp>
#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/jobs/merge.hpp>
#include <census/jobs/runner.hpp>

namespace census::detail {
namespace {

ExitCode merge_shards(const Invocation& call) {
  Session session(call);
  const Runtime runtime(session.run_options().resources);
  const std::vector<JobRecord> records = merge(call.paths, runtime);
  std::vector<const JobRecord*> all;
  all.reserve(records.size());
  for (const JobRecord& record : records) all.push_back(&record);
  const std::vector<std::string> labels = labels_of(all, *call.families, runtime);
  std::string text;
  for (std::size_t i = 0; i < records.size(); ++i) {
    runtime.check();
    const JobRecord& record = records[i];
    const Job job = job_from(record, *call.families, runtime);
    const Answer answer = answer_of(record, job, {}, runtime);
    if (call.has("json")) {
      text += api::Result{job,
                          answer,
                          true,
                          {},
                          runtime.threads(),
                          runtime.simd(),
                          record.seconds,
                          record.cpu_seconds}
                  .json();
    } else {
      text += records.size() > 1 ? labels[i] + ": " : "";
      text += answer.quantities.find(job.quantity) != nullptr ? quantity_text(job, answer)
                                                              : "finished\n";
    }
  }
  if (call.has("into")) store_merged(records, call.text("into"), runtime);
  session.write(text);
  return ExitCode::done;
}

}  // namespace

Verb merge_verb() {
  return {.name = "merge",
          .summary = "Add up the checkpoints of a job that was run in shards.",
          .subject = Verb::Subject::paths,
          .options = {"into", "json", "output", "threads", "time-limit", "memory"},
          .run = merge_shards};
}

}  // namespace census::detail
