#include <census/problem/setting.hpp>

#include <census/problem/ambiguity.hpp>
#include <census/text/formula_parser.hpp>
#include <census/text/parse.hpp>

#include <algorithm>
#include <set>

namespace census::detail {

bool is_range(const Value& value) {
  return value.is<std::string>() && value.as<std::string>().find("..") != std::string::npos;
}

bool makes_index(const Family& family, const Setting& setting) {
  return setting.is_index || setting.is_column ||
         (family.parameter(setting.name).kind == Parameter::Kind::integer &&
          is_range(setting.value));
}

Setting parse_assignment(std::string_view text, std::string_view what, bool is_index) {
  const std::size_t equals = text.find('=');
  const std::string name(trim(text.substr(0, equals)));
  if (equals == std::string_view::npos || (is_index && !is_formula_name(name))) {
    throw UsageError("{} needs NAME={}, not {}", what, is_index ? "RANGE" : "VALUE", quote(text));
  }
  return {name, std::string(text.substr(equals + 1)), is_index};
}

std::uint64_t parse_modulus(std::string_view text) {
  return parse_integer(text, option_text("modulus"), 2, power(2, 64) - 1).get_ui();
}

Record implied_options(const Family& family, const std::vector<Setting>& settings,
                       const std::string& by) {
  std::set<std::string> given;
  for (const Setting& setting : settings) {
    if (!setting.is_index && !given.insert(setting.name).second)
      throw UsageError("<<{}>> is given twice", setting.name);
  }
  Record implied;
  for (const Statistic& statistic : family.statistics) {
    if (statistic.name == by && !statistic.frees.empty() && !given.contains(statistic.frees))
      implied.set(statistic.frees, Value());
  }
  if (const Parameter* option = family.parameter_that(Parameter::Declares::statistic);
      option != nullptr && !by.empty())
    implied.set(option->name, by);
  return implied;
}

Params resolved(const Family& family, const Record& given, bool is_stored, const Runtime& runtime) {
  Params all;
  for (const Parameter& declared : family.parameters)
    all.set(declared.name, declared.default_value);
  for (const auto& [option, value] : given)
    all.set(option, family.parameter(option).accept(value, runtime));
  try {
    if (family.resolve) family.resolve(all, given);
  } catch (const Ambiguity& doubt) {
    if (!is_stored) throw;
    runtime.tell(
        fmt::format("warning: {}, as claims of format 1 and stored jobs take it", doubt.reading));
    return doubt.stored;
  }
  return all;
}

Params with_model(const Family& family, Params params, const Runtime& runtime) {
  if (family.compile) params.attach(family.compile(params, runtime));
  return params;
}

Params params_of(const Family& family, const std::vector<Setting>& settings, const std::string& by,
                 const Runtime& runtime) {
  Record given = implied_options(family, settings, by);
  for (const Setting& setting : settings) {
    if (makes_index(family, setting))
      throw UsageError("<<{}>> takes one value here; a range needs <<verb table>>", setting.name);
    given.set(setting.name, setting.value);
  }
  const bool is_stored = std::ranges::any_of(settings, &Setting::is_stored);
  return with_model(family, resolved(family, given, is_stored, runtime), runtime);
}

}  // namespace census::detail
