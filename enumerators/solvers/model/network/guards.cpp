// MiniZinc makes a lookup or a division total with a helper that equals the argument where that is
// valid, and a constant elsewhere. It says so in several constraints, none of which decides it.

#include <enumerators/solvers/model/network/reformulation.hpp>

#include <enumerators/solvers/model/network/analysis.hpp>

namespace census::detail::csp {
namespace {

using Truths = std::map<Var, Int>;

/// Some of the Booleans that unit propagation fixes, once one has this value.
Truths implied_by(Network& network, const Occurrences& occurrences, Var boolean, Int truth) {
  constexpr std::size_t kMost = 16;
  Truths truths;
  std::vector<Var> waiting;
  const auto can_hold = [&](const Constraint& sum) {
    const Bounds all = network.sum_bounds(sum);
    if (sum.kind == Kind::reified && !network.domains[sum.vars.back()].contains(1))
      return !sum.set.includes(all);
    const Bounds taken = sum.set.within(all);
    return taken.least <= taken.most ||
           (sum.kind == Kind::reified && !network.is_fixed(sum.vars.back()));
  };
  const auto assume = [&](Var var, Int value) {
    network.domains[var] = {value, value};
    truths[waiting.emplace_back(var)] = value;
  };
  assume(boolean, truth);
  for (std::size_t next = 0; next < waiting.size() && truths.size() < kMost;) {
    for (const Occurrence& occurrence : occurrences[waiting[next++]]) {
      const Constraint& sum = network.constraints[occurrence.constraint];
      if (!sum.is_sum() || sum.vars.size() > kMost) continue;
      for (const Var var : sum.vars) {
        for (Int value = 0; value < 2 && network.domains[var] == Domain(0, 1); ++value) {
          network.domains[var] = {value, value};
          const bool is_possible = can_hold(sum);
          network.domains[var] = {0, 1};
          if (!is_possible) assume(var, 1 - value);
        }
      }
    }
  }
  for (const Var var : waiting) network.domains[var] = {0, 1};
  return truths;
}

/// The helper equals a constant if the guard has the value `when_constant`, and otherwise it obeys
/// the equation.
struct Cases {
  Var helper;
  Var guard;
  Int when_constant;
  Int constant;
  Constraint equation;
};

std::optional<Cases> cases_of(Network& network, const Occurrences& occurrences, Var helper) {
  const Constraint* equation = nullptr;
  const Constraint* fallback = nullptr;
  for (const Occurrence& occurrence : occurrences[helper]) {
    const Constraint& each = network.constraints[occurrence.constraint];
    if (each.kind != Kind::reified || !each.set.is_fixed() ||
        network.sum_bounds(each).reach() > kLargest / 8 ||
        occurrence.position >= each.numbers.size() ||
        std::abs(each.numbers[occurrence.position]) != 1 || network.is_fixed(each.vars.back()))
      continue;
    if (const Constraint*& found = each.numbers.size() == 1 ? fallback : equation; found == nullptr)
      found = &each;
  }
  if (equation == nullptr || fallback == nullptr) return {};
  const Var is_equal = equation->vars.back();
  const Var is_constant = fallback->vars.back();
  const auto makes_true = [&](Var guard, Int truth, Var control) {
    const Truths truths = implied_by(network, occurrences, guard, truth);
    return truths.contains(control) && truths.at(control) == 1;
  };
  const auto is_apart = [&](const Occurrence& occurrence) {
    const Constraint& each = network.constraints[occurrence.constraint];
    return each.kind == Kind::reified && occurrence.position == each.numbers.size() &&
           std::none_of(each.vars.begin(), each.vars.end() - 1, [&](Var var) {
             return var == helper || var == is_equal || var == is_constant;
           });
  };
  for (const auto& [guard, truth] : implied_by(network, occurrences, is_equal, 0)) {
    if (std::ranges::any_of(occurrences[guard], is_apart) &&
        makes_true(guard, truth, is_constant) && makes_true(guard, 1 - truth, is_equal))
      return {{helper, guard, truth, fallback->set.least() * fallback->numbers[0], *equation}};
  }
  return {};
}

/// Whether a variable is 0 whenever a Boolean is.
bool is_zero_unless(Network& network, const Occurrences& occurrences, Var var, Var boolean) {
  if (network.domains[boolean] != Domain(0, 1)) return false;
  const Truths truths = implied_by(network, occurrences, boolean, 0);
  Domain values = network.domains[var];
  if (truths.contains(var)) return truths.at(var) == 0;
  for (const Occurrence& occurrence : occurrences[var]) {
    const Constraint& test = network.constraints[occurrence.constraint];
    if (test.kind != Kind::reified || test.vars.size() != 2 || occurrence.position != 0 ||
        !truths.contains(test.vars[1]))
      continue;
    values.restrict(
        (truths.at(test.vars[1]) == 1 ? test.set : test.set.complement()).divided(test.numbers[0]));
  }
  return values == Domain(0, 0);
}

}  // namespace

// An optional variable is shown as its hidden value times a Boolean that says whether it occurs.
bool define_hidden_values(Network& network, const Runtime& runtime) {
  const std::vector<bool> is_determined = determined_variables(network);
  const Occurrences occurrences = occurrences_in(network);
  const std::vector<std::uint32_t> uses = network.uses();
  std::vector<std::vector<Var>> equal;
  for (const Constraint& each : network.constraints) {
    if (each.vars.size() != 3 || !is_determined[each.vars[2]]) continue;
    const auto is_boolean = [&](Var var) { return network.domains[var] == Domain(0, 1); };
    const bool is_conjunction =
        each.kind == Kind::reified && each.numbers == std::vector<Int>{1, 1} &&
        each.set == Domain(2, 2) && std::ranges::all_of(each.vars, is_boolean);
    const Var hidden = each.vars[is_determined[each.vars[0]] ? 1 : 0];
    const Var occurs = each.vars[is_determined[each.vars[0]] ? 0 : 1];
    if (is_determined[hidden] || !is_determined[occurs] ||
        (each.kind != Kind::times && !is_conjunction))
      continue;
    runtime.check();
    if ((is_conjunction && uses[hidden] == 1) ||
        is_zero_unless(network, occurrences, hidden, occurs))
      equal.push_back({hidden, each.vars[2]});
  }
  for (std::vector<Var>& both : equal) network.add_sum({1, -1}, std::move(both), {0, 0});
  return !equal.empty();
}

bool define_guarded_helpers(Network& network, const Runtime& runtime) {
  const std::vector<bool> is_determined = determined_variables(network);
  const Occurrences occurrences = occurrences_in(network);
  std::vector<Cases> all;
  for (Var var = 0; var < network.variables(); ++var) {
    if (is_determined[var] || occurrences[var].size() < 2) continue;
    runtime.check();
    if (std::optional<Cases> cases = cases_of(network, occurrences, var))
      all.push_back(std::move(*cases));
  }
  for (auto& [helper, guard, when_constant, constant, equation] : all) {
    const Var usual = network.add_variable(Domain(Bounds()));
    equation.vars.pop_back();
    std::ranges::replace(equation.vars, helper, usual);
    network.add_sum(equation.numbers, equation.vars, equation.set);
    const Var choice = network.add_variable({1, 2});
    network.add_sum({1, -1}, {choice, guard}, {1, 1});
    std::vector<Var> vars{choice, usual, usual, helper};
    vars[1 + when_constant] = network.add_constant(constant);
    network.constraints.push_back({Kind::element, std::move(vars)});
  }
  return !all.empty();
}

}  // namespace census::detail::csp
