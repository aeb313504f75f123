#include <census/cli/report.hpp>
#include <census/cli/verb.hpp>

namespace census::detail {
namespace {

std::string picture(const Job& job, const Answer& answer) {
  if (!answer.solution) {
    if (answer.quantities.empty()) return "no solution\n";
    return std::prev(answer.quantities.end())->second.text() + '\n';
  }
  return job.family->picture(job.params, *answer.solution);
}

ExitCode solve(const Invocation& call) {
  Session session(call);
  const Runtime& runtime = session.runtime();
  const std::vector<Method>& methods = call.family->methods;
  const bool finds_solutions =
      !call.has("of") &&
      std::any_of(methods.begin(), methods.end(), [](const Method& m) { return bool(m.solve); });
  const Job job(*call.family, call.params(runtime),
                call.question(finds_solutions ? Question::Goal::solve : Question::Goal::evaluate));
  report(call, session, job, finds_solutions ? picture : quantity_text);
  return ExitCode::done;
}

}  // namespace

Verb solve_verb() {
  return {.name = "solve",
          .summary = "the answer: the first solution, drawn, or one quantity",
          .options = with_job_options({"of", "up-to"}),
          .run = solve};
}

}  // namespace census::detail
