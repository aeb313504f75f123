// With its variables given, MiniZinc evaluates a model and does not flatten it, so this check
// passes through none of the steps that made the network. Only what a `let` leaves open is
// searched.

#include <enumerators/solvers/model/reading_check.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>
#include <enumerators/solvers/model/network/presolve.hpp>
#include <enumerators/solvers/model/search/some_solutions.hpp>

#include <set>

namespace census::detail::csp {
namespace {

constexpr std::size_t kSolutions = 3;
constexpr std::size_t kNearMisses = 3;
constexpr int kTriesForEachMiss = 8;
constexpr std::uint64_t kWorkOfOneSearch = 10'000'000;

struct Trial {
  Solution values;
  bool is_solution;
};

/// Runs a search that may be too long to be worth it.
auto if_quick(const Runtime& runtime, const auto& search)
    -> std::optional<decltype(search(runtime))> {
  try {
    return search(runtime.with_budget(kWorkOfOneSearch));
  } catch (const OverBudget&) {
    return {};
  }
}

/// Whether the numbers stand for values that MiniZinc will take as they are meant. It may hold an
/// absent integer as 0, and then accepts 0 whatever the domain is.
bool can_be_posed(std::span<const Output> outputs, const Solution& values) {
  auto number = values.begin();
  for (const Output& output : outputs) {
    const bool is_integer = output.type == Output::Type::integer;
    for (std::size_t i = 0; i < output.vars.size(); ++i, ++number) {
      const Int value = number->second;
      const bool is_flag = output.is_optional && i % 2 == 0;
      const auto [least, most] = is_integer && !is_flag ? output.range : std::pair<Int, Int>(0, 1);
      if (value < least || value > most) return false;
      if (!output.is_optional || is_flag) continue;
      if (number[-1].second == 0 ? value != 0 : is_integer && value == 0) return false;
    }
  }
  return true;
}

class ReadingCheck {
 public:
  ReadingCheck(const Source& source, const Reading& reading, const Reading::Terms& terms,
               const Network& network, const Runtime& runtime)
      : source_(source),
        outputs_(reading.flat.model.outputs),
        optimum_(reading.optimum),
        terms_(terms),
        network_(network),
        runtime_(runtime),
        options_(exactly(MiniZinc(source, runtime).options_to_keep_domains())) {
    options_.emplace_back("--allow-multiple-assignments");
  }

  void run() const {
    const std::vector<Trial> all = trials();
    std::vector<std::string> faults(all.size());
    runtime_.parallel_for(all.size(), [&](std::uint64_t i) { faults[i] = fault_in(all[i]); });
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (faults[i].empty()) continue;
      throw Disagreement("census has not read {} as MiniZinc evaluates it: {}: {:.300}",
                         source_.model.path, faults[i],
                         one_line(assignments(outputs_, all[i].values)));
    }
  }

 private:
  [[nodiscard]] std::vector<Trial> trials() const {
    Random random(0);
    std::vector<Trial> all;
    std::set<Solution> seen;
    for (std::size_t i = 0; i < kSolutions; ++i) {
      const auto found = if_quick(runtime_, [&](const Runtime& limited) {
        return some_solutions(network_, 1, limited, &random);
      });
      if (!found || found->empty()) break;
      if (seen.insert(found->front()).second) all.push_back({found->front(), true});
    }
    const std::size_t solutions = all.size();
    for (std::size_t i = 0; i < kNearMisses && !network_.solution.empty(); ++i) {
      for (int tries = 0; tries < kTriesForEachMiss; ++tries) {
        Solution near = solutions > 0 ? all[i % solutions].values : any_values(random);
        change(near, random);
        if (!can_be_posed(outputs_, near) || !seen.insert(near).second) continue;
        const std::optional<bool> holds = if_quick(
            runtime_, [&](const Runtime& limited) { return is_solution(network_, near, limited); });
        if (holds.value_or(true)) continue;
        all.push_back({std::move(near), false});
        break;
      }
    }
    return all;
  }

  [[nodiscard]] Solution any_values(Random& random) const {
    Solution values;
    for (const Output& output : outputs_) {
      const auto [least, most] = output.range;
      for (std::size_t i = 0; i < output.vars.size(); ++i) {
        const std::uint64_t span = most - least + 1;
        values.push_back({std::ssize(values), least + static_cast<Int>(random.below(span))});
      }
    }
    return values;
  }

