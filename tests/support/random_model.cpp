#include "support/random_model.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace census::test {
namespace {

constexpr double kMostAssignments = 12'000;

// What most domains of one model are like. The propagators differ with the width of a domain.
enum Shape : std::uint8_t { kTiny, kIndices, kSmall, kWide };

Longs interval(long least, long most) {
  Longs values(most - least + 1);
  std::iota(values.begin(), values.end(), least);
  return values;
}

std::string set_text(const Longs& members) {
  if (members.size() > 1 && members.back() - members.front() + 1 == std::ssize(members))
    return fmt::format("{}..{}", members.front(), members.back());
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

Longs sorted_set(Longs values) {
  const std::set<long> members(values.begin(), values.end());
  return {members.begin(), members.end()};
}

}  // namespace

RandomModel::RandomModel(std::uint64_t seed, std::size_t predicates) : random_(seed) {
  const long shape = pick(kTiny, kWide);
  const bool has_helpers = pick(0, 2) == 0;
  double assignments = 1;
  for (long left = pick(3, 16); left > 0; --left) {
    Variable made{.is_boolean = pick(0, shape == kTiny ? 1 : 3) == 0};
    made.domain = made.is_boolean ? Longs{0, 1} : any_domain(pick(0, 7) > 0 ? shape : long{kSmall});
    made.is_output = !has_helpers || variables.empty() || pick(0, 1) == 0;
    if (const Term other = any_term(made.is_boolean); other.is_variable && pick(0, 9) == 0)
      made.alias = static_cast<int>(other.value);
    const double choices = made.alias < 0 ? static_cast<double>(made.domain.size()) : 1;
    if (assignments * choices > kMostAssignments) continue;
    assignments *= choices;
    planted_.push_back(made.alias < 0 ? one_of(made.domain) : planted_[made.alias]);
    made.domain.push_back(planted_.back());
    made.domain = sorted_set(made.domain);
    variables.push_back(std::move(made));
  }

  const std::span<const Predicate> all(flatzinc_predicates().data(), predicates);
  for (long left = pick(1, 6); left > 0; --left) {
    const Predicate& predicate = all[pick(0, std::ssize(all) - 1)];
    Call call = any_call(predicate);
    const bool is_planted = pick(0, 19) > 0;
    for (int tries = 0; is_planted && tries < 400 && !call.holds(planted_); ++tries)
      call = any_call(predicate);
    if (!is_planted || call.holds(planted_)) calls.push_back(std::move(call));
  }

  const std::vector<std::string> choices{"input_order", "first_fail", "anti_first_fail", "smallest",
                                         "largest"};
  if (const Term first = any_term(false), second = any_term(false);
      first.is_variable && second.is_variable && pick(0, 1) == 0) {
    const std::string& choice = choices[pick(0, 4)];
    annotation_ = fmt::format(":: int_search([x{},x{}],{},indomain_{},complete) ", first.value,
                              second.value, choice, pick(0, 1) == 0 ? "min" : "max");
  }
}

Longs RandomModel::any_domain(long shape) {
  const long least = shape == kIndices ? pick(0, 1) : shape == kTiny ? pick(-1, 1) : pick(-5, 2);
  if (shape == kWide && pick(0, 2) == 0) return interval(least, least + one_of({63, 64, 70, 1100}));
  Longs values = interval(least, least + (shape == kTiny ? pick(1, 2) : pick(0, 5)));
  if (values.size() > 2 && pick(0, 2) == 0) values.erase(values.begin() + pick(1, 2));
  if (shape == kWide) values.push_back(one_of({-3000, -70, 64, 127, 1030, 20'000}));
  return sorted_set(values);
}

long RandomModel::any_value() {
  if (variables.empty() || pick(0, 1) == 0) return pick(-3, 4);
  const long var = pick(0, std::ssize(variables) - 1);
  return pick(0, 1) == 0 ? planted_[var] : one_of(variables[var].domain);
}

RandomModel::Term RandomModel::any_term(bool is_boolean) {
  Longs fitting;
  for (long var = 0; var < std::ssize(variables); ++var) {
    if (variables[var].is_boolean == is_boolean) fitting.push_back(var);
  }
  if (!fitting.empty() && pick(0, 6) > 0) return {one_of(fitting), true};
  return {is_boolean ? pick(0, 1) : any_value()};
}

std::vector<RandomModel::Term> RandomModel::any_argument(char letter, long length,
                                                         const Call& call) {
  const auto array = [](long size, const auto& make) {
    std::vector<Term> terms(size);
    std::ranges::generate(terms, make);
    return terms;
  };
  // Most arrays repeat few of their variables.
  const auto terms = [&](long size, bool is_boolean) {
    std::set<long> used;
    return array(size, [&] {
      Term term = any_term(is_boolean);
      for (int tries = 0; tries < 3 && term.is_variable && !used.insert(term.value).second; ++tries)
        term = any_term(is_boolean);
      return term;
    });
  };
  const auto number = [&](int argument) { return call.arguments[argument][0].value; };
  switch (letter) {
    case 'i':
    case 'b': return terms(1, letter == 'b');
    case 'I':
    case 'B': return terms(length, letter == 'B');
    case 'J':
    case 'D': return terms(pick(0, 1) == 0 ? length : pick(0, 6), letter == 'D');
    case 'c': return {{any_value() + (pick(0, 2) == 0 ? any_value() : 0)}};
    case 'C':
      return array(length, [&] { return Term{pick(0, 9) > 0 ? pick(-2, 3) : any_value()}; });
    case 'K': return array(length, [&] { return Term{pick(0, 1)}; });
    case 'o': return {{pick(-1, 1)}};
    case 'n': return {{pick(1, call.arguments.size() < 3 ? 4 : number(1))}};
    case 'd': return array(number(1) * number(2), [&] { return Term{pick(0, number(1))}; });
    case 'F': return array(pick(1, 3), [&] { return Term{pick(1, number(1))}; });
    case 'S': return array(pick(0, 4), [&] { return Term{any_value()}; });
    default: {
      long cell = 0;
      return array(length * one_of({1, 3, 10, 100}), [&] {
        const Term& column = call.arguments[0][cell++ % length];
        if (pick(0, 9) == 0) return Term{any_value()};
        return column.is_variable ? Term{one_of(variables[column.value].domain)} : column;
      });
    }
  }
}

RandomModel::Call RandomModel::any_call(const Predicate& predicate) {
  Call call{&predicate};
  const long length = pick(0, 3) > 0 ? pick(2, 5) : one_of({1, 7, 9});
  for (const char letter : predicate.signature)
    call.arguments.push_back(any_argument(letter, length, call));
  return call;
}

bool RandomModel::Call::holds(const Longs& values) const {
  static thread_local std::vector<Longs> numbers;  // Kept for its memory.
  numbers.resize(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    numbers[i].clear();
    for (const Term& term : arguments[i])
      numbers[i].push_back(term.is_variable ? values[term.value] : term.value);
  }
  return predicate->holds(numbers);
}

std::vector<std::string> RandomModel::Call::argument_texts() const {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto is_one_of = [&](std::string_view letters) {
      return letters.find(predicate->signature[i]) != std::string_view::npos;
    };
    Longs members;
    std::vector<std::string> items;
    for (const auto& [value, is_variable] : arguments[i]) {
      members.push_back(value);
      items.push_back(is_variable         ? fmt::format("x{}", value)
                      : is_one_of("bBDK") ? fmt::to_string(value == 1)
                                          : fmt::to_string(value));
    }
    texts.push_back(is_one_of("SF")      ? set_text(sorted_set(members))
                    : is_one_of("ibcon") ? items[0]
                                         : fmt::format("[{}]", fmt::join(items, ",")));
  }
  return texts;
}

std::string RandomModel::declarations() const {
  std::string text;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const auto& [domain, is_boolean, is_output, alias] = variables[i];
    text += fmt::format("var {}: x{}{}{};\n", is_boolean ? "bool" : set_text(domain), i,
                        is_output ? " :: output_var" : "",
                        alias >= 0 ? fmt::format(" = x{}", alias) : "");
  }
  return text;
}

std::string RandomModel::flatzinc() const {
  std::string text = declarations();
  for (const Call& call : calls) {
    text += fmt::format("constraint {}({});\n", call.predicate->name,
                        fmt::join(call.argument_texts(), ","));
  }
  return text + "solve " + annotation_ + "satisfy;\n";
}

std::set<Longs> RandomModel::solutions() const {
  std::set<Longs> found;
  Longs values;
  extend(values, found);
  return found;
}

void RandomModel::extend(Longs& values, std::set<Longs>& found) const {
  if (values.size() == variables.size()) {
    if (!std::ranges::all_of(calls, [&](const Call& call) { return call.holds(values); })) return;
    Longs outputs;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (variables[i].is_output) outputs.push_back(values[i]);
    }
    found.insert(outputs);
    return;
  }
  const Variable& next = variables[values.size()];
  for (const long value : next.domain) {
    if (next.alias >= 0 && value != values[next.alias]) continue;
    values.push_back(value);
    extend(values, found);
    values.pop_back();
  }
}

}  // namespace census::test
