#include <enumerators/solvers/recount/rules.hpp>

namespace census::detail::recount {
namespace {

void for_terms(auto& constraint, const auto& visit) {
  if constexpr (requires { constraint.result; }) {
    for (auto& term : constraint.arguments) visit(term);
    visit(constraint.result);
  } else {
    for (auto& term : constraint.terms) visit(term);
    if constexpr (requires { constraint.truth; }) {
      if (constraint.truth) visit(*constraint.truth);
    }
  }
}

std::vector<Var> open_variables(const auto& constraint, const Rules& rules) {
  std::vector<Var> scope;
  for_terms(constraint, [&](const Term& term) {
    if (std::ranges::count(rules.variables[term.var].is_possible, true) > 1)
      scope.push_back(term.var);
  });
  std::ranges::sort(scope);
  scope.erase(std::unique(scope.begin(), scope.end()), scope.end());
  return scope;
}

Int amount_of(const Term& term, const Rules& rules, Pick one, Pick other) {
  if (term.var == one.first) return term.amounts[one.second];
  if (term.var == other.first) return term.amounts[other.second];
  const std::vector<bool>& is_possible = rules.variables[term.var].is_possible;
  return term
      .amounts[std::find(is_possible.begin(), is_possible.end(), true) - is_possible.begin()];
}

class Simplifier {
 public:
  Simplifier(Rules& rules, const Runtime& runtime)
      : rules_(rules), pacer_(runtime), views_(rules.variables.size()) {}

  bool run() {
    constexpr int kMostRounds = 8;
    const auto is_used_up = [&](auto& constraint) { return is_solvable_ && use_up(constraint); };
    const auto erase_used = [&](auto& all) {
      std::size_t kept = 0;
      for (auto& constraint : all) {
        if (!is_used_up(constraint)) std::swap(all[kept++], constraint);
      }
      const bool has_changed = kept < all.size();
      all.resize(kept);
      return has_changed;
    };
    for (const Rules::Variable& variable : rules_.variables)
      is_solvable_ &= !choices_of(variable).empty();
    for (int round = 0; round < kMostRounds; ++round) {
      const bool has_changed = erase_used(rules_.sums);
      if (!erase_used(rules_.functions) && !has_changed) break;
    }
    const auto rewrite_term = [&](Term& term) { rewrite(term); };
    for (Sum& sum : rules_.sums) for_terms(sum, rewrite_term);
    for (Function& function : rules_.functions) for_terms(function, rewrite_term);
    for (Agreement& agreement : rules_.agreements) for_terms(agreement, rewrite_term);
    std::ranges::for_each(rules_.statistic, rewrite_term);
    for (std::vector<Var>& order : rules_.orders) {
      for (Var& var : order) {
        while (views_[var]) var = views_[var]->source;
      }
    }
    return is_solvable_;
  }

 private:
  /// A variable that has been replaced: its choice for each choice of the source.
  struct View {
    Var source;
    std::vector<Choice> choices;
  };

  void rewrite(Term& term) {
    while (const std::optional<View>& view = views_[term.var]) {
      std::vector<Int> amounts;
      for (const Choice choice : view->choices) amounts.push_back(term.amounts[choice]);
      term = {view->source, std::move(amounts)};
    }
    pacer_.step(term.amounts.size());
  }

  bool use_up(auto& constraint) {
    for_terms(constraint, [&](Term& term) { rewrite(term); });
    const std::vector<Var> scope = scope_of(constraint, rules_);
    if (scope.size() == 2)
      return replace(constraint, scope[0], scope[1]) || replace(constraint, scope[1], scope[0]);
    if (scope.size() > 2) return false;
    if (scope.empty()) {
      is_solvable_ = holds(constraint, rules_, {~0U, 0}, {~0U, 0});
      return true;
    }
    Rules::Variable& variable = rules_.variables[scope[0]];
    for (const Choice choice : choices_of(variable))
      variable.is_possible[choice] =
          holds(constraint, rules_, {scope[0], choice}, {scope[0], choice});
    is_solvable_ = !choices_of(variable).empty();
    return true;
  }

  /// Replaces `follower`, if each choice of `source` leaves it at most one.
  bool replace(const auto& constraint, Var source, Var follower) {
    constexpr std::size_t kMostPairs = 1 << 16;
    Rules::Variable& kept = rules_.variables[source];
    Rules::Variable& gone = rules_.variables[follower];
    if (kept.is_possible.size() * gone.is_possible.size() > kMostPairs) return false;
    View view{source, std::vector<Choice>(kept.is_possible.size())};
    std::vector<bool> is_possible(kept.is_possible.size());
    std::vector<int> uses(gone.is_possible.size());
    const std::vector<Choice> others = choices_of(gone);
    for (const Choice choice : choices_of(kept)) {
      pacer_.step(others.size());
      for (const Choice other : others) {
        if (!holds(constraint, rules_, {source, choice}, {follower, other})) continue;
        if (is_possible[choice]) return false;
        is_possible[choice] = true;
        view.choices[choice] = other;
        ++uses[other];
      }
    }
    // The source takes over telling solutions apart only if each of the two decides the other.
    if (gone.is_counted && !kept.is_counted && std::ranges::max(uses) > 1) return false;
    kept.is_counted |= gone.is_counted;
    kept.is_possible = std::move(is_possible);
    gone = {{true}, false};
    views_[follower] = std::move(view);
    is_solvable_ = !choices_of(kept).empty();
    return true;
  }

  Rules& rules_;
  Pacer pacer_;
  std::vector<std::optional<View>> views_;
  bool is_solvable_ = true;
};

}  // namespace

std::vector<Var> scope_of(const Sum& sum, const Rules& rules) { return open_variables(sum, rules); }
std::vector<Var> scope_of(const Function& function, const Rules& rules) {
  return open_variables(function, rules);
}

std::vector<Choice> choices_of(const Rules::Variable& variable) {
  std::vector<Choice> choices;
  for (Choice choice = 0; choice < variable.is_possible.size(); ++choice) {
    if (variable.is_possible[choice]) choices.push_back(choice);
  }
  return choices;
}

bool holds(const Sum& sum, const Rules& rules, Pick one, Pick other) {
  Int total = 0;
  for (const Term& term : sum.terms) total += amount_of(term, rules, one, other);
  return sum.allowed.has(total) == (!sum.truth || amount_of(*sum.truth, rules, one, other) == 1);
}

bool holds(const Function& function, const Rules& rules, Pick one, Pick other) {
  std::vector<Int> arguments;
  arguments.reserve(function.arguments.size());
  for (const Term& term : function.arguments)
    arguments.push_back(amount_of(term, rules, one, other));
  return function.apply(arguments) == amount_of(function.result, rules, one, other);
}

bool simplify(Rules& rules, const Runtime& runtime) { return Simplifier(rules, runtime).run(); }

}  // namespace census::detail::recount
