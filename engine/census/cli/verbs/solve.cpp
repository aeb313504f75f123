#include <census/cli/report.hpp>
#include <census/cli/verb.hpp>

namespace census::detail {
namespace {

std::string picture(const Job& job, const Answer& answer) {
  std::string text =
      answer.solution ? job.family->picture(job.params, *answer.solution) : answer.picture;
  if (text.empty()) {
    const Value last =
        answer.quantities.empty() ? Value() : std::prev(answer.quantities.end())->second;
    return last.is_null() ? "no solution\n" : last.text() + '\n';
  }
  for (const auto& [name, value] : answer.quantities)
    text += fmt::format("{}: {}\n", name, value.text());
  return text;
}

ExitCode solve(const Invocation& call) {
  Session session(call);
  const Runtime& runtime = session.runtime();
  const bool finds_solutions =
      !call.has("of") && call.family->method_with(&Method::solve) != nullptr;
  const Job job(*call.family, call.params(runtime),
                call.question(finds_solutions ? Question::Goal::solve : Question::Goal::evaluate));
  report(call, session, job, finds_solutions ? picture : quantity_text);
  return ExitCode::done;
}

}  // namespace

Verb solve_verb() {
  return {.name = "solve",
          .summary = "the answer: the first solution, drawn, or one quantity",
          .options = with_job_options({"of", "up-to", "check"}),
          .run = solve};
}

}  // namespace census::detail
