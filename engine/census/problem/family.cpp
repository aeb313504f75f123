#include <census/problem/family.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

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

Method renamed(Method method, std::string name) {
  if (method.derived_from.empty()) method.derived_from = method.name;
  method.name = std::move(name);
  return method;
}

Method revised(Method earlier, Method current, std::function<bool(const Job&)> differs) {
  current.tree_version = earlier.tree_version + 1;
  current.earlier = std::make_shared<Method>(std::move(earlier));
  current.differs_from_earlier = std::move(differs);
  return current;
}

Method revised_for_classes(Method search) {
  Method earlier = search;
  earlier.count_fixed = nullptr;
  earlier.prunes_classes = false;
  // Classes of one size were always counted by division.
  return revised(std::move(earlier), std::move(search), [](const Job& job) {
    return job.group && (job.sieves() || !job.group->class_size);
  });
}

Method by_least_members(Method search) {
  Method method = renamed(std::move(search), "canonical");
  method.count_fixed = nullptr;
  method.is_for_classes = true;
  return method;
}

Method with_quantity(Method method, const std::string& quantity,
                     const std::function<Value(const Job&, const Ask&)>& work_out) {
  method.quantities.push_back(quantity);
  method.evaluate = [=, others = method.evaluate](const Job& job,
                                                  const Runtime& runtime) -> Answer {
    if (job.quantity != quantity) return others(job, runtime);
    const auto ask = [&](Question question) {
      question.method = job.method->name;
      return evaluate(Job(*job.family, job.params, question), runtime);
    };
    return {{{quantity, work_out(job, ask)}}};
  };
  return method;
}

const Statistic& Family::statistic(std::string_view wanted) const {
  return statistics[detail::parse_choice(wanted, "--by for " + name, statistic_names())];
}

const Parameter& Family::parameter(std::string_view wanted) const {
  for (const Parameter& candidate : parameters) {
    if (candidate.name == wanted) return candidate;
  }
  throw UsageError("{} has no option {}; its options are {}", name, detail::quote(wanted),
                   detail::join(names_of(parameters)));
}

Params Family::params(const Record& given) const {
  Params all;
  for (const Parameter& declared : parameters) all.set(declared.name, declared.fallback);
  for (const auto& [option, value] : given) all.set(option, parameter(option).accept(value));
  if (resolve) resolve(all, given);
  return all;
}

std::string Family::picture(const Params& values, const Solution& solution) const {
  return draw ? draw(values, solution) : to_value(solution, shape).text() + '\n';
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

Listing detail::listing_for(const Job& job, ListFormat format, Listing::Sink sink,
                            std::uint64_t limit) {
  Listing listing(format, job.family->shape, std::move(sink), limit);
  if (job.family->spell)
    listing.spell_with(
        [&job](const Solution& solution) { return job.family->spell(job.params, solution); });
  return listing;
}

Registry::Registry(std::initializer_list<Family> families, std::string_view suite)
    : families_(families), suite_(suite) {}

const Family* Registry::find(std::string_view name) const {
  for (const Family& family : families_) {
    if (family.name == name) return &family;
  }
  return nullptr;
}

const Family& Registry::at(std::string_view name) const {
  if (const Family* family = find(name)) return *family;
  throw UsageError("there is no family {}; the families are {}", detail::quote(name),
                   detail::join(names()));
}

std::vector<std::string> Registry::names() const { return names_of(families_); }

}  // namespace census
