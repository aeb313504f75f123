#pragma once

#include <enumerators/solvers/recount/rules.hpp>

namespace census::detail::recount {

/// Constraints on integers, as a model or a linear system states them.
struct System {
  struct Variable {
    Set domain;
    bool is_defined = false;  ///< A hint that others decide it.
  };
  using Terms = std::vector<std::pair<Var, Int>>;  ///< Each with its factor.
  struct Linear {
    Terms terms;
    Set allowed;
    std::optional<Var> truth;
    std::optional<Var> defines;  ///< A hint again.
  };
  struct Call {
    std::vector<Var> arguments;
    Var result;
    Function::Apply apply;
  };

  Var add(Set domain, bool is_defined = false) {
    variables.push_back({std::move(domain), is_defined});
    return variables.size() - 1;
  }
  Var constant(Int value) {
    const auto [found, is_new] = constants.try_emplace(value, variables.size());
    return is_new ? add(Set::exactly(value)) : found->second;
  }

  std::vector<Variable> variables;
  std::map<Int, Var> constants;
  std::vector<Linear> linears;
  std::vector<Call> calls;
  std::vector<std::vector<Var>> all_different;
  std::vector<Var> counted;
  Terms statistic;
  std::optional<Var> objective;  ///< Only as it was read; it has no effect.
};

/// Throws CannotRecount.
Rules rules_of(System system, const Runtime& runtime);

/// Keeps only the solutions that the motion leaves unchanged. It moves pairs of a place among the
/// counted variables and a value.
void require_fixed(System& system, const std::function<Pair(Pair)>& motion);

/// Adds a function for each helper that a Boolean makes equal to a variable or else to a constant.
void define_guarded_helpers(System& system);

/// Narrows the domains, and shortens sums that contain others. False if a domain is left empty.
bool tighten(System& system, const Runtime& runtime);

}  // namespace census::detail::recount
