#include <census/bench/report.hpp>
#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/io/toml.hpp>
#include <census/runtime/input_file.hpp>
#include <census/text/parse.hpp>

#include <set>

namespace census::detail {
namespace {

std::vector<unsigned> thread_counts(const Invocation& call) {
  std::set<unsigned> counts;
  if (call.has("threads")) {
    for (const std::string_view count : split(call.options.at("threads"), ','))
      counts.insert(parse_integer(count, "each of --threads", 1, Resources::kMostThreads).get_ui());
  } else {
    const unsigned granted = Runtime(call.resources()).threads();
    counts = {granted};
    for (unsigned count = 1; count < granted && !call.has("stress"); count *= 2)
      counts.insert(count);
  }
  return {counts.begin(), counts.end()};
}

Plan plan_of(const Invocation& call) {
  Plan plan{thread_counts(call), call.has("pin")};
  if (call.has("stress") && call.has("repeats"))
    throw UsageError("give --stress or --repeats, not both");
  if (call.has("stress")) plan.stress = parse_duration(call.text("stress"), "--stress");
  if (call.has("repeats"))
    plan.repeats = parse_integer(call.text("repeats"), "--repeats", 1, 1000).get_ui();
  return plan;
}

Suite suite_of(const Invocation& call, const Runtime& runtime) {
  const std::string size = call.has("size") ? call.text("size") : "medium";
  parse_choice(size, "--size", Suite::sizes());
  if (call.has("suite"))
    return {*call.families, *read_input(call.text("suite"), kLargestToml, runtime).content,
            call.text("suite"), size, runtime};
  if (call.families->suite().empty())
    throw UsageError("this program has no suite of its own; give a claim file as --suite");
  return {*call.families, call.families->suite(), "the built-in suite", size, runtime};
}

ExitCode bench(const Invocation& given) {
  const Plan plan = plan_of(given);
  Invocation call = given;
  call.options["threads"] = std::to_string(plan.threads.back());
  Session session(call);
  const Runtime runtime(session.run_options().resources);
  const Suite suite = suite_of(call, runtime);
  std::optional<EarlierRun> earlier;
  if (const std::string path = call.text("compare"); !path.empty())
    earlier.emplace(*read_input(path, EarlierRun::kLargestFile, runtime).content, path, suite,
                    plan);

  std::optional<Output> page;
  if (call.has("report")) page.emplace(call.text("report"), runtime);
  session.write([&] {
    Output& output = session.output();
    const BenchReport report{suite, plan, earlier, runtime.simd(), measure(suite, plan, runtime)};
    session.erase_progress();
    if (page) {
      page->write(report.html());
      page->commit();
    }
    output.write(call.has("json") ? report.json() : report.text());
  });
  return ExitCode::done;
}

}  // namespace

Verb bench_verb() {
  return {.name = "bench",
          .summary = "Measure the speed of this machine, and check every answer.",
          .subject = Verb::Subject::none,
          .options = {"size", "threads", "pin", "repeats", "stress", "suite", "compare", "report",
                      "json", "output", "simd", "time-limit", "memory", "progress"},
          .run = bench};
}

}  // namespace census::detail
