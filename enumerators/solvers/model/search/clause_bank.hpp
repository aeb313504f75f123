#pragma once

#include <enumerators/solvers/model/search/store.hpp>

namespace census::detail::csp {

/// Up to 64 long clauses on much the same Booleans, as in a covering problem. It has a bit for
/// each, and so propagates them all in one pass over the variables.
class ClauseBank {
 public:
  /// Whether it is a sum of Booleans that rules out just one of its extremes.
  static bool is_clause(const Constraint& sum, const Network& network) {
    if (sum.kind != Kind::linear || sum.vars.size() < tuning::kLongSumOfFewValues ||
        network.scope(sum).size() != sum.vars.size() || std::ranges::any_of(sum.vars, [&](Var var) {
          return network.domains[var] != Domain(0, 1);
        }))
      return false;
    const auto [least, most] = network.sum_bounds(sum);
    return std::ranges::count(sum.numbers, 0) == 0 &&
           (sum.set == Domain(least + 1, most) || sum.set == Domain(least, most - 1));
  }

  ClauseBank(std::span<const Constraint* const> clauses, const Network& network)
      : all_(bits_between(0, std::ssize(clauses) - 1)) {
    std::map<Var, std::array<Bits, 2>> met;
    for (int i = 0; const Constraint* clause : clauses) {
      const bool wants_more = !clause->set.contains(network.sum_bounds(*clause).least);
      for (std::size_t k = 0; k < clause->vars.size(); ++k)
        met[clause->vars[k]][(clause->numbers[k] > 0) == wants_more ? 1 : 0] |= only(i);
      ++i;
    }
    for (const auto& [var, by_value] : met) {
      vars.push_back(var);
      met_by_.push_back({0, by_value[0], by_value[1], by_value[0] | by_value[1]});
    }
  }

  bool propagate(Store& store) const {
    Bits once = 0;
    Bits twice = 0;
    for (std::size_t i = 0; i < vars.size(); ++i) {
      const Bits able = met_by_[i][store.word(vars[i])];
      twice |= once & able;
      once |= able;
    }
    const Bits lonely = all_ & ~twice;
    if (once != all_ || lonely == 0) return once == all_;
    for (std::size_t i = 0; i < vars.size(); ++i) {
      const Bits needed =
          ((met_by_[i][1] & lonely) != 0 ? 1 : 0) | ((met_by_[i][2] & lonely) != 0 ? 2 : 0);
      if (needed != 0 && !store.is_fixed(vars[i]) && (needed == 3 || !store.keep(vars[i], needed)))
        return false;
    }
    return true;
  }

  std::vector<Var> vars;

 private:
  Bits all_;
  std::vector<std::array<Bits, 4>>
      met_by_;  // For each domain of a variable, the clauses it can meet.
};

}  // namespace census::detail::csp
