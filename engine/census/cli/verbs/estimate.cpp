#include <census/cli/report.hpp>
#include <census/cli/verb.hpp>
#include <census/text/parse.hpp>
#include <census/search/estimate.hpp>

namespace census::detail {
namespace {

Json interval_json(const Interval& interval) {
  Json json = Json::object();
  json.set("low", Json::real(interval.low))
      .set("mid", Json::real(interval.mid))
      .set("high", Json::real(interval.high));
  return json;
}

std::string estimate_text(const Estimate& found, unsigned threads) {
  const auto line = [](std::string_view name, const Interval& interval) {
    return fmt::format("{:<10} about {:.3g} ({:.3g} to {:.3g})\n", name, interval.mid, interval.low,
                       interval.high);
  };
  return line("nodes", found.nodes) +
         (found.count.mid > 0 ? line("solutions", found.count)
                              : "solutions  none met; there may be some all the same\n") +
         fmt::format("time       about {} ({} to {}) on {} thread{}\n",
                     duration_text(Seconds(found.seconds.mid)),
                     duration_text(Seconds(found.seconds.low)),
                     duration_text(Seconds(found.seconds.high)), threads, threads > 1 ? "s" : "");
}

ExitCode estimate_job(const Invocation& call) {
  const Session session(call);
  const Runtime& runtime = session.runtime();
  Question question = call.question();
  question.quantity = "count";
  if (question.method.empty()) question.method = call.family->method_with(&Method::tree)->name;
  const Job job(*call.family, call.params(runtime), question);
  if (!job.method->tree)
    throw UsageError("only a tree search can be estimated, and --method {} is none",
                     job.method->name);
  session.write([&](Output& output) {
    Estimate found = estimate(*job.method->tree(job, runtime), call.seed().value_or(0), runtime);
    if (job.group && !job.sieves()) {
      for (double* count : {&found.count.low, &found.count.mid, &found.count.high})
        *count /= job.group->class_size.value_or(job.group->motions.size()).get_d();
    }
    Json json = job_json(job);
    json.set("nodes", interval_json(found.nodes))
        .set("count", interval_json(found.count))
        .set("seconds", interval_json(found.seconds))
        .set("threads", runtime.threads());
    output.write(call.has("json") ? json.line() : estimate_text(found, runtime.threads()));
  });
  return ExitCode::done;
}

}  // namespace

Verb estimate_verb() {
  return {
      .name = "estimate",
      .summary = "the nodes, solutions and time of a search, from random probes",
      .options = with_run_options({"digest", "by", "up-to", "seed"}),
      .applies = [](const Family& family) { return family.method_with(&Method::tree) != nullptr; },
      .why_not = "it has no tree search for random probes to go down",
      .run = estimate_job};
}

}  // namespace census::detail
