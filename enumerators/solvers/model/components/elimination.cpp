#include <enumerators/solvers/model/components/formula.hpp>

#include <enumerators/solvers/model/components/tuning.hpp>

#include <deque>

namespace census::detail::components {
namespace {

Bits values_of(const Clause& clause, Var var) {
  const auto found = std::ranges::lower_bound(clause, var, {}, &Literal::var);
  return found != clause.end() && found->var == var ? found->values : 0;
}

class Eliminator {
 public:
  Eliminator(Formula& formula, const Runtime& runtime)
      : formula_(formula),
        variables_(formula.variables),
        pacer_(runtime),
        clauses_of_(variables_.size()),
        is_waiting_(variables_.size()),
        assumed_(variables_.size(), ~Bits{0}) {}

  std::vector<Definition> run() {
    for (Clause& clause : std::exchange(formula_.clauses, {})) add(std::move(clause));
    settle();
    if (!is_refuted_) merge_choices();
    for (settle(); !waiting_.empty() && !is_refuted_; settle()) {
      const Var var = waiting_.front();
      waiting_.pop_front();
      is_waiting_[var] = false;
      if (size_of(variables_[var].values) == 2) consider(var);
    }
    std::erase_if(clauses_, [](const Clause& clause) { return clause.empty(); });
    formula_.clauses = is_refuted_ ? std::vector<Clause>(1) : std::move(clauses_);
    return std::move(definitions_);
  }

 private:
  /// Drops the literals that are false. It returns false if one is true.
  bool normalise(Clause& clause) const {
    for (Literal& literal : clause) {
      if ((literal.values &= variables_[literal.var].values) == variables_[literal.var].values)
        return false;
    }
    std::erase_if(clause, [](const Literal& literal) { return literal.values == 0; });
    return true;
  }

  void add(Clause clause) {
    pacer_.step(8 + clause.size());
    if (is_refuted_ || !normalise(clause)) return;
    is_refuted_ = clause.empty();
    if (clause.size() == 1) {
      variables_[clause[0].var].values = clause[0].values;
      narrowed_.push_back(clause[0].var);
    }
    if (clause.size() <= 1) return;
    for (const Literal& literal : clause) clauses_of_[literal.var].push_back(clauses_.size());
    wake(clauses_.emplace_back(std::move(clause)));
  }

  Clause take(std::uint32_t number) {
    wake(clauses_[number]);
    return std::exchange(clauses_[number], {});
  }

  void wake(const Clause& clause) {
    for (const Literal& literal : clause) {
      if (!is_waiting_[literal.var]) waiting_.push_back(literal.var);
      is_waiting_[literal.var] = true;
    }
  }

  /// Follows up the narrowed variables and the new clauses.
  void settle() {
    while (!is_refuted_ && (!narrowed_.empty() || first_new_ < clauses_.size())) {
      if (narrowed_.empty()) {
        subsume_by(first_new_++);
        continue;
      }
      const Var var = narrowed_.back();
      narrowed_.pop_back();
      for (const std::uint32_t number : std::exchange(clauses_of_[var], {})) {
        if (!clauses_[number].empty()) add(take(number));
      }
    }
  }

  /// Removes the clauses that this one implies, and narrows those that it implies but for a
  /// literal.
  void subsume_by(std::uint32_t number) {
    if (clauses_[number].empty()) return;
    const Var rarest = std::ranges::min(clauses_[number], {}, [&](const Literal& literal) {
                         return clauses_of_[literal.var].size();
                       }).var;
    const std::size_t candidates = clauses_of_[rarest].size();
    if (candidates > tuning::kMostSubsumed) return;
    pacer_.step(candidates);
    for (std::size_t i = 0; i < candidates; ++i) {
      const std::uint32_t other = clauses_of_[rarest][i];
      if (other == number || clauses_[other].size() < clauses_[number].size()) continue;
      int misfits = 0;
      Literal misfit{};
      for (const Literal& literal : clauses_[number]) {
        const Bits theirs = values_of(clauses_[other], literal.var);
        if ((literal.values & ~theirs) == 0) continue;
        misfit = literal;
        if ((misfits += (theirs & ~literal.values) == 0 ? 2 : 1) > 1) break;
      }
      if (misfits > 1) continue;
      Clause weaker = take(other);
      if (misfits == 0) continue;
      std::ranges::find(weaker, misfit.var, &Literal::var)->values &= misfit.values;
      add(std::move(weaker));
    }
  }

