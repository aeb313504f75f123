#include <enumerators/solvers/model/components/encoding.hpp>

#include <enumerators/solvers/model/components/nogoods.hpp>
#include <enumerators/solvers/model/components/tuning.hpp>
#include <enumerators/solvers/model/network/tuples.hpp>

#include <ranges>

namespace census::detail::components {

using csp::Constraint;
using csp::Int;
using csp::TransitionTable;
using csp::Values;

class Encoding::Encoder {
 public:
  Encoder(Encoding& made, const Outline& outline, bool chains_all, const Runtime& runtime)
      : made_(made),
        outline_(outline),
        network_(outline.network),
        chains_all_(chains_all),
        runtime_(runtime),
        pacer_(runtime) {}

  void add_variable(Var var) {
    const Values& values = values_.emplace_back(network_.domains[var]);
    const Code code = made_.codes_.emplace_back(add_code(values.size(), outline_.is_counted[var]));
    const Int factor = made_.grading.factor_of(var);
    if (factor == 0) return;
    std::vector<Int> amounts;
    for (Int low = 0; low < std::min<Int>(code.size, 64); ++low)
      amounts.push_back(factor * values[low]);
    made_.formula.variables[code.low].shifts = made_.grading.add_term(amounts);
    if (!code.high) return;
    amounts.clear();
    for (Int first = 0; first < code.size; first += 64) amounts.push_back(factor * first);
    made_.formula.variables[*code.high].shifts = made_.grading.add_term(amounts);
  }

  void add_constraint(const Constraint& constraint) {
    std::vector<Var> scope = network_.scope(constraint);
    if (constraint.kind == csp::Kind::all_different) return add_all_different(constraint);
    if (scope.empty()) {
      std::vector<Int> values;
      values.reserve(constraint.vars.size());
      for (const Var var : constraint.vars) values.push_back(values_[var][0]);
      if (!holds(constraint, values)) forbid({}, {});
      return;
    }
    const bool is_short = scope.size() <= 3;
    if ((is_short || (!chains_all_ && scope.size() <= tuning::kLongestWholeClause)) &&
        add_if_clause(constraint))
      return;
    std::ranges::sort(scope, {}, [&](Var var) { return outline_.places[var]; });
    const std::vector<TransitionTable> automaton = automaton_of(constraint, scope);
    std::vector<Code> codes;
    std::size_t moves = 0;
    for (std::size_t i = 0; i < scope.size(); ++i) {
      codes.push_back(made_.codes_[scope[i]]);
      moves += automaton[i].next.size();
    }
    if (is_short || (!chains_all_ && scope.size() <= tuning::kLongestWhole)) {
      if (const auto nogoods =
              nogoods_of(automaton, sizes_of(codes), is_short ? ~0UL : 64 + moves, pacer_))
        return forbid_all(codes, *nogoods);
    }
    const bool is_counted =
        std::ranges::all_of(scope, [&](Var var) { return outline_.is_counted[var]; });
    Code state = add_code(1, is_counted);
    for (std::size_t i = 0; i < scope.size(); ++i) {
      const Code next = add_code(static_cast<Int>(automaton[i].next_states), is_counted);
      add_link({std::exchange(state, next), codes[i], next}, automaton[i]);
    }
  }

 private:
  static std::vector<Int> sizes_of(std::span<const Code> codes) {
    std::vector<Int> sizes;
    for (const Code& code : codes) sizes.push_back(code.size);
    return sizes;
  }

  Code add_code(Int size, bool is_counted) {
    if (size > tuning::kMostValues) throw CannotSplit("a constraint has too many states");
    std::vector<Formula::Variable>& variables = made_.formula.variables;
    made_.memory_.grow(500);
    const Numbers all = all_below(size);
    Code code{static_cast<Var>(variables.size()), {}, size};
    variables.push_back({all[0], is_counted});
    if (all.size() == 1) return code;
    const int top = static_cast<int>(all.size()) - 1;
    code.high = variables.size();
    variables.push_back({below(top + 1), is_counted});
    made_.formula.clauses.push_back({{code.low, all.back()}, {code.low + 1, below(top)}});
    return code;
  }

  /// Where the two digits of a number do not make a rectangle, it takes several clauses.
  void forbid(std::span<const Code> codes, std::span<const Numbers> sets, Clause clause = {}) {
    for (; !codes.empty() && !codes[0].high; codes = codes.subspan(1), sets = sets.subspan(1)) {
      if (sets[0][0] != below(static_cast<int>(codes[0].size)))
        clause.push_back({codes[0].low, ~sets[0][0]});
    }
    if (codes.empty()) {
      pacer_.step(8 + 2 * clause.size());
      made_.memory_.grow(static_cast<double>(150 + 64 * clause.size()));
      std::ranges::sort(clause);
      return made_.formula.clauses.push_back(std::move(clause));
    }
    std::map<Bits, Bits> highs_by_lows;
    for (int high = 0; high < std::ssize(sets[0]); ++high)
      highs_by_lows[sets[0][high]] |= only(high);
    highs_by_lows.erase(0);
    for (const auto& [lows, highs] : highs_by_lows) {
      Clause longer = clause;
      longer.insert(longer.end(), {{codes[0].low, ~lows}, {codes[0].low + 1, ~highs}});
      forbid(codes.subspan(1), sets.subspan(1), std::move(longer));
    }
  }
  void forbid_all(std::span<const Code> codes, const std::vector<Nogood>& nogoods) {
    for (const Nogood& nogood : nogoods) forbid(codes, nogood);
  }

