#include <census/cli/result_text.hpp>
#include <census/cli/verb.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

ExitCode count(const Invocation& call) { return print_result(call, api::count); }

}  // namespace

Verb count_verb() {
  return {.name = "count",
          .summary = "Count the solutions.",
          .options = with_job_options({"digest", "by", "up-to", "shard"}),
          .applies = [](const Family& family) { return contains(family.quantities(), "count"); },
          .why_not = "it asks for a value, not for how many solutions there are",
          .run = count};
}

}  // namespace census::detail