  [[nodiscard]] Literal negated(Literal literal) const {
    return {literal.var, variables_[literal.var].values & ~literal.values};
  }

  /// Booleans of which just one is true become a variable that says which, unless one of them is in
  /// another such group.
  void merge_choices() {
    std::vector<std::pair<Literal, Literal>> pairs;
    for (const Clause& clause : clauses_) {
      if (clause.size() == 2) pairs.emplace_back(clause[0], clause[1]);
    }
    std::ranges::sort(pairs);
    const auto is_choice = [&](const Clause& clause) {
      for (std::size_t i = 0; i < clause.size(); ++i) {
        const Formula::Variable& variable = variables_[clause[i].var];
        if (size_of(variable.values) != 2 || !variable.is_counted || !variable.shifts.empty())
          return false;
        for (std::size_t j = 0; j < i; ++j) {
          pacer_.step(4);
          if (!std::ranges::binary_search(pairs, std::pair(negated(clause[j]), negated(clause[i]))))
            return false;
        }
      }
      return clause.size() > 2 && clause.size() <= 64;
    };
    std::vector<Clause> choices;
    std::ranges::copy_if(clauses_, std::back_inserter(choices), is_choice);
    std::vector<int> uses(variables_.size());
    for (const Clause& choice : choices) {
      for (const Literal& literal : choice) ++uses[literal.var];
    }
    for (const Clause& choice : choices) {
      if (std::ranges::all_of(choice,
                              [&](const Literal& literal) { return uses[literal.var] == 1; }))
        merge(choice);
    }
  }

  void merge(const Clause& choice) {
    const auto which = static_cast<Var>(variables_.size());
    const Bits all = below(static_cast<int>(choice.size()));
    variables_.push_back({all});
    clauses_of_.emplace_back();
    is_waiting_.push_back(false);
    assumed_.push_back(~Bits{0});
    for (int value = 0; const Literal& chosen : choice) {
      const Bits own = only(value++);
      Bits& values = variables_[chosen.var].values;
      definitions_.push_back(
          {chosen.var, values, {{chosen, {which, all & ~own}}, {negated(chosen), {which, own}}}});
      for (const std::uint32_t number : std::exchange(clauses_of_[chosen.var], {})) {
        if (clauses_[number].empty()) continue;
        Clause clause = take(number);
        const Bits meant = values_of(clause, chosen.var) == chosen.values ? own : all & ~own;
        std::erase_if(clause, [&](const Literal& literal) { return literal.var == chosen.var; });
        if (clause.back().var != which) clause.push_back({which, 0});
        clause.back().values |= meant;
        add(std::move(clause));
      }
      values = only(least_of(values));
    }
  }

  /// Whether the clauses are sure to have no solution without the literals of this variable.
  bool need(Var var, std::span<const Clause* const> clauses, int& steps) {
    if (--steps < 0) return false;
    pacer_.step(clauses.size());
    Literal branch{};
    std::size_t fewest = ~std::size_t{0};
    for (const Clause* clause : clauses) {
      std::size_t open = 0;
      Literal last{};
      const auto is_true = [&](const Literal& literal) {
        const Bits left = variables_[literal.var].values & assumed_[literal.var];
        if (literal.var == var || (left & literal.values) == 0) return false;
        ++open;
        last = literal;
        return (left & ~literal.values) == 0;
      };
      if (std::ranges::any_of(*clause, is_true) || open >= fewest) continue;
      if (open == 0) return true;
      std::tie(fewest, branch) = std::tie(open, last);
    }
    if (branch.values == 0) return false;
    const Bits old = assumed_[branch.var];
    const auto fails_with = [&](Bits values) {
      assumed_[branch.var] = old & values;
      const bool fails = need(var, clauses, steps);
      assumed_[branch.var] = old;
      return fails;
    };
    return fails_with(branch.values) && (fewest == 1 || fails_with(~branch.values));
  }