  /// A sum is a clause if it fails only where all its terms are least, or all greatest.
  bool add_if_clause(const Constraint& sum) {
    if (sum.kind != csp::Kind::linear) return false;
    const auto [least, most] = network_.sum_bounds(sum);
    const bool fails_at_least = !sum.set.contains(least) && sum.set.includes({least + 1, most});
    if ((!fails_at_least && (sum.set.contains(most) || !sum.set.includes({least, most - 1}))) ||
        network_.scope(sum).size() < sum.vars.size())
      return false;
    std::vector<Code> codes;
    Nogood nogood;
    for (std::size_t i = 0; i < sum.vars.size(); ++i) {
      if (sum.numbers[i] == 0) continue;
      const Int size = codes.emplace_back(made_.codes_[sum.vars[i]]).size;
      nogood.push_back(just((sum.numbers[i] > 0) == fails_at_least ? 0 : size - 1, size));
    }
    forbid(codes, nogood);
    return true;
  }

  void add_all_different(const Constraint& constraint) {
    std::map<Int, std::vector<std::pair<Var, Int>>> takers;
    for (std::size_t i = 0; i < constraint.vars.size(); ++i) {
      const Var var = constraint.vars[i];
      for (Int number = 0; number < values_[var].size(); ++number) {
        const Int value = values_[var][number] + constraint.numbers[i];
        if (constraint.set.contains(value)) continue;
        pacer_.step(8);
        for (const auto& [other, its_number] : takers[value]) {
          const std::array codes{made_.codes_[var], made_.codes_[other]};
          const std::array sets{just(number, codes[0].size), just(its_number, codes[1].size)};
          if (other != var || its_number == number)
            forbid(std::span(codes).first(other == var ? 1 : 2), sets);
        }
        takers[value].emplace_back(var, number);
      }
    }
  }

  std::vector<TransitionTable> automaton_of(const Constraint& constraint,
                                            std::span<const Var> scope) {
    std::vector<const Values*> values;
    for (const Var var : scope) values.push_back(&values_[var]);
    double work = 40 * static_cast<double>(scope.size());
    std::optional<std::vector<TransitionTable>> made;
    if (constraint.is_sum()) {
      const double most = std::min(runtime_.budget().value_or(1e18), tuning::kMostAutomatonWork);
      made = csp::automaton_of(partial_sums(network_, constraint, scope), values, most, work);
    } else {
      const double tuples = tuple_work(network_, constraint);
      runtime_.charge(tuples);
      runtime_.require_memory(64 * tuples, "the automaton of a constraint");
      made = csp::automaton_of(tuples_of(network_, constraint, scope), values, work);
    }
    runtime_.charge(work);
    if (!made) throw CannotSplit("a sum has too many states");
    return std::move(*made);
  }

  /// The codes are a state, a variable, and the state that the table leads to.
  void add_link(const std::array<Code, 3>& codes, const TransitionTable& table) {
    std::vector<std::uint32_t> shape = table.next;
    for (const auto [first, end, offset] : table.rows)
      shape.insert(shape.end(), {first, end, offset});
    for (const Code& code : codes) shape.push_back(code.size);
    const auto [known, is_new] = links_.try_emplace(std::move(shape));
    if (is_new) {
      std::array<TransitionTable, 3> automaton{{{}, table, {}}};
      automaton[0].rows = {{0, static_cast<std::uint32_t>(codes[0].size), 0}};
      for (std::uint32_t state = 0; state < codes[0].size; ++state)
        automaton[0].next.push_back(state);
      for (std::uint32_t state = 0; state < codes[2].size; ++state)
        automaton[2].rows.push_back({state, state + 1, state});
      automaton[2].next.resize(codes[2].size);
      known->second = nogoods_of(automaton, sizes_of(codes), ~0UL, pacer_).value();
      made_.memory_.grow(static_cast<double>(known->second.size() * (200 + codes[0].size / 4)));
    }
    forbid_all(codes, known->second);
  }

  Encoding& made_;
  const Outline& outline_;
  const csp::Network& network_;
  bool chains_all_;
  const Runtime& runtime_;
  Pacer pacer_;
  std::vector<Values> values_;
  std::map<std::vector<std::uint32_t>, std::vector<Nogood>> links_;  // By their tables and sizes.
};

Encoding::Encoding(const Outline& outline, bool chains_all, const Runtime& runtime)
    : grading(outline.grading), network_(outline.network), memory_(runtime, "the formula") {
  formula.keeps_least_term = grading.keeps_one_term();
  Encoder encoder(*this, outline, chains_all, runtime);
  for (Var var = 0; var < network_.variables(); ++var) encoder.add_variable(var);
  for (const Constraint& constraint : network_.constraints) encoder.add_constraint(constraint);
  definitions_ = eliminate_defined(formula, runtime);
}

Solution Encoding::solution(std::vector<int> values) const {
  for (Var var = 0; var < values.size(); ++var) {
    if (size_of(formula.variables[var].values) == 1)
      values[var] = least_of(formula.variables[var].values);
  }
  const auto is_satisfied = [&](const Clause& clause) {
    return std::ranges::any_of(clause, [&](const Literal& literal) {
      return (literal.values >> values[literal.var] & 1) != 0;
    });
  };
  for (const Definition& definition : std::views::reverse(definitions_)) {
    values[definition.var] = least_of(definition.values);
    if (!std::ranges::all_of(definition.clauses, is_satisfied))
      values[definition.var] = greatest_of(definition.values);
    CENSUS_ASSERT(std::ranges::all_of(definition.clauses, is_satisfied));
  }
  Solution found;
  for (const Var var : network_.solution) {
    const Code& code = codes_[var];
    const Int number = values[code.low] + (code.high ? 64 * values[*code.high] : 0);
    found.push_back({std::ssize(found), Values(network_.domains[var])[number]});
  }
  return found;
}

}  // namespace census::detail::components
