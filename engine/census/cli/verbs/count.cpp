#include <census/cli/report.hpp>
#include <census/cli/verb.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

ExitCode count(const Invocation& call) {
  Session session(call);
  Question question = call.question();
  question.quantity = "count";
  const Job job(*call.family, call.params(session.runtime()), question);
  report(call, session, job, quantity_text);
  return ExitCode::done;
}

}  // namespace

Verb count_verb() {
  return {.name = "count",
          .summary = "the number of solutions",
          .options = with_job_options({"digest", "by", "up-to", "shard"}),
          .applies = [](const Family& family) { return contains(family.quantities(), "count"); },
          .why_not = "it asks for a value, not for how many solutions there are",
          .run = count};
}

}  // namespace census::detail
