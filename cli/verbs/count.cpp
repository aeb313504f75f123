#include <census/cli/report.hpp>
#include <census/cli/verb.hpp>
#include <census/core/parse.hpp>

namespace census::detail {
namespace {

ExitCode count(const Invocation& call) {
  const Session session(call);
  Question question = call.question();
  question.quantity = "count";
  const Job job(*call.family, call.params(session.runtime()), question);
  report(
      call, session, job, [&] { return evaluate(job, session.runtime()); },
      [&](const Answer& answer) { return quantity_text(job, answer); });
  return ExitCode::done;
}

}  // namespace

Verb count_verb() {
  return {.name = "count",
          .summary = "the number of solutions",
          .options = with_run_options({"digest", "by", "up-to"}),
          .applies = [](const Family& family) { return contains(family.quantities(), "count"); },
          .run = count};
}

}  // namespace census::detail
