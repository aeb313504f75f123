#include <census/cli/result_text.hpp>
#include <census/cli/verb.hpp>

namespace census::detail {
namespace {

ExitCode solve(const Invocation& call) { return print_result(call, api::solve); }

}  // namespace

Verb solve_verb() {
  return {.name = "solve",
          .summary = "Show the first solution, or compute one quantity.",
          .options = with_job_options({"of", "up-to", "check"}),
          .run = solve};
}

}  // namespace census::detail
