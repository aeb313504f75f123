#include <census/cli/report.hpp>
#include <census/cli/verb.hpp>
#include <census/jobs/codec.hpp>
#include <census/jobs/merge.hpp>

namespace census::detail {
namespace {

ExitCode merge_shards(const Invocation& call) {
  const Session session(call);
  const std::vector<JobRecord> records = merge(call.paths);
  std::string text;
  for (const JobRecord& record : records) {
    const Job job = job_from(decode(record.job), *call.families);
    Answer answer = answer_of(record, job, {}, session.runtime());
    answer.earlier = {record.seconds, record.cpu_seconds};
    text += call.has("json")
                ? answer_json(job, answer, session.runtime())
                : (records.size() > 1 ? record.name + ": " : "") +
                      (answer.quantities.find(job.quantity) != nullptr ? quantity_text(job, answer)
                                                                       : "finished\n");
  }
  if (call.has("into")) store_merged(records, call.text("into"));
  session.write([&](Output& output) { output.write(text); });
  return ExitCode::done;
}

}  // namespace

Verb merge_verb() {
  return {.name = "merge",
          .summary = "the total of a job's shards, if every unit is there exactly once",
          .subject = Verb::Subject::paths,
          .options = {"into", "json", "output"},
          .run = merge_shards};
}

}  // namespace census::detail
