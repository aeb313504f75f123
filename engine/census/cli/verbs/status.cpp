#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/jobs/store/checkpoint.hpp>
#include <census/search/tree_execution.hpp>
#include <census/text/json.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

struct JobStatus {
  JobStatus(const JobRecord& stored, Shard shard)
      : record(stored),
        total(stored.total()),
        units(shard.among(stored.plan.units)),
        is_finished(stored.is_finished(shard)) {
    if (is_finished || total.work == 0 || record.work_left == 0) return;
    const auto work = static_cast<double>(total.work);
    progress = progress_of(work, record.work_left, work / record.seconds,
                           static_cast<double>(total.nodes) / record.seconds);
    seconds_left = record.work_left / work * record.seconds;
  }

  [[nodiscard]] std::string text() const {
    std::vector<std::string> parts{is_finished ? "finished"
                                   : progress  ? progress->text
                                               : "unfinished"};
    if (record.plan.units > 0)
      parts.push_back(fmt::format("{} of {} units", record.finished_units(), units));
    parts.push_back(duration_text(Seconds(record.seconds)) + " spent");
    return fmt::format("  {}\n    {}\n", record.name, join(parts, "; "));
  }

  [[nodiscard]] Json json() const {
    Json json = Json::object();
    json.set("job", record.name)
        .set("finished", is_finished)
        .set("done", Json::real(is_finished ? 1
                                : progress  ? progress->share.value_or(0)
                                            : 0))
        .set("units", units)
        .set("finished_units", record.finished_units())
        .set("partial", Json::result(record.plan.wanted > 0 ? Value(total.count.value()) : Value()))
        .set("nodes", Json::result(total.nodes))
        .set("seconds", Json::real(record.seconds))
        .set("cpu_seconds", Json::real(record.cpu_seconds))
        .set("seconds_left", progress || is_finished ? Json::real(seconds_left) : Json::plain({}));
    return json;
  }

  const JobRecord& record;
  Tally total;
  std::uint32_t units;
  bool is_finished;
  std::optional<Progress> progress;
  double seconds_left = 0;
};

ExitCode status(const Invocation& call) {
  std::string text;
  Json files = Json::array();
  for (const std::string& path : call.paths) {
    const Contents contents = read_checkpoint(path);
    text += fmt::format("{}: {}, {}\n", path, contents.shard.text(),
                        contents.is_being_written ? "running" : "not running");
    Json jobs = Json::array();
    for (const std::string& name : contents.order) {
      const JobStatus standing(contents.jobs.at(name), contents.shard);
      text += standing.text();
      jobs.push(standing.json());
    }
    Json file = Json::object();
    file.set("path", path).set("running", contents.is_being_written);
    if (contents.shard.is_shard())
      file.set("shard", contents.shard.index).set("shards", contents.shard.of);
    files.push(file.set("jobs", jobs));
  }
  Json json = Json::object();
  json.set("format", kJsonFormat).set("files", files);
  Session(call).write(call.has("json") ? json.line() : text);
  return ExitCode::done;
}

}  // namespace

Verb status_verb() {
  return {.name = "status",
          .summary = "Show how much of the job in a checkpoint is done.",
          .subject = Verb::Subject::paths,
          .options = {"json", "output"},
          .run = status};
}

}  // namespace census::detail
