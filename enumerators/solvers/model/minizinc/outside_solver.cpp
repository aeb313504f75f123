// The second opinion. It shares nothing with census but MiniZinc's front end and the names of the
// counted variables: the model is flattened anew, with the other solver's own global constraints.

#include <enumerators/solvers/model/minizinc/minizinc.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

#include <unordered_set>

namespace census::detail::csp {
namespace {

// In nodes' worth. What the solver does between solutions cannot be seen.
constexpr double kWorkToStart = 1e6;
constexpr double kWorkPerSolution = 300;
constexpr double kNodesPerSecond = 1e6;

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

}  // namespace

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
  if (budget) {
    const double seconds = std::min(*budget / kNodesPerSecond, 1e6);
    options.insert(options.end(), {"--time-limit", fmt::format("{:.0f}", 1000 * (1 + seconds))});
  }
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
