#include <enumerators/solvers/model/network/network.hpp>

#include <enumerators/solvers/model/network/arithmetic.hpp>

namespace census::detail::csp {

void Network::add_sum(std::vector<Int> factors, std::vector<Var> vars, Domain set,
                      std::optional<Var> control) {
  if (control) {
    vars.push_back(*control);
    domains[*control].restrict(Bounds{0, 1});
  }
  constraints.push_back({control ? Kind::reified : Kind::linear, std::move(vars),
                         std::move(factors), std::move(set)});
}

Var Network::add_indicator(std::vector<Int> factors, std::vector<Var> vars, Domain set) {
  const Var indicator = add_variable({0, 1});
  add_sum(std::move(factors), std::move(vars), std::move(set), indicator);
  return indicator;
}

Var Network::add_function(Kind kind, Var a, Var b) {
  constraints.push_back({kind, {a, b, add_variable(Domain(Bounds()))}});
  return constraints.back().vars[2];
}

void Network::add_all_different(std::vector<Var> vars, Domain except) {
  std::vector<Int> offsets(vars.size());
  constraints.push_back(
      {Kind::all_different, std::move(vars), std::move(offsets), std::move(except)});
}

void Network::restrict_to_columns(const Constraint& table) {
  for (std::size_t column = 0; column < table.vars.size(); ++column) {
    std::vector<Int> values;
    for (std::size_t i = column; i < table.rows->size(); i += table.vars.size())
      values.push_back((*table.rows)[i]);
    domains[table.vars[column]].restrict(Domain::of(values));
  }
}

void Network::add_inverse(const std::vector<Var>& forth, Int first_of_forth,
                          const std::vector<Var>& back, Int first_of_back) {
  if (forth.size() != back.size()) return void(add_variable({}));
  const Wide last = std::ssize(forth) - 1;
  for (const Var var : forth) domains[var].restrict(Bounds{first_of_back, first_of_back + last});
  for (const Var var : back) domains[var].restrict(Bounds{first_of_forth, first_of_forth + last});
  add_all_different(forth);
  add_all_different(back);
  constraints.push_back({Kind::inverse, forth, {first_of_forth, first_of_back}});
  std::vector<Var>& both = constraints.back().vars;
  both.insert(both.end(), back.begin(), back.end());
}

std::vector<Var> Network::observed() const {
  std::vector<Var> vars;
  if (statistic) vars.push_back(*statistic);
  for (const auto& [label, var] : frozen) vars.push_back(var);
  return vars;
}

std::vector<std::uint32_t> Network::uses() const {
  std::vector<std::uint32_t> uses(variables());
  for (const Var var : solution) uses[var] = 2;
  for (const Var var : observed()) uses[var] = 2;
  for (const Constraint& constraint : constraints) {
    for (const Var var : constraint.vars) ++uses[var];
  }
  return uses;
}

Network Network::without_solutions() const {
  Network none{.domains = {{0, 0}},
               .solution = solution,
               .statistic = statistic,
               .frozen = frozen,
               .unreduced = unreduced};
  none.for_each_mention([](Var& var) { var = 0; });
  none.add_sum({1}, {0}, {1, 1});
  return none;
}

std::vector<Var> Network::scope(const Constraint& constraint) const {
  std::vector<Var> vars = constraint.vars;
  std::erase_if(vars, [&](Var var) { return is_fixed(var); });
  std::sort(vars.begin(), vars.end());
  vars.erase(std::unique(vars.begin(), vars.end()), vars.end());
  return vars;
}

Bounds Network::term_bounds(Int factor, Var var) const {
  // So many terms of this size that their sum would overflow do not fit in memory.
  constexpr Wide kLargestTerm = Wide{1} << 96;
  const Bounds values = domains[var].bounds();
  const Wide least = product(factor, factor > 0 ? values.least : values.most);
  const Wide most = product(factor, factor > 0 ? values.most : values.least);
  return {magnitude(least) > kLargestTerm ? -kInfinity : least,
          magnitude(most) > kLargestTerm ? kInfinity : most};
}

Bounds Network::sum_bounds(const Constraint& constraint) const {
  Bounds total{0, 0};
  for (std::size_t i = 0; i < constraint.numbers.size(); ++i) {
    const Bounds term = term_bounds(constraint.numbers[i], constraint.vars[i]);
    total = {sum(total.least, term.least), sum(total.most, term.most)};
  }
  return total;
}

double Network::bytes() const {
  std::size_t total = 80 * domains.size() + 4 * solution.size();
  for (const Constraint& constraint : constraints) total += 200 + 12 * constraint.vars.size();
  return static_cast<double>(total);
}

void Network::for_each_mention(const std::function<void(Var&)>& change) {
  for (Constraint& constraint : constraints)
    std::ranges::for_each(constraint.vars, std::ref(change));
  std::ranges::for_each(solution, std::ref(change));
  if (statistic) change(*statistic);
  for (auto& [label, var] : frozen) change(var);
  for (Phase& phase : annotation) std::ranges::for_each(phase.vars, std::ref(change));
}

}  // namespace census::detail::csp
