// Prepares rules for the recursion, which is in parts_recursion.cpp.

#include <enumerators/solvers/recount/parts.hpp>

#include <cmath>
#include <numeric>
#include <set>

namespace census::detail::recount {

bool Parts::holds(std::size_t constraint, const std::vector<Choice>& chosen) const {
  const auto amount = [&](const Term& term) { return term.amounts[chosen[term.var]]; };
  if (constraint < rules_.sums.size()) {
    const Sum& sum = rules_.sums[constraint];
    Int total = 0;
    for (const Term& term : sum.terms) total += amount(term);
    return sum.allowed.has(total) == (!sum.truth || amount(*sum.truth) == 1);
  }
  const Function& function = rules_.functions[constraint - rules_.sums.size()];
  std::vector<Int> arguments;
  std::ranges::transform(function.arguments, std::back_inserter(arguments), amount);
  return function.apply(arguments) == amount(function.result);
}

std::vector<Choice> Parts::first_choices() const {
  std::vector<Choice> chosen;
  chosen.reserve(rules_.variables.size());
  for (const Rules::Variable& variable : rules_.variables)
    chosen.push_back(choices_of(variable)[0]);
  return chosen;
}

Parts::Parts(Rules rules, const Runtime& runtime) : rules_(std::move(rules)) {
  for (const Agreement& agreement : std::exchange(rules_.agreements, {})) {
    const auto agree = [](std::span<const Int> both) {
      return both[0] == 0 || both[1] == 0 || (both[0] == both[1] && both[0] != 1) ? 1 : 0;
    };
    runtime.charge(50 * std::pow(agreement.terms.size(), 2));
    runtime.require_memory(300 * std::pow(agreement.terms.size(), 2), "the rules of recount");
    const Term truth{rules_.add(1), {1}};
    for (auto one = agreement.terms.begin(); one != agreement.terms.end(); ++one) {
      for (auto other = agreement.terms.begin(); other != one; ++other)
        rules_.functions.push_back({{*one, *other}, truth, agree});
    }
  }
  if (!simplify(rules_, runtime)) return;
  for (const Var var : decided_variables(rules_)) rules_.variables[var].is_counted = true;
  take_longest_sum();
  for (const Sum& sum : rules_.sums) scopes_.push_back(scope_of(sum, rules_));
  for (const Function& function : rules_.functions) scopes_.push_back(scope_of(function, rules_));
  constraints_of_.resize(rules_.variables.size());
  const std::vector<Choice> fixed = first_choices();
  double pairs = 0;
  for (std::size_t constraint = 0; constraint < scopes_.size(); ++constraint) {
    if (scopes_[constraint].empty() && !holds(constraint, fixed)) return;
    for (const Var var : scopes_[constraint]) constraints_of_[var].push_back(constraint);
    pairs += std::pow(scopes_[constraint].size(), 2);
  }
  if (pairs > 1e7) throw CannotRecount("its constraints are too long");
  drop_followers(runtime);

  std::vector<EliminationTree::Vertex> vertices;
  vertices.reserve(rules_.variables.size());
  for (const Rules::Variable& variable : rules_.variables)
    vertices.push_back({std::log2(choices_of(variable).size()), variable.is_counted});
  neighbours_ = neighbours_in(
      vertices.size(), scopes_.size(), [&](std::size_t i) -> auto& { return scopes_[i]; }, runtime);
  tree_.emplace(neighbours_, vertices, runtime);
  const auto joined =
      std::ranges::count_if(neighbours_, [](const VertexOrder& some) { return !some.empty(); });
  follows_tree = cost() < 20 || (cost() < 48 && 8 * cost() < static_cast<double>(joined));
  if (!follows_tree) return;
  if (cost() < 28) tree_->improve(neighbours_, vertices, std::min(std::exp2(cost()), 1e7), runtime);
  check_tree();
}

/// The solvers make their trees with the same code, so a fault in it must not reach the recount.
void Parts::check_tree() const {
  const EliminationTree& tree = tree_.value();
  const std::vector<std::uint32_t> places = places_in(tree.order, neighbours_.size());
  CENSUS_ASSERT(tree.order.size() == neighbours_.size());
  for (std::uint32_t place = 0; place < places.size(); ++place) {
    const std::uint32_t start = tree.subtree_starts[place];
    CENSUS_ASSERT(start <= place);
    for (const Var other : neighbours_[tree.order[place]]) CENSUS_ASSERT(places[other] >= start);
    for (std::uint32_t end = place; end > start; end = tree.subtree_starts[end - 1]) {
      CENSUS_ASSERT(tree.subtree_starts[end - 1] >= start);
      CENSUS_ASSERT(rules_.variables[tree.order[place]].is_counted ||
                    !rules_.variables[tree.order[end - 1]].is_counted);
    }
  }
}

/// The statistic may depend on one variable, if that is in this sum alone.
void Parts::take_longest_sum() {
  constexpr std::size_t kLong = 24;
  const auto longest =
      std::ranges::max_element(rules_.sums, {}, [](const Sum& sum) { return sum.terms.size(); });
  if (longest == rules_.sums.end() || longest->truth ||
      longest->terms.size() < std::max(kLong, rules_.variables.size() / 8))
    return;
  const std::vector<Var> keys = scope_of(Sum{rules_.statistic}, rules_);
  const auto has_key = [&](const auto& constraint) {
    return !keys.empty() && std::ranges::count(scope_of(constraint, rules_), keys[0]) > 0;
  };
  const auto is_counted = [&](Var var) { return rules_.variables[var].is_counted; };
  if (keys.size() > 1 || !std::ranges::all_of(scope_of(*longest, rules_), is_counted) ||
      (!keys.empty() && (!has_key(*longest) || std::ranges::count_if(rules_.sums, has_key) > 1 ||
                         std::ranges::any_of(rules_.functions, has_key))))
    return;
  // For each choice of that variable, the statistic and what it adds to the sum.
  std::vector<std::pair<Int, Int>> cases;
  const Var key = keys.empty() ? rules_.add(1) : keys[0];
  std::vector<Choice> chosen = first_choices();
  for (const Choice choice : choices_of(rules_.variables[key])) {
    auto& [statistic, amount] = cases.emplace_back();
    chosen[key] = choice;
    for (const Term& term : rules_.statistic) statistic += term.amounts[chosen[term.var]];
    for (const Term& term : longest->terms) amount += term.var == key ? term.amounts[choice] : 0;
  }
  outcomes_ = [cases, allowed = longest->allowed](Int total) {
    std::vector<Int> statistics;
    for (const auto& [statistic, amount] : cases) {
      if (allowed.has(total + amount)) statistics.push_back(statistic);
    }
    return statistics;
  };
  rules_.variables[key] = {{true}};
  rules_.statistic = std::move(longest->terms);
  std::erase_if(rules_.statistic, [&](const Term& term) { return term.var == key; });
  rules_.sums.erase(longest);
}

/// Drops each variable that has just one choice whatever its few neighbours choose, as an unused
/// gate of a circuit has.
void Parts::drop_followers(const Runtime& runtime) {
  constexpr double kMostCases = 256;
  Pacer pacer(runtime);
  std::vector<Choice> chosen = first_choices();
  std::vector<bool> is_needed(chosen.size());
  for (const Term& term : rules_.statistic) is_needed[term.var] = true;
  std::vector<Var> waiting(chosen.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  while (!waiting.empty()) {
    const Var var = waiting.back();
    waiting.pop_back();
    std::vector<std::size_t>& own = constraints_of_[var];
    if (is_needed[var] || own.empty() || own.size() > 32) continue;
    std::set<Var> others;
    for (const std::size_t constraint : own)
      others.insert(scopes_[constraint].begin(), scopes_[constraint].end());
    double cases = 1;
    for (const Var other : others)
      cases *= rules_.variables[other].is_counted
                   ? static_cast<double>(choices_of(rules_.variables[other]).size())
                   : kMostCases;
    pacer.step(16 * others.size());
    others.erase(var);
    const std::function<bool(std::set<Var>::iterator)> follows = [&](auto next) {
      const Var varied = next == others.end() ? var : *next;
      const std::vector<Choice> choices = choices_of(rules_.variables[varied]);
      pacer.step(8 + own.size());
      const auto fits = [&](Choice choice) {
        chosen[varied] = choice;
        return varied != var ? follows(std::next(next))
                             : std::ranges::all_of(
                                   own, [&](std::size_t each) { return holds(each, chosen); });
      };
      return varied != var ? std::ranges::all_of(choices, fits)
                           : std::ranges::count_if(choices, fits) == 1;
    };
    if (cases > kMostCases || !follows(others.begin())) continue;
    for (const std::size_t constraint : std::exchange(own, {})) {
      for (const Var other : std::exchange(scopes_[constraint], {}))
        std::erase(constraints_of_[other], constraint);
    }
    rules_.variables[var] = {{true}};
    waiting.insert(waiting.end(), others.begin(), others.end());
  }
}

}  // namespace census::detail::recount
