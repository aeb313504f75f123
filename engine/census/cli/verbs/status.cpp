#include <census/cli/each_file.hpp>
#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/io/json.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/jobs/runner.hpp>
#include <census/jobs/store/checkpoint.hpp>
#include <census/layers/layer_file.hpp>
#include <census/search/tree_count.hpp>
#include <census/search/tree_execution.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

struct JobStatus {
  JobStatus(const JobRecord& stored, Shard shard, const LayerFileHeader* saved_layers)
      : record(stored),
        total(stored.total()),
        units(shard.among(stored.plan.units)),
        is_finished(stored.is_finished(shard)),
        layers(is_finished ? nullptr : saved_layers) {
    if (is_finished || total.work == 0 || record.work_left == 0) return;
    const auto work = static_cast<double>(total.work);
    progress = progress_of(work, record.work_left, work / record.seconds,
                           static_cast<double>(total.nodes) / record.seconds);
    seconds_left = record.work_left / work * record.seconds;
  }

  [[nodiscard]] std::string text(const std::string& label) const {
    std::vector<std::string> parts{is_finished ? "finished"
                                   : progress  ? progress->text
                                               : "unfinished"};
    if (layers != nullptr)
      parts.push_back(fmt::format("{}, {} states so far", layers->progress, layers->states));
    if (record.plan.units > 0)
      parts.push_back(fmt::format("{} of {} units", record.finished_units(), units));
    parts.push_back(duration_text(Seconds(record.seconds)) + " spent");
    return fmt::format("  {}\n    {}\n", label, join(parts, "; "));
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
    if (layers != nullptr)
      json.set("layer", layers->layer).set("states", Json::result(layers->states));
    return json;
  }

  const JobRecord& record;
  Tally total;
  std::uint32_t units;
  bool is_finished;
  const LayerFileHeader* layers;  // Null if none are saved.
  std::optional<Progress> progress;
  double seconds_left = 0;
};

/// For a job that asks for classes: whether its subtotal counts those or solutions. It is null if
/// this program does not know the job.
Value what_subtotal_counts(const JobRecord& record, const Registry& families,
                           const Runtime& runtime) {
  try {
    return what_tree_counts(job_of(record, job_from(record, families, runtime)));
  } catch (const UsageError&) {
    return {};
  }
}

ExitCode status(const Invocation& call) {
  Session session(call);
  const Runtime runtime(session.run_options().resources);
  Reservation memory(runtime, "the report");
  std::string text;
  Json files = Json::array();
  const ExitCode code = for_each_file(call, files, [&](const std::string& path) {
    const Contents contents = read_checkpoint(path, runtime);
    memory.grow((call.has("json") ? 3000 : 500) * static_cast<double>(contents.order.size()));
    std::vector<const JobRecord*> records;
    records.reserve(contents.order.size());
    for (const std::string& name : contents.order) records.push_back(&contents.jobs.at(name));
    const std::vector<std::string> labels = labels_of(records, *call.families, runtime);

    text += fmt::format("{}: {}, {}\n", path, contents.shard.text(),
                        contents.is_being_written ? "running" : "not running");
    std::map<std::string, LayerFileHeader> layers;
    for (const LayerFileHeader& header : layer_files_beside(path)) layers[header.job] = header;
    Json jobs = Json::array();
    for (std::size_t i = 0; i < records.size(); ++i) {
      runtime.check();
      const JobRecord& record = *records[i];
      const auto saved = layers.find(record.name);
      const JobStatus standing(record, contents.shard,
                               saved != layers.end() ? &saved->second : nullptr);
      if (!call.has("json")) {
        text += standing.text(labels[i]);
        continue;
      }
      Json job = standing.json();
      if (record.plan.wanted > 0 && record.name.find(" --up-to ") != std::string::npos)
        job.set("partial_counts", what_subtotal_counts(record, *call.families, runtime));
      jobs.push(job);
    }
    Json file = Json::object();
    file.set("path", path).set("running", contents.is_being_written);
    if (contents.shard.is_shard())
      file.set("shard", contents.shard.index).set("shards", contents.shard.of);
    files.push(file.set("jobs", jobs));
  });
  Json json = Json::object();
  json.set("format", kJsonFormat).set("files", files);
  session.write([&] { session.output().offer(call.has("json") ? json.line() : text); });
  return code;
}

}  // namespace

Verb status_verb() {
  return {.name = "status",
          .summary = "Show how much of the job in a checkpoint is done.",
          .subject = Verb::Subject::paths,
          .options = {"json", "output", "time-limit", "memory"},
          .run = status};
}

}  // namespace census::detail