  /// Of those that follow from the clauses of a variable without it. Nothing if they are too many.
  std::optional<std::vector<Clause>> resolvents(Var var, const std::vector<const Clause*>& all) {
    std::vector<Clause> made;
    Clause both;
    for (const Clause* one : all) {
      for (const Clause* other : all) {
        if (values_of(*one, var) >= values_of(*other, var)) continue;
        pacer_.step(4);
        both.clear();
        std::ranges::merge(*one, *other, std::back_inserter(both));
        for (std::size_t i = 0; i < both.size(); ++i) {
          if (i + 1 < both.size() && both[i + 1].var == both[i].var)
            both[i + 1].values |= std::exchange(both[i].values, 0);
          if (both[i].var == var) both[i].values = 0;
        }
        if (!normalise(both)) continue;
        if (made.size() == all.size() ||
            both.size() > std::max({tuning::kLongestResolvent, one->size(), other->size()}))
          return {};
        made.push_back(both);
      }
    }
    return made;
  }

  /// A variable of two values may go if it is not counted, or if counted ones define it.
  void consider(Var var) {
    Formula::Variable& variable = variables_[var];
    std::vector<std::uint32_t>& numbers = clauses_of_[var];
    while (!numbers.empty() && clauses_[numbers.back()].empty()) numbers.pop_back();
    if (numbers.size() > tuning::kMostResolutions || !variable.shifts.empty()) return;
    std::erase_if(numbers, [&](std::uint32_t number) { return clauses_[number].empty(); });
    std::vector<const Clause*> all;
    std::vector<const Clause*> on_counted;
    std::size_t low = 0;
    for (const std::uint32_t number : numbers) {
      const Clause& clause = *all.emplace_back(&clauses_[number]);
      low += values_of(clause, var) == only(least_of(variable.values)) ? 1 : 0;
      if (std::ranges::all_of(clause, [&](const Literal& literal) {
            return literal.var == var || variables_[literal.var].is_counted;
          }))
        on_counted.push_back(&clause);
    }
    pacer_.step(4 + all.size());
    const auto is_defined = [&] {
      int steps = tuning::kMostDefinitionSteps;
      return need(var, on_counted, steps);
    };
    if (variable.is_counted && (low == 0 || low == all.size())) return;
    std::optional<std::vector<Clause>> made;
    if (low * (all.size() - low) <= tuning::kMostResolutions) made = resolvents(var, all);
    if (!made && !variable.is_counted && is_defined()) {
      // It may then come anywhere in the order, and may define others.
      variable.is_counted = true;
      for (const Clause* clause : all) wake(*clause);
    }
    if (!made || (variable.is_counted && !is_defined())) return;
    if (variable.is_counted) {
      definitions_.push_back({var, variable.values});
      for (const Clause* clause : on_counted) definitions_.back().clauses.push_back(*clause);
    }
    for (const std::uint32_t number : std::exchange(numbers, {})) take(number);
    variable.values = only(least_of(variable.values));
    for (Clause& clause : *made) add(std::move(clause));
  }

  Formula& formula_;
  std::vector<Formula::Variable>& variables_;
  Pacer pacer_;
  std::vector<Clause> clauses_;  // One that has gone is empty.
  std::size_t first_new_ = 0;
  std::vector<std::vector<std::uint32_t>> clauses_of_;
  std::vector<Var> narrowed_;
  std::deque<Var> waiting_;
  std::vector<bool> is_waiting_;
  std::vector<Bits> assumed_;
  std::vector<Definition> definitions_;
  bool is_refuted_ = false;
};

}  // namespace

std::vector<Definition> eliminate_defined(Formula& formula, const Runtime& runtime) {
  return Eliminator(formula, runtime).run();
}

}  // namespace census::detail::components
