// The second opinion. It shares nothing with census but MiniZinc's front end and the names of the
// counted variables: the model is flattened anew, with the other solver's own global constraints.

#include <enumerators/solvers/model/minizinc/minizinc.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

#include <set>
#include <unordered_set>

namespace census::detail::csp {
namespace {

// In nodes' worth.
constexpr double kWorkToStart = 1e5;
constexpr double kWorkPerSolution = 300;
constexpr double kWorkPerGecodeNode = 30;

/// What a solver does between two solutions cannot be seen, so a budget also limits its time.
/// Gecode can count its nodes, and for it the clock is only a last resort.
std::string milliseconds_for(double budget, bool counts_nodes) {
  return fmt::format("{:.0f}", std::min((counts_nodes ? 20e3 : 1e3) + budget / 1e3, 1e9));
}

std::string nodes_for(double budget) {
  return fmt::format("{:.0f}", std::clamp(budget / kWorkPerGecodeNode, 1.0, 2e9));
}

/// FlatZinc is MiniZinc too, once the predicates that census declares have their usual meaning.
InputFile with_definitions(const InputFile& flat) {
  auto text = std::make_shared<std::string>();
  for (const std::string_view line : split(*flat.content, '\n')) {
    const bool is_own =
        line.starts_with("predicate ") || line.starts_with("constraint census_output(");
    text->append(is_own ? "" : line).push_back('\n');
  }
  text->append(library_file("census_definitions.mzn"));
  return {flat.path, text};
}

std::string output_items(const Source& source, std::span<const std::string> counted) {
  std::string items =
      fmt::format(R"(var int: census_statistic :: add_to_output = {};
      function array[int] of any $T: census_items(any $T: x) = [x];
      function array[int] of any $T: census_items(array[$X] of any $T: x) = array1d(x);
      )",
                  source.selection.statistic.empty() ? "0" : source.selection.statistic);
  for (std::size_t i = 0; i < counted.size(); ++i)
    items +=
        fmt::format("any: census_value_{} :: add_to_output = census_items({});\n", i, counted[i]);
  return items;
}

/// Reads what MiniZinc prints: assignments, and a line of dashes after each solution.
class SolutionReader {
 public:
  SolutionReader(const Runtime& runtime,
                 const std::function<void(const std::string&, Int)>& receive)
      : runtime_(runtime),
        memory_(runtime, "the solutions of the other solver"),
        receive_(receive) {}

  void read(std::string_view line) {
    constexpr std::string_view kStatistic = "census_statistic = ";
    if (line == "==========" || line == "=====UNSATISFIABLE=====") is_complete = true;
    if (line.starts_with(kStatistic)) {
      line.remove_prefix(kStatistic.size());
      statistic_ = parse_integer(line.substr(0, line.find(';')), "the statistic").get_si();
    } else if (is_in_value_ || line.starts_with("census_value_")) {
      values_.append(line.substr(is_in_value_ ? 0 : line.find('=') + 1));
      is_in_value_ = !line.ends_with(';');
    } else if (line == "----------") {
      has_begun = true;
      runtime_.charge(kWorkPerSolution);
      if (seen_.insert(values_).second) {
        memory_.grow(static_cast<double>(96 + values_.size()));
        receive_(values_, statistic_);
      }
      values_.clear();
    }
  }

  bool has_begun = false;
  bool is_complete = false;

 private:
  const Runtime& runtime_;
  Reservation memory_;
  const std::function<void(const std::string&, Int)>& receive_;
  std::unordered_set<std::string> seen_;
  std::string values_;
  bool is_in_value_ = false;  // A matrix in a tuple takes several lines.
  Int statistic_ = 0;
};

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(" :;,=[]()"), text.size());
    if (end > 0) words.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