  /// Swaps two numbers of one output, which keeps a permutation one, or moves one by a step.
  void change(Solution& values, Random& random) const {
    std::size_t place = random.below(values.size());
    std::span<Pair> numbers = values;
    auto output = outputs_.begin();
    for (; place >= output->vars.size(); ++output) {
      place -= output->vars.size();
      numbers = numbers.subspan(output->vars.size());
    }
    Int& number = numbers[place].second;
    if (random.below(2) == 0)
      return std::swap(number, numbers[random.below(output->vars.size())].second);
    const auto [least, most] = output->range;
    number += number == most || (number > least && random.below(2) == 0) ? -1 : 1;
  }

  [[nodiscard]] std::string fault_in(const Trial& trial) const {
    std::optional<std::size_t> ways;
    try {
      ways = completions(trial.values, !terms_.reflects);
    } catch (const UsageError&) {
      // A model may use a global constraint that only the native library has.
      try {
        ways = completions(trial.values, false);
      } catch (const UsageError& error) {
        throw Stopped(fmt::format("the reading of the model cannot be checked: {}", error.what()));
      }
    }
    if (!ways || *ways == (trial.is_solution ? 1 : 0)) return "";
    if (!trial.is_solution) return "census misses this solution";
    return *ways == 0 ? "census counts this, which is no solution"
                      : "a top-level variable is still free with these values";
  }

  /// In how many ways, up to two, the counted terms can have these values.
  [[nodiscard]] std::optional<std::size_t> completions(const Solution& values, bool as_data) const {
    Markers markers;
    for (const Term& term : terms_.counted) markers.add(term);
    std::string items;
    std::span<const Pair> rest = values;
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      const std::span<const Pair> numbers = rest.first(outputs_[i].vars.size());
      rest = rest.subspan(numbers.size());
      const Term& term = terms_.marked[terms_.outputs[i].term];
      items += as_data && term.type && !term.type->is_compound()
                   ? assignment(term.code, *term.type, outputs_[i], numbers)
                   : equations(i, numbers);
    }
    Reservation memory(runtime_, "checking the model");
    const MiniZinc minizinc(source_, runtime_);
    Flattened flat =
        minizinc.flatten(as_data ? MiniZinc::Library::standard : MiniZinc::Library::native,
                         options_, markers.text() + minizinc.after_model(items), memory);
    if (!has_markers(flat.model, markers, runtime_) && !markers.all().empty()) return 0;
    flat.model.fix_objective(optimum_);
    const Network left = presolve(std::move(flat.model.network), runtime_);
    return if_quick(
        runtime_, [&](const Runtime& limited) { return some_solutions(left, 2, limited).size(); });
  }

  static std::string assignment(const std::string& code, const Type& type, const Output& output,
                                std::span<const Pair> numbers) {
    const auto typed = [](const std::string& enum_name, const std::string& value) {
      const bool is_untyped = enum_name.empty() || value == "<>" || value == "{}";
      return is_untyped ? value : fmt::format("to_enum({}, {})", enum_name, value);
    };
    std::vector<std::string> items;
    items.reserve(output.items());
    for (std::size_t i = 0; i < output.items(); ++i)
      items.push_back(typed(type.value_enum, output.item_text(numbers, i)));
    if (type.index_enums.empty()) return fmt::format("{} = {};\n", code, items.at(0));
    std::string indices;
    for (std::size_t i = 0; i < output.index_sets.size(); ++i) {
      const auto [first, last] = output.index_sets[i];
      indices += typed(type.index_enums.at(i), fmt::format("{}..{}", first, last)) + ", ";
    }
    return fmt::format("{} = array{}d({}[{}]);\n", code, output.index_sets.size(), indices,
                       join(items));
  }

  /// For what cannot be assigned: an expression, or a field.
  [[nodiscard]] std::string equations(std::size_t number, std::span<const Pair> numbers) const {
    const Output& output = outputs_[number];
    if (output.type == Output::Type::layout) return "";
    std::string text =
        fmt::format("any: census_given_{} = {};\n", number, terms_.outputs[number].items);
    for (std::size_t i = 0; i < output.items(); ++i) {
      const std::string item = fmt::format("census_given_{}[{}]", number, i + 1);
      const std::string value = output.item_text(numbers, i);
      text += value == "<>" ? fmt::format("constraint absent({});\n", item)
                            : fmt::format("constraint {} = {};\n", item, value);
    }
    return text;
  }

  const Source& source_;
  const std::vector<Output>& outputs_;
  std::optional<Int> optimum_;
  const Reading::Terms& terms_;
  const Network& network_;
  const Runtime& runtime_;
  std::vector<std::string> options_;
};

}  // namespace

void check_against_text(const Source& source, const Reading& reading, const Network& network,
                        const Runtime& runtime) {
  if (reading.terms) ReadingCheck(source, reading, *reading.terms, network, runtime).run();
}

}  // namespace census::detail::csp
