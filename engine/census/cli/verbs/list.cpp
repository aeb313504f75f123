#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

ExitCode list(const Invocation& call) {
  const Session session(call);
  const Job job(*call.family, call.params(session.runtime()), call.question(Question::Goal::list));
  const auto format = static_cast<ListFormat>(call.format({"text", "jsonl", "csv"}));
  const std::uint64_t limit =
      call.has("limit")
          ? parse_integer(call.text("limit"), "--limit", 0, Listing::kUnlimited).get_ui()
          : Listing::kUnlimited;

  session.write([&](Output& output) {
    Listing listing = listing_for(
        job, format, [&](std::string_view lines) { output.write(lines); }, limit);
    try {
      if (limit > 0) job.method->list(job, session.runtime(), listing);
    } catch (const Stopped& stop) {
      throw Stopped(fmt::format("{} after {} lines; the list is not complete", stop.what(),
                                listing.written() + output.lines_of_broken_write()));
    }
  });
  return ExitCode::done;
}

}  // namespace

Verb list_verb() {
  return {
      .name = "list",
      .summary = "the solutions, one a line, always in the same order",
      .options = with_run_options({"limit", "format", "up-to"}),
      .applies = [](const Family& family) { return family.method_with(&Method::list) != nullptr; },
      .why_not = "it gives values, not a set of solutions",
      .run = list};
}

}  // namespace census::detail
