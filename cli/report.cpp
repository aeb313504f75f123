#include <census/cli/report.hpp>

#include <census/core/version.hpp>
#include <census/io/json.hpp>

#include <cmath>
#include <ctime>

namespace census::detail {
namespace {

Json head(const Job& job, bool complete) {
  Json json = Json::object();
  json.set("format", kJsonFormat)
      .set("version", std::string(version()))
      .set("family", job.family->name)
      .set("params", to_json(*job.family, job.params))
      .set("method", job.method->name);
  if (!job.up_to.empty()) json.set("up_to", job.up_to);
  json.set("complete", complete);
  return json;
}

void add_answer(Json& json, const Job& job, const Answer& answer) {
  for (const auto& [name, value] : answer.quantities) json.set(name, Json::result(value));
  if (answer.digest) json.set("digest", digest_text(*answer.digest));
  if (!job.by.empty()) {
    Json parts = Json::object();
    for (const auto& [key, count] : answer.by) parts.set(std::to_string(key), Json::result(count));
    json.set("by", parts);
  }
  if (job.goal == Question::Goal::solve) {
    json.set("solution", answer.solution ? to_value(*answer.solution, job.family->shape) : Value());
  }
  if (answer.nodes) json.set("nodes", Json::result(*answer.nodes));
}

std::string finish(Json& json, const Runtime& runtime) {
  const auto rounded = [](double seconds) { return Json::real(std::round(seconds * 1e6) / 1e6); };
  return json.set("threads", runtime.threads())
      .set("simd", std::string(name_of(runtime.simd())))
      .set("seconds", rounded(runtime.elapsed().count()))
      .set("cpu_seconds", rounded(static_cast<double>(std::clock()) / CLOCKS_PER_SEC))
      .line();
}

}  // namespace

void report(const Invocation& call, const Session& session, const Job& job,
            const std::function<Answer()>& compute,
            const std::function<std::string(const Answer&)>& to_text) {
  session.write([&](Output& output) {
    Answer answer;
    try {
      answer = compute();
    } catch (const Stopped& stop) {
      if (!call.has("json")) throw;
      Json json = head(job, false);
      json.set("partial", Json::result(stop.partial ? Value(*stop.partial) : Value()));
      output.write(finish(json, session.runtime()));
      throw;
    }
    if (!call.has("json")) return output.write(to_text(answer));
    Json json = head(job, true);
    add_answer(json, job, answer);
    output.write(finish(json, session.runtime()));
  });
}

std::string quantity_text(const Job& job, const Answer& answer) {
  std::string text = answer.quantities.at(job.quantity).text();
  if (answer.digest) text += ' ' + digest_text(*answer.digest);
  text += '\n';
  for (const auto& [key, count] : answer.by) text += fmt::format("{} {}\n", key, count);
  return text;
}

}  // namespace census::detail
