#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/text/parse.hpp>
#include <census/search/sampling.hpp>

namespace census::detail {
namespace {

ExitCode sample(const Invocation& call) {
  const Session session(call);
  const Job job(*call.family, call.params(session.runtime()),
                call.question(Question::Goal::sample));
  const auto format = static_cast<ListFormat>(call.format({"text", "jsonl", "csv"}));
  const std::uint64_t samples =
      call.has("samples")
          ? parse_integer(call.text("samples"), "--samples", 1, power(10, 18)).get_ui()
          : 1;
  const std::uint64_t seed = call.seed().value_or(std::random_device()());

  session.write([&](Output& output) {
    Listing listing =
        listing_for(job, format, [&](std::string_view lines) { output.write(lines); });
    const auto receive = [&](const Solution& solution) {
      listing.add(solution);
      session.runtime().check();
    };
    Sampling sampling{Random(seed), samples, receive};
    const auto draw = call.has("method") ? draw_samples : draw_samples_by_any_method;
    draw(job, session.runtime(), sampling);
    listing.flush();
    if (listing.written() == 0) tell("there is no solution to draw");
  });
  return ExitCode::done;
}

}  // namespace

Verb sample_verb() {
  return {.name = "sample",
          .summary = "random solutions, exactly uniform and independent",
          .options = with_run_options({"samples", "seed", "format", "up-to"}),
          .applies =
              [](const Family& family) { return family.method_with(&Method::sample) != nullptr; },
          .why_not = "it has no set of solutions to draw from",
          .run = sample};
}

}  // namespace census::detail
