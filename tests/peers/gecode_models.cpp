// census_against_gecode FIRST COUNT: compares census with Gecode on the random models with these
// seeds. It is too long for the test suite, which holds the same models to a brute force.

#include "support/random_model.hpp"

#include <census/base/error.hpp>
#include <census/enumerators/registry.hpp>

#include <fmt/ranges.h>
#include <gecode/flatzinc.hh>

#include <sstream>

namespace census::test {
namespace {

using Call = RandomModel::Call;

/// The constraint as a table, for the few that Gecode 6.2 lacks or defines for fewer arguments.
std::string tabulated(const RandomModel& model, const Call& call) {
  std::set<long> scope;
  for (const auto& argument : call.arguments) {
    for (const auto& [value, is_variable] : argument) {
      if (is_variable) scope.insert(value);
    }
  }
  RandomModel part = model;
  part.calls = {call};
  std::vector<std::string> names;
  for (long var = 0; var < std::ssize(part.variables); ++var) {
    part.variables[var].is_output = scope.contains(var);
    if (scope.contains(var)) names.push_back(fmt::format("x{}", var));
  }
  const std::set<Longs> rows = part.solutions();
  if (rows.empty() || scope.empty()) return fmt::format("bool_eq(true, {})", !rows.empty());
  Longs cells;
  for (const Longs& row : rows) cells.insert(cells.end(), row.begin(), row.end());
  return fmt::format("gecode_table_int([{}], [{}])", fmt::join(names, ","), fmt::join(cells, ","));
}

std::string in_gecode_terms(const RandomModel& model, const Call& call) {
  static const std::map<std::string, std::string> kNames{
      {"fzn_all_different_int", "all_different_int"},
      {"fzn_count_eq", "count"},
      {"fzn_global_cardinality", "gecode_global_cardinality"},
      {"fzn_global_cardinality_low_up", "global_cardinality_low_up"},
      {"fzn_lex_less_int", "array_int_lt"},
      {"fzn_lex_less_bool", "array_bool_lt"},
      {"fzn_lex_lesseq_int", "array_int_lq"},
      {"fzn_lex_lesseq_bool", "array_bool_lq"},
      {"census_table", "gecode_table_int"},
      {"census_regular", "gecode_regular"},
      {"census_circuit", "gecode_circuit"},
      {"census_inverse", "inverse_offsets"}};
  const std::string& name = call.predicate->name;
  std::vector<std::string> arguments = call.argument_texts();
  const auto is_negative = [](const std::string& text) { return text.starts_with('-'); };
  const auto repeats_a_value = [&] {
    std::set<long> cover;
    for (const auto& term : call.arguments[1]) cover.insert(term.value);
    return cover.size() < call.arguments[1].size();
  };
  if (name.starts_with("int_pow") || name == "fzn_alldifferent_except" ||
      (name.starts_with("fzn_global") && repeats_a_value()) ||
      (name.ends_with("_low_up") && arguments[2].find('-') != std::string::npos) ||
      (name == "census_circuit" && call.arguments[0].size() == 1) ||
      (name.starts_with("census_") && std::ranges::any_of(arguments, is_negative)))
    return tabulated(model, call);
  // Gecode 6.2 takes this implication for an equivalence.
  if (name == "bool_clause_imp") {
    return fmt::format("bool_clause({}, [{}{}{})", arguments[0], arguments[2],
                       call.arguments[1].empty() ? "" : ",", arguments[1].substr(1));
  }
  if (name == "census_circuit") std::swap(arguments[0], arguments[1]);
  if (name == "census_inverse") std::swap(arguments[1], arguments[3]);
  if (name == "bool_xor" && arguments.size() == 2) arguments.emplace_back("true");
  return fmt::format("{}({})", kNames.contains(name) ? kNames.at(name) : name,
                     fmt::join(arguments, ","));
}

std::size_t count_by_gecode(const RandomModel& model) {
  using namespace Gecode::FlatZinc;
  std::stringstream text;
  // Gecode's parser drops the domain of an alias.
  RandomModel plain = model;
  for (auto& variable : plain.variables) variable.alias = -1;
  text << plain.declarations();
  for (std::size_t i = 0; i < model.variables.size(); ++i) {
    if (const auto& variable = model.variables[i]; variable.alias >= 0)
      text << fmt::format("constraint {}_eq(x{}, x{});\n", variable.is_boolean ? "bool" : "int", i,
                          variable.alias);
  }
  for (const Call& call : model.calls)
    text << "constraint " << in_gecode_terms(model, call) << ";\n";
  text << "solve satisfy;\n";

  Printer printer;
  FlatZincOptions options("count");
  const std::unique_ptr<FlatZincSpace> root(parse(text, printer));
  if (!root) throw std::runtime_error("Gecode cannot read:\n" + text.str());
  root->createBranchers(printer, nullptr, options, false);
  Gecode::DFS<FlatZincSpace> search(root.get());
  std::set<std::string> distinct;
  while (const std::unique_ptr<FlatZincSpace> solution{search.next()}) {
    std::ostringstream values;
    solution->print(values, printer);
    distinct.insert(values.str());
  }
  return distinct.size();
}

std::set<Integer> counts_by_census(const RandomModel& model) {
  const Family& family = built_in_families().at("model");
  const Params params =
      family.params({{"file", InputFile{"f.fzn", std::make_shared<std::string>(model.flatzinc())}},
                     {"over", "output"}});
  std::set<Integer> counts;
  for (const std::string method : {"search", "dp"}) {
    try {
      const Answer answer =
          evaluate(Job(family, params, {.method = method}), Runtime({.threads = 1}));
      counts.insert(answer.quantities.at("count").as<Integer>());
    } catch (const UsageError&) {
      if (method != "dp") throw;  // It may decline a model.
    }
  }
  return counts;
}

/// Where the two differ, a brute force says which is wrong.
int compare(std::uint64_t first, std::uint64_t count) {
  std::uint64_t own_faults = 0;
  std::uint64_t peer_faults = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    const RandomModel model(seed);
    const std::set<Integer> own = counts_by_census(model);
    const std::size_t peer = count_by_gecode(model);
    if (own == std::set<Integer>{peer}) continue;
    const std::size_t truth = model.solutions().size();
    ++(own == std::set<Integer>{truth} ? peer_faults : own_faults);
    fmt::print("% Seed {}: census {} to {}, Gecode {}, brute force {}.\n{}\n", seed,
               own.begin()->get_str(), own.rbegin()->get_str(), peer, truth, model.flatzinc());
  }
  fmt::print("{} models: census is wrong on {}, and Gecode alone on {}\n", count, own_faults,
             peer_faults);
  return own_faults == 0 ? 0 : 1;
}

}  // namespace
}  // namespace census::test

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give the first seed and the number of models");
  return census::test::compare(std::stoull(argv[1]), std::stoull(argv[2]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
