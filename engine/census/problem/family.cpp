#include <census/problem/family.hpp>

#include <census/base/error.hpp>
#include <census/problem/setting.hpp>
#include <census/text/parse.hpp>

#include <algorithm>

namespace census {
namespace {

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

}  // namespace

const Parameter& Family::parameter(std::string_view wanted) const {
  for (const Parameter& candidate : parameters) {
    if (candidate.name == wanted) return candidate;
  }
  throw UsageError("{} has no option {}; {}", name, detail::quote(wanted),
                   detail::suggestion(wanted, names_of(parameters), "its options are"));
}

const Parameter* Family::parameter_that(Parameter::Declares what) const {
  const auto found = std::ranges::find(parameters, what, &Parameter::declares);
  return found != parameters.end() ? &*found : nullptr;
}

Params Family::params(const Record& given, const Runtime& runtime) const {
  return detail::with_model(*this, detail::resolved(*this, given, false, runtime), runtime);
}

Record Family::shown(const Params& values) const {
  Record set;
  for (const Parameter& option : parameters) {
    if (values.has(option.name)) {
      set.set(option.name, values.at(option.name));
    } else if (option.allows_any && !option.default_value.is_null()) {
      set.set(option.name, "any");
    }
  }
  return set;
}

std::vector<std::string> Family::warnings_of(const Params& values) const {
  std::vector<std::string> all = warnings ? warnings(values) : std::vector<std::string>();
  if (const CompiledModel* model = values.compiled())
    all.insert(all.end(), model->warnings.begin(), model->warnings.end());
  return all;
}

std::string Family::picture(const Params& values, const Solution& solution) const {
  return draw ? draw(values, solution) : to_value(solution, shape).text() + '\n';
}

const Method* Family::method_named(std::string_view wanted) const {
  return method_with([&](const Method& method) { return method.name == wanted; });
}

std::string Family::why_no_dp() const {
  const Method* search = method_with(&Method::is<detail::TreeMethod>);
  if (search == nullptr || method_named("dp") != nullptr) return "";
  return search->as<detail::TreeMethod>()->why_no_dp;
}

std::vector<std::string> Family::method_names() const { return names_of(methods); }

std::vector<std::string> Family::statistic_names() const { return names_of(statistics); }
std::vector<std::string> Family::equivalence_names() const { return names_of(equivalences); }

std::vector<std::string> Family::quantities() const {
  std::vector<std::string> all;
  for (const Method& method : methods) {
    for (const std::string& quantity : method.quantities) {
      if (!detail::contains(all, quantity)) all.push_back(quantity);
    }
  }
  return all;
}

Registry::Registry(std::initializer_list<Family> families, std::string_view suite)
    : Registry(std::vector(families), suite) {}

Registry::Registry(std::vector<Family> families, std::string_view suite)
    : families_(std::move(families)), suite_(suite) {}

const Family* Registry::find(std::string_view name) const {
  for (const Family& family : families_) {
    if (family.name == name) return &family;
  }
  return nullptr;
}

const Family& Registry::at(std::string_view name) const {
  if (const Family* family = find(name)) return *family;
  throw UsageError("there is no family {}; {}", detail::quote(name),
                   detail::suggestion(name, names(), "the families are"));
}

std::vector<std::string> Registry::names() const { return names_of(families_); }

}  // namespace census