/// Makes Gecode branch on the outputs without printing them. It seeks only one completion of the
/// other variables, so it then prints one line of dashes for each solution. MiniZinc writes an item
/// on each line.
std::string silenced(std::string_view flat, std::pair<Int, Int> objective) {
  constexpr Int kLimit = 2147483646;                   // Of the integers of Gecode.
  std::map<std::string_view, std::string_view> types;  // Of the variables, by name.
  std::map<std::string_view, std::vector<std::string_view>> arrays;
  std::set<std::string_view> outputs;
  std::string text;
  std::string_view solve;
  for (const std::string_view line : split(flat, '\n')) {
    const bool is_variable = line.starts_with("var ");
    if (line.starts_with("solve")) solve = line;
    if (!is_variable && !line.starts_with("array ")) {
      text.append(line.starts_with("solve") ? "" : line).push_back('\n');
      continue;
    }
    const std::string_view name = words_in(line.substr(line.find(':'))).at(0);
    const std::size_t equals = std::min(line.find('='), line.size() - 1);
    std::vector<std::string_view>& members = arrays[name] = words_in(line.substr(equals));
    if (is_variable) {
      members.push_back(name);
      types[name] = line.starts_with("var bool")  ? "bool"
                    : line.starts_with("var set") ? "set"
                                                  : "int";
    }
    if (line.find(":: output_") != std::string_view::npos)
      outputs.insert(members.begin(), members.end());
    text.append(replaced(std::string(line), ":: output_", ":: counted_")).push_back('\n');
  }
  const std::string_view last = words_in(solve).back();
  if (last != "satisfy") {
    text += fmt::format("constraint int_le({1}, {0});\nconstraint int_le({0}, {2});\n", last,
                        std::clamp(objective.first, -kLimit, kLimit),
                        std::clamp(objective.second, -kLimit, kLimit));
  }
  solve = solve.substr(0, last != "satisfy" ? solve.rfind("imize ") - 3 : solve.rfind(last));
  // The model's own search would repeat solutions if it restarted, or branched on anything else.
  for (const std::string_view word : words_in(solve)) {
    const auto is_other = [&](auto member) {
      return types.contains(member) && !outputs.contains(member);
    };
    if (word.starts_with("restart") || std::ranges::any_of(arrays[word], is_other)) solve = "solve";
  }
  text += solve;
  for (const std::string_view type : {"int", "bool", "set"}) {
    std::vector<std::string> names;
    for (const auto& [name, own] : types) {
      if (own == type && outputs.contains(name)) names.emplace_back(name);
    }
    std::ranges::stable_sort(names, {}, &std::string::size);  // As they are numbered.
    text +=
        fmt::format(" :: {}_search([{}], dom_w_deg, indomain_min, complete)", type, join(names));
  }
  return text + " satisfy;\n";
}

}  // namespace

std::optional<Integer> count_by_gecode(const Source& source, std::span<const std::string> counted,
                                       std::pair<Int, Int> objective, const Runtime& runtime) {
  runtime.charge(kWorkToStart);
  const MiniZinc minizinc(source, runtime);
  std::vector<std::string> options = exactly(minizinc.options_to_keep_domains());
  InputFile flat;
  try {
    flat = minizinc.compile("gecode", options, output_items(source, counted));
  } catch (const UsageError&) {
    options.insert(options.end(), {"-G", "std"});
    flat = minizinc.compile("gecode", options, output_items(source, counted));
  }
  Command command{{"fzn-gecode", "-a"}, {}, "/dev/null"};
  const std::optional<double> budget = runtime.budget();
  if (budget)
    command.arguments.insert(command.arguments.end(), {"-node", nodes_for(*budget), "-time",
                                                       milliseconds_for(*budget, true)});
  command.arguments.push_back(
      minizinc.folder().write("silent.fzn", silenced(*flat.content, objective)));
  std::uint64_t count = 0;
  bool is_complete = false;
  command.on_line = [&](std::string_view line) {
    count += line == "----------" ? 1 : 0;
    is_complete |= line == "==========" || line == "=====UNSATISFIABLE=====";
  };
  if (!run_command(command, runtime.memory(), runtime).has_succeeded) return {};
  if (is_complete) return count;
  if (budget) throw OverBudget();
  return {};
}

void for_outside_solutions(const Source& source, std::span<const std::string> counted,
                           const std::string& solver, const Runtime& runtime,
                           const std::function<void(const std::string&, Int)>& receive) {
  runtime.charge(kWorkToStart);
  Source given = source;
  if (source.is_flat()) given.model = with_definitions(source.model);
  const MiniZinc minizinc(given, runtime);
  std::vector<std::string> options =
      exactly({"--solver", solver, "--all-solutions", "--non-unique", "--output-mode", "dzn"});
  std::ranges::copy(minizinc.options_to_keep_domains(), std::back_inserter(options));
  const std::optional<double> budget = runtime.budget();
  if (budget)
    options.insert(options.end(), {"--time-limit", milliseconds_for(*budget, solver == "gecode")});
  if (budget && solver == "gecode")
    options.insert(options.end(), {"--fzn-flags", "-node " + nodes_for(*budget)});
  SolutionReader reader(runtime, receive);
  const auto run = [&] {
    minizinc.run(options, output_items(source, counted),
                 [&](std::string_view line) { reader.read(line); });
  };
  try {
    run();
  } catch (const UsageError&) {
    // A solver's own library can be older than MiniZinc, and then fails on some global constraints.
    if (reader.has_begun) throw;
    options.insert(options.end(), {"-G", "std"});
    run();
  }
  if (reader.is_complete) return;
  if (budget) throw OverBudget();
  throw UsageError("the solver {} ended without saying that it had found every solution", solver);
}

}  // namespace census::detail::csp
