// Where a lookup or a division may be undefined, MiniZinc gives it a helper in place of its
// argument, and says `valid -> helper = argument` and `valid \/ helper = constant`. With two
// indices, each of those equations is a conjunction.

#include <enumerators/solvers/recount/system.hpp>

#include <set>

namespace census::detail::recount {

void define_guarded_helpers(System& system) {
  using Linear = System::Linear;
  const auto is_boolean = [&](const auto& term) {
    const Set& domain = system.variables[term.first].domain;
    return domain.least() == 0 && domain.most() == 1 && std::abs(term.second) == 1;
  };
  std::map<Var, const Linear*> meaning_of;
  std::map<std::pair<Var, Int>, std::vector<Var>> made_true_by;  // A Boolean with a value.
  for (const Linear& linear : system.linears) {
    if (linear.truth) meaning_of[*linear.truth] = &linear;
    if (linear.truth || linear.terms.size() != 2 || !std::ranges::all_of(linear.terms, is_boolean))
      continue;
    for (const int i : {0, 1}) {
      const auto [guard, factor] = linear.terms[i];
      for (const Int value : {0, 1}) {
        if (!linear.allowed.has(factor * value))
          made_true_by[{guard, value}].push_back(linear.terms[1 - i].first);
      }
    }
  }
  // The equations that hold whenever a Boolean has this value.
  const auto equations = [&](Var guard, Int value) {
    std::vector<const Linear*> found;
    std::vector<Var> truths = made_true_by[{guard, value}];
    for (std::size_t i = 0; i < std::min<std::size_t>(truths.size(), 64); ++i) {
      if (!meaning_of.contains(truths[i])) continue;
      const Linear& linear = *meaning_of[truths[i]];
      const auto is_needed = [&](const auto& term) { return is_boolean(term) && term.second == 1; };
      if (linear.allowed.is_single()) found.push_back(&linear);
      if (linear.allowed.empty() || linear.allowed.least() != std::ssize(linear.terms) ||
          !std::ranges::all_of(linear.terms, is_needed))
        continue;
      for (const auto& [var, factor] : linear.terms) truths.push_back(var);
    }
    return found;
  };
  const std::set<Var> counted(system.counted.begin(), system.counted.end());
  for (const auto& [guard, meaning] : meaning_of) {
    for (const Int valid : {0, 1}) {
      for (const Linear* fallback : equations(guard, 1 - valid)) {
        if (fallback->terms.size() != 1 || fallback->terms[0].second != 1) continue;
        const Var helper = fallback->terms[0].first;
        for (const Linear* usual : equations(guard, valid)) {
          if (usual->terms.size() != 2 || counted.contains(helper)) continue;
          const bool is_first = usual->terms[0].first == helper;
          const auto [own, sign] = usual->terms[is_first ? 0 : 1];
          const auto [argument, factor] = usual->terms[is_first ? 1 : 0];
          if (own != helper || std::abs(sign) != 1 || std::abs(factor) != 1) continue;
          system.calls.push_back(
              {{guard, argument},
               helper,
               [valid, constant = fallback->allowed.least(), total = sign * usual->allowed.least(),
                slope = sign * factor](std::span<const Int> x) {
                 return x[0] == valid ? total - slope * x[1] : constant;
               }});
        }
      }
    }
  }
}

}  // namespace census::detail::recount
