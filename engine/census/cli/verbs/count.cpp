#include <census/cli/messages.hpp>
#include <census/cli/result_text.hpp>
#include <census/cli/verb.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

ExitCode count(const Invocation& call) {
  if (call.has("effort") && !call.has("confirm")) throw UsageError("--effort goes with --confirm");
  if (!call.has("confirm")) return print_result(call, api::count);
  std::optional<api::Result> result;
  print_result(call, [&](const api::Request& request) {
    return result.emplace(api::confirm(request, call.confirmation()));
  });
  const std::string unconfirmed = result.value().unconfirmed();
  if (!unconfirmed.empty()) tell(unconfirmed);
  tell(fmt::format("independent methods: {}; ran: {}", result.value().independent,
                   join(result.value().answer.methods)));
  return unconfirmed.empty() ? ExitCode::done : ExitCode::stopped;
}

}  // namespace

Verb count_verb() {
  return {.name = "count",
          .summary = "Count the solutions.",
          .options =
              with_job_options({"digest", "by", "up-to", "modulus", "confirm", "effort", "shard"}),
          .applies = [](const Family& family) { return contains(family.quantities(), "count"); },
          .why_not = "it asks for a value, not for how many solutions there are",
          .run = count};
}

}  // namespace census::detail
