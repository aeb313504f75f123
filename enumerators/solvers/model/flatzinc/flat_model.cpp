#include <enumerators/solvers/model/flatzinc/flat_model.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>

namespace census::detail::csp {

std::string Output::item_text(std::span<const Pair> numbers, std::size_t item) const {
  numbers = numbers.subspan(item * numbers_per_item(), numbers_per_item());
  if (type == Type::set) {
    std::vector<std::string> present;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (numbers[i].second != 0) present.push_back(std::to_string(members[i]));
    }
    return '{' + join(present, ",") + '}';
  }
  if (is_optional && numbers[0].second == 0) return "<>";
  const Int value = numbers.back().second;
  return type == Type::boolean ? fmt::to_string(value != 0) : fmt::to_string(value);
}

std::size_t Output::items() const {
  std::size_t count = 1;
  for (const auto& [first, last] : index_sets) count *= last < first ? 0 : last - first + 1;
  return count;
}

std::string Output::name_of_number(std::size_t number) const {
  if (type == Type::literals) return std::to_string(members[number]);
  std::vector<std::string> indices(index_sets.size());
  for (std::size_t i = indices.size(), item = number / numbers_per_item(); i-- > 0;) {
    const auto [first, last] = index_sets[i];
    const std::size_t size = last - first + 1;
    indices[i] = std::to_string(first + static_cast<Int>(item % size));
    item /= size;
  }
  std::string item = indices.empty() ? name : name + '[' + join(indices, ",") + ']';
  if (type == Type::set) return fmt::format("{} in {}", members[number % members.size()], item);
  return is_optional && number % 2 == 0 ? "occurs(" + item + ')' : item;
}

std::string Output::assignment(std::span<const Pair> numbers) const {
  if (type == Type::literals) {
    std::string line;
    for (std::size_t i = 0; i < members.size(); ++i)
      line += fmt::format("{} ", numbers[i].second != 0 ? members[i] : -members[i]);
    return line + "0\n";
  }
  std::vector<std::string> texts;
  std::size_t width = 0;
  for (std::size_t i = 0; i < items(); ++i) {
    texts.push_back(item_text(numbers, i));
    width = std::max(width, texts.back().size());
  }
  if (index_sets.empty()) return fmt::format("{} = {};\n", name, texts[0]);
  if (index_sets.size() == 1 && index_sets[0].first == 1)
    return fmt::format("{} = [{}];\n", name, join(texts));

  std::string text = fmt::format("{} = array{}d(", name, index_sets.size());
  for (const auto& [first, last] : index_sets) text += fmt::format("{}..{}, ", first, last);
  if (index_sets.size() == 1) return text + '[' + join(texts) + "]);\n";
  text += '[';
  const std::size_t row = index_sets.back().second - index_sets.back().first + 1;
  for (std::size_t i = 0; i < texts.size(); ++i)
    text +=
        fmt::format("{}{}{:>{}}", i > 0 ? "," : "", i % row == 0 ? "\n  " : " ", texts[i], width);
  return text + "]);\n";
}

void adopt_fields(std::span<Output> outputs) {
  const Output& layout = outputs[0];
  const std::vector<std::string_view> pieces = split(layout.name, '$');
  std::map<std::string, std::size_t> named;
  for (std::size_t k = 1; k < pieces.size(); k += 2) ++named[std::string(pieces[k])];
  const Int fields = layout.members.empty() ? 0 : layout.members[0];
  for (Int field = 1; field <= fields && field < std::ssize(outputs); ++field) {
    Output& output = outputs[field];
    output.is_field = true;
    const std::string key = std::to_string(field);
    if (output.type != Output::Type::layout && named[key] == output.items()) named.erase(key);
  }
  if (!named.empty()) throw UsageError("{} does not fit its fields", quote(layout.name));
}

std::string assignments(std::span<const Output> outputs, const Solution& solution) {
  std::vector<std::span<const Pair>> numbers;
  std::span<const Pair> rest = solution;
  for (const Output& output : outputs) {
    numbers.push_back(rest.first(output.vars.size()));
    rest = rest.subspan(output.vars.size());
  }
  std::string text;
  std::vector<std::size_t> items_shown(outputs.size());
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].type != Output::Type::layout) {
      if (!outputs[i].is_field) text += outputs[i].assignment(numbers[i]);
      continue;
    }
    const std::vector<std::string_view> pieces = split(outputs[i].name, '$');
    for (std::size_t k = 0; k < pieces.size(); ++k) {
      if (k % 2 == 0) {
        text += pieces[k];
        continue;
      }
      const std::size_t field = i + std::stoul(std::string(pieces[k]));
      text += outputs[field].item_text(numbers[field], items_shown[field]++);
    }
    text += ";\n";
  }
  return text;
}

std::string one_line(const std::string& assignments) {
  const std::vector<std::string_view> words = words_of(assignments);
  return replaced(join({words.begin(), words.end()}, " "), "[ ", "[");
}

std::string listed(const std::vector<std::string>& names) {
  constexpr std::ptrdiff_t kMostShown = 20;
  const std::ptrdiff_t more = std::ssize(names) - kMostShown;
  if (more <= 0) return printable(join(names));
  return fmt::format("{} and {} more", listed({names.begin(), names.begin() + kMostShown}), more);
}

void refuse_float(std::string_view name) {
  throw UsageError("{} is a float variable, and only integers, Booleans and sets can be counted",
                   quote(name));
}

void FlatModel::collect_solution() {
  network.solution.clear();
  for (Output& output : outputs) {
    network.solution.insert(network.solution.end(), output.vars.begin(), output.vars.end());
    Bounds all{kInfinity, -kInfinity};
    for (const Var var : output.vars) {
      if (network.domains[var].empty()) continue;
      const Bounds own = network.domains[var].bounds();
      all = {std::min(all.least, own.least), std::max(all.most, own.most)};
    }
    output.range = {std::clamp<Wide>(all.least, -kLargest, kLargest),
                    std::clamp<Wide>(std::max(all.most, all.least), -kLargest, kLargest)};
  }
}

void FlatModel::fix_objective(std::optional<Int> optimum) {
  network.is_at_optimum = objective.has_value();
  if (objective)
    network.add_sum({1}, {objective->var}, optimum ? Domain(*optimum, *optimum) : Domain());
}

std::string FlatModel::name_of(Var var) const {
  for (const Output& output : outputs) {
    const auto found = std::ranges::find(output.vars, var);
    if (found != output.vars.end())
      return "the variable " + output.name_of_number(found - output.vars.begin());
  }
  if (var >= names.size() || names[var].empty()) return "a constant or a helper variable";
  return fmt::format("the {}variable {}", names[var].starts_with("X_INTRODUCED") ? "helper " : "",
                     printable(std::string(names[var])));
}

}  // namespace census::detail::csp
