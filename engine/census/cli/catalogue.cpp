#include <census/cli/catalogue.hpp>

#include <census/base/version.hpp>
#include <census/cli/verb.hpp>
#include <census/io/json.hpp>

namespace census::detail {
namespace {

Value as_list(const std::vector<std::string>& words) {
  return Value::List(words.begin(), words.end());
}

Json describe(const Parameter& parameter) {
  constexpr const char* kKinds[] = {"integer", "flag", "text", "file"};
  Json json = Json::object();
  json.set("name", parameter.name)
      .set("type", kKinds[static_cast<int>(parameter.kind)])
      .set("default", parameter.allows_any && parameter.default_value.is_null()
                          ? "any"
                          : parameter.default_value)
      .set("help", parameter.help);
  if (parameter.kind == Parameter::Kind::integer) {
    json.set("min", parameter.least)
        .set("max", parameter.most ? Value(*parameter.most) : Value())
        .set("any", parameter.allows_any);
  }
  return json;
}

Json describe(const Family& family) {
  Json options = Json::array();
  for (const Parameter& parameter : family.parameters) options.push(describe(parameter));
  Json json = Json::object();
  json.set("name", family.name)
      .set("summary", family.summary)
      .set("options", options)
      .set("verbs", as_list(verbs_of(family)))
      .set("methods", as_list(family.method_names()))
      .set("quantities", as_list(family.quantities()))
      .set("by", as_list(family.statistic_names()))
      .set("up_to", as_list(family.equivalence_names()));
  return json;
}

}  // namespace

std::string families_json(const Registry& families, bool with_one_offs) {
  Json all = Json::array();
  for (const Family& family : families) {
    if (with_one_offs || !family.help.one_off) all.push(describe(family));
  }
  return Json::object()
      .set("format", kJsonFormat)
      .set("version", std::string(version()))
      .set("families", all)
      .line();
}

}  // namespace census::detail
