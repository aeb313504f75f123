#pragma once

#include <enumerators/solvers/recount/system.hpp>

namespace census::detail::recount {

/// An argument of a constraint: variables, among which constants count too, or a set.
struct Argument {
  std::vector<Var> vars;
  Set set;
};

/// Throws CannotRecount for a predicate that it does not know.
void add_constraint(System& system, std::string_view predicate,
                    const std::vector<Argument>& arguments);

/// Counts the variables or arrays with these names, split by `statistic` unless that is empty.
/// Throws CannotRecount.
System read_flatzinc(std::string_view text, const std::vector<std::string>& counted,
                     const std::string& statistic, const Runtime& runtime);

/// For a formula in DIMACS CNF that is known to be well formed. `over` and `statistic` are as the
/// options of those names have them.
Rules read_cnf(const std::string& text, const std::string& over, const std::string& statistic,
               const Runtime& runtime);

/// The files of a MiniZinc solver library whose FlatZinc this reader takes. Most global constraints
/// keep MiniZinc's own decompositions.
const std::map<std::string, std::string>& library();
/// Items that make the FlatZinc name the values of these expressions.
std::string marks_for(const std::vector<std::string>& expressions);

}  // namespace census::detail::recount
