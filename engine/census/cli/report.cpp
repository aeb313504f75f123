#include <census/cli/report.hpp>

#include <census/base/version.hpp>
#include <census/text/json.hpp>

#include <cmath>
#include <ctime>

namespace census::detail {
namespace {

void add_answer(Json& json, const Job& job, const Answer& answer) {
  for (const auto& [name, value] : answer.quantities) json.set(name, Json::result(value));
  if (answer.digest) json.set("digest", digest_text(*answer.digest));
  if (!job.by.empty()) {
    Json parts = Json::object();
    for (const auto& [key, count] : answer.by)
      parts.set(job.key_of(key).text(), Json::result(count));
    json.set("by", parts);
  }
  if (job.goal == Question::Goal::solve) {
    json.set("solution", answer.solution ? to_value(*answer.solution, job.family->shape) : Value());
  }
  if (answer.solution && job.family->spell)
    json.set("spelled", job.family->spell(job.params, *answer.solution));
  if (answer.nodes) json.set("nodes", Json::result(*answer.nodes));
}

std::string finish(Json& json, const Runtime& runtime, Answer::Spent earlier) {
  const auto rounded = [](double seconds) { return Json::real(std::round(seconds * 1e6) / 1e6); };
  return json.set("threads", runtime.threads())
      .set("simd", std::string(name_of(runtime.simd())))
      .set("seconds", rounded(earlier.seconds + runtime.elapsed().count()))
      .set("cpu_seconds",
           rounded(earlier.cpu_seconds + static_cast<double>(std::clock()) / CLOCKS_PER_SEC))
      .line();
}

std::string part_json(const Job& job, const Answer& part, const Session& session) {
  Json json = job_json(job);
  json.set("complete", false)
      .set("partial", Json::result(part.partial ? Value(*part.partial) : Value()));
  if (session.shard().is_shard())
    json.set("shard", session.shard().index).set("shards", session.shard().of);
  if (part.nodes) json.set("nodes", Json::result(*part.nodes));
  return finish(json, session.runtime(), part.earlier);
}

}  // namespace

Json job_json(const Job& job) {
  Json json = Json::object();
  json.set("format", kJsonFormat)
      .set("version", std::string(version()))
      .set("family", job.family->name)
      .set("params", to_json(*job.family, job.params))
      .set("method", job.method->name);
  if (!job.up_to.empty()) json.set("up_to", job.up_to);
  return json;
}

std::string answer_json(const Job& job, const Answer& answer, const Runtime& runtime) {
  Json json = job_json(job);
  add_answer(json.set("complete", true), job, answer);
  return finish(json, runtime, answer.earlier);
}

void report(const Invocation& call, Session& session, const Job& job,
            std::string (*to_text)(const Job&, const Answer&)) {
  session.open_checkpoint([&](const auto& visit) { visit(job); });
  session.write([&](Output& output) {
    Answer answer;
    try {
      answer = session.run(job);
    } catch (const Stopped& stop) {
      if (call.has("json")) output.offer(part_json(job, {.partial = stop.partial}, session));
      throw;
    }
    if (Checkpoint* checkpoint = session.runner().checkpoint) checkpoint->flush();
    if (answer.partial)
      return output.write(call.has("json") ? part_json(job, answer, session)
                                           : shard_text(session.shard()));
    output.write(call.has("json") ? answer_json(job, answer, session.runtime())
                                  : to_text(job, answer));
  });
}

std::string quantity_text(const Job& job, const Answer& answer) {
  std::string text = answer.quantities.at(job.quantity).text();
  if (answer.digest) text += ' ' + digest_text(*answer.digest);
  text += '\n';
  for (const auto& [key, count] : answer.by)
    text += fmt::format("{} {}\n", job.key_of(key).text(), count);
  return text;
}

}  // namespace census::detail
