#include <census/cli/help.hpp>

#include <census/cli/messages.hpp>
#include <census/cli/options.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

std::string entry(std::string_view term, std::string_view meaning) {
  constexpr std::size_t kWidth = 75;
  std::string text;
  for (; meaning.size() > kWidth && meaning.rfind(' ', kWidth) != std::string_view::npos;
       term = "") {
    const std::size_t end = meaning.rfind(' ', kWidth);
    text += fmt::format("  {:<22} {}\n", term, meaning.substr(0, end));
    meaning.remove_prefix(end + 1);
  }
  return text + fmt::format("  {:<22} {}\n", term, meaning);
}

HelpEntry parameter_entry(const Parameter& parameter) {
  if (parameter.kind == Parameter::Kind::flag) return {"--" + parameter.name, parameter.help};
  std::vector<std::string> notes;
  if (parameter.kind == Parameter::Kind::integer) {
    notes.push_back(fmt::format("{}..{}{}", parameter.least,
                                parameter.most ? parameter.most->get_str() : "",
                                parameter.allows_any ? " or any" : ""));
  }
  if (!parameter.default_value.is_null() || parameter.allows_any) {
    notes.push_back("default " +
                    (parameter.default_value.is_null() ? "any" : parameter.default_value.text()));
  }
  constexpr const char* kValues[] = {"N", "", "TEXT", "FILE"};
  if (parameter.letter != 0) notes.push_back(fmt::format("also -{}", parameter.letter));
  return {fmt::format("--{} {}", parameter.name, kValues[static_cast<int>(parameter.kind)]),
          parameter.help + (notes.empty() ? "" : " (" + join(notes, "; ") + ")")};
}

/// The families' own examples: of one verb if it is given, and of one family if that is.
std::string examples(const Registry& families, const Verb* verb, const Family* only) {
  std::string text;
  for (const Family& family : families) {
    if (only != nullptr && only != &family) continue;
    for (const std::string& example : family.help.examples) {
      if (verb != nullptr && !example.starts_with(verb->name + ' ')) continue;
      text += fmt::format("  {} {}\n", program_name(), example);
      if (verb == nullptr) break;
    }
  }
  return text.empty() ? "" : "\nExamples:\n" + text;
}

std::string family_list(const Registry& families, const Verb* verb) {
  std::string text;
  for (const Family& family : families) {
    if (!family.help.one_off && (verb == nullptr || verb->serves(family)))
      text += entry(family.name, family.summary);
  }
  return text.empty() ? "" : "\nFamilies:\n" + text;
}

}  // namespace

std::string general_help(const Registry& families) {
  std::string text = fmt::format(
      "Counts, lists and verifies the solutions of combinatorial problems, exactly.\n\n"
      "Usage: {} VERB {} [family options] [run options]\n\n"
      "A verb says what to do, and a family says which kind of problem to do it on.\n\nVerbs:\n",
      program_name(), families.size() == 1 ? "[FAMILY]" : "FAMILY");
  for (const Verb& verb : verbs()) text += entry(verb.name, verb.summary);
  return text + family_list(families, nullptr) + examples(families, nullptr, nullptr) +
         fmt::format(
             "\nRun '{} VERB FAMILY --help' to see the options.\n"
             "The exit status is 0 for a complete result, 1 if a claim is refuted or methods "
             "disagree,\n"
             "2 for bad input, 3 if the run was stopped or had no second opinion, and 4 if memory "
             "or\n"
             "disk space ran out.\n",
             program_name());
}

std::string verb_help(const Verb& verb, const Registry& families, const Family* family) {
  constexpr const char* kSubjects[] = {"", "FAMILY ", "PATH... ", "[FAMILY] "};
  std::string text = fmt::format(
      "Usage: {} {} {}[options]\n", program_name(), verb.name,
      family != nullptr ? family->name + ' ' : kSubjects[static_cast<int>(verb.subject)]);
  for (const std::string& sign : verb.family_signs) {
    text += fmt::format("       {} {} FAMILY --{} {} [options]\n", program_name(), verb.name, sign,
                        find_option(sign)->value);
  }
  text += fmt::format("\n{}\n", verb.summary);
  text += family != nullptr ? '\n' + family_help(*family) : family_list(families, &verb);
  text += "\nOptions:\n";
  for (const std::string& name : verb.options) {
    if (family != nullptr && !option_applies(name, *family)) continue;
    const Option& option = *find_option(name);
    text += entry(fmt::format("--{} {}", name, option.value), option.help);
  }
  return text + examples(families, &verb, family);
}

std::vector<HelpEntry> family_entries(const Family& family) {
  std::vector<HelpEntry> entries(family.parameters.size());
  std::transform(family.parameters.begin(), family.parameters.end(), entries.begin(),
                 parameter_entry);
  entries.push_back({"verbs", join(verbs_of(family))});
  entries.push_back({"methods", join(family.method_names())});
  if (!family.why_no_dp().empty()) entries.push_back({"no dp", "because " + family.why_no_dp()});
  entries.push_back({"quantities", join(family.quantities())});
  const auto add_names = [&](const char* option, std::vector<std::string> names,
                             Parameter::Declares what) {
    if (const Parameter* offer = family.parameter_that(what)) names.push_back(offer->declared);
    if (!names.empty()) entries.push_back({option, join(names)});
  };
  add_names("--by", family.statistic_names(), Parameter::Declares::statistic);
  add_names("--up-to", family.equivalence_names(), Parameter::Declares::symmetry);
  return entries;
}

std::string family_help(const Family& family) {
  std::string text = fmt::format("{}: {}\n", family.name, family.summary);
  for (const auto& [term, meaning] : family_entries(family)) text += entry(term, meaning);
  return text;
}

}  // namespace census::detail
