// Bounds for variables that propagation alone leaves unbounded, as under a disjunction.

#include <enumerators/solvers/model/network/reformulation.hpp>

#include <enumerators/solvers/model/network/analysis.hpp>
#include <enumerators/solvers/model/network/simplifier.hpp>
#include <enumerators/solvers/model/tuning.hpp>

#include <set>

namespace census::detail::csp {
namespace {

bool is_unbounded(const Network& network, Var var) {
  return network.domains[var].bounds().reach() > kLargest;
}

/// The sums that are decided, whatever their other terms are, once a Boolean has this value.
std::set<const Constraint*> decided_by(Network& network, const Occurrences& occurrences,
                                       Var boolean, Int truth) {
  std::set<const Constraint*> decided;
  std::vector<Var> assumed;
  const auto assume = [&](Var var, Int value) {
    if (network.is_fixed(var)) return;
    network.domains[var] = {value, value};
    assumed.push_back(var);
  };
  assume(boolean, truth);
  for (std::size_t next = 0; next < assumed.size();) {
    for (const Occurrence& occurrence : occurrences[assumed[next++]]) {
      const Constraint& sum = network.constraints[occurrence.constraint];
      if (!sum.is_sum()) continue;
      const Bounds all = network.sum_bounds(sum);
      const Bounds taken = sum.set.within(all);
      if (taken.least <= taken.most && !sum.set.includes(all)) continue;
      decided.insert(&sum);
      if (sum.kind == Kind::reified) assume(sum.vars.back(), taken.least <= taken.most ? 1 : 0);
    }
  }
  for (const Var var : assumed) network.domains[var] = {0, 1};
  return decided;
}

/// Whether, when the equation is false, any value of this helper in it is as good as any other.
/// That is so if the helper only feeds definitions that end in sums which are then decided.
bool matters_only_when_true(Network& network, const Occurrences& occurrences,
                            const std::vector<std::uint32_t>& uses, const Constraint& equation,
                            Var helper) {
  const std::set<const Constraint*> decided =
      decided_by(network, occurrences, equation.vars.back(), 0);
  std::map<Var, const Constraint*> source_of{{helper, &equation}};
  for (std::vector<Var> waiting{helper}; !waiting.empty();) {
    const Var var = waiting.back();
    waiting.pop_back();
    if (uses[var] != occurrences[var].size()) return false;
    for (const Occurrence& occurrence : occurrences[var]) {
      const Constraint& user = network.constraints[occurrence.constraint];
      if (&user == source_of[var]) continue;
      const bool is_result =
          user.kind != Kind::linear && occurrence.position + 1 == user.vars.size();
      if (&user == &equation || is_result) return false;
      if (decided.contains(&user)) continue;
      const Var result = user.vars.back();
      const bool is_total =
          user.kind == Kind::reified ||
          (user.kind == Kind::times && network.domains[result] == Domain(Bounds()));
      // Flattening declares a result after what defines it, which rules out a circle.
      if (!is_total || result <= var || result == equation.vars.back()) return false;
      if (source_of.try_emplace(result, &user).second) waiting.push_back(result);
    }
  }
  return true;
}

/// Such a helper needs only the values that can make the equation true, and one that cannot.
bool bound_conditional_helpers(Network& network, const Runtime& runtime) {
  const Occurrences occurrences = occurrences_in(network);
  const std::vector<std::uint32_t> uses = network.uses();
  bool has_changed = false;
  for (const Constraint& equation : network.constraints) {
    if (equation.kind != Kind::reified || !equation.set.is_fixed()) continue;
    for (std::size_t i = 0; i < equation.numbers.size(); ++i) {
      const Var helper = equation.vars[i];
      if (network.domains[helper] != Domain(Bounds())) continue;
      runtime.check();
      Constraint others = equation;
      others.numbers[i] = 0;
      const Bounds rest = network.sum_bounds(others);
      if (rest.reach() > kLargest / 4 || equation.set.bounds().reach() > kLargest / 4 ||
          !matters_only_when_true(network, occurrences, uses, equation, helper))
        continue;
      const Wide total = equation.set.least();
      const Domain fitting =
          Domain(total - rest.most, total - rest.least).divided(equation.numbers[i]);
      if (fitting.empty()) continue;
      network.domains[helper] = {fitting.least(), fitting.most() + 1};
      has_changed = true;
    }
  }
  return has_changed;
}

/// Values for Booleans, one of which must hold: both for a comparison of an unbounded variable, or
/// each literal of a clause.
std::vector<std::pair<Var, Int>> cases_in(const Network& network, const Constraint& sum) {
  constexpr std::size_t kMostLiterals = 32;
  if (sum.kind == Kind::reified &&
      std::ranges::any_of(sum.vars, [&](Var var) { return is_unbounded(network, var); }))
    return {{sum.vars.back(), 0}, {sum.vars.back(), 1}};
  if (sum.kind != Kind::linear || sum.vars.size() > kMostLiterals ||
      sum.set.contains(network.sum_bounds(sum).least))
    return {};
  std::vector<std::pair<Var, Int>> cases;
  for (std::size_t i = 0; i < sum.vars.size(); ++i) {
    if (network.domains[sum.vars[i]] != Domain(0, 1)) return {};
    cases.emplace_back(sum.vars[i], sum.numbers[i] > 0 ? 1 : 0);
  }
  return cases;
}

/// A variable lies within the hull of its bounds in all the cases.
bool bound_by_probing(Network& network, const Namer& name, const Runtime& runtime) {
  bool has_changed = false;
  double work = 0;
  for (const Constraint& constraint : network.constraints) {
    const std::vector<std::pair<Var, Int>> cases = cases_in(network, constraint);
    if (cases.empty()) continue;
    if ((work += static_cast<double>(cases.size()) * network.bytes()) > tuning::kMostProbingBytes)
      break;
    std::vector<Bounds> hulls(network.variables(), {kInfinity, -kInfinity});
    for (const auto& [boolean, truth] : cases) {
      Network trial = network;
      trial.solution.resize(trial.variables());
      std::iota(trial.solution.begin(), trial.solution.end(), 0);
      trial.domains[boolean].restrict(Bounds{truth, truth});
      try {
        Simplifier(trial, name, runtime).run();
      } catch (const Infeasible&) {
        continue;
      }
      for (Var var = 0; var < hulls.size(); ++var) {
        const Bounds own = trial.domains[trial.solution[var]].bounds();
        hulls[var] = {std::min(hulls[var].least, own.least), std::max(hulls[var].most, own.most)};
      }
    }
    for (Var var = 0; var < hulls.size(); ++var) {
      if (hulls[var].least > hulls[var].most) throw Infeasible();
      if (is_unbounded(network, var) && hulls[var].reach() <= kLargest)
        has_changed |= network.domains[var].restrict(hulls[var]);
    }
  }
  return has_changed;
}

}  // namespace

bool bound_by_cases(Network& network, const Namer& name, const Runtime& runtime) {
  return std::ranges::any_of(variables_in_use(network),
                             [&](Var var) { return is_unbounded(network, var); }) &&
         (bound_conditional_helpers(network, runtime) || bound_by_probing(network, name, runtime));
}

}  // namespace census::detail::csp
