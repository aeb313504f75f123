#include <census/cli/catalogue.hpp>
#include <census/cli/help.hpp>
#include <census/cli/session.hpp>

namespace census::detail {
namespace {

ExitCode families(const Invocation& call) {
  std::string text;
  for (const Family& family : *call.families) {
    if (!family.help.one_off || call.has("all"))
      text += (text.empty() ? "" : "\n") + family_help(family);
  }
  Session(call).write(call.has("json") ? families_json(*call.families, call.has("all")) : text);
  return ExitCode::done;
}

}  // namespace

Verb families_verb() {
  return {.name = "families",
          .summary = "Show each family of problems, with its options and methods.",
          .subject = Verb::Subject::none,
          .options = {"json", "all", "output"},
          .run = families};
}

}  // namespace census::detail
