#include <enumerators/solvers/model/network/reformulation.hpp>

#include <enumerators/solvers/model/network/simplifier.hpp>
#include <enumerators/solvers/model/tuning.hpp>

namespace census::detail::csp {
namespace {

/// The terms of a sum, with the signs that make the first factor positive.
using Form = std::pair<std::vector<Var>, std::vector<Int>>;

Form form_of(Constraint& reified) {
  if (reified.numbers[0] < 0) {
    for (Int& factor : reified.numbers) factor = -factor;
    reified.set = reified.set.divided(-1);
  }
  return {{reified.vars.begin(), reified.vars.end() - 1}, reified.numbers};
}

bool is_comparison(const Constraint& constraint) {
  return constraint.kind == Kind::reified && !constraint.numbers.empty();
}

/// If all that matters of a sum is whether it has its least value, or else whether it has its
/// greatest, this says whether it is the least.
std::optional<bool> tested_extreme(const Network& network, const Constraint& sum) {
  const Bounds all = network.sum_bounds(sum);
  if (is_infinite(all.reach())) return {};
  for (const bool is_least : {true, false}) {
    const Bounds others =
        is_least ? Bounds{all.least + 1, all.most} : Bounds{all.least, all.most - 1};
    if (const Bounds taken = sum.set.within(others);
        sum.set.includes(others) || taken.least > taken.most)
      return is_least;
  }
  return {};
}

}  // namespace

bool find_squares(Network& network) {
  bool has_changed = false;
  for (Constraint& each : network.constraints) {
    if (each.kind == Kind::times
            ? each.vars[0] != each.vars[1]
            : each.kind != Kind::pow || network.domains[each.vars[1]] != Domain(2, 2))
      continue;
    each = {Kind::square, {each.vars[0], network.add_constant(0), each.vars[2]}};
    has_changed = true;
  }
  return has_changed;
}

// Bellman and Ford's method, which here gives up on a large network that it has not settled.
void refute_difference_cycles(const Network& network, const Runtime& runtime) {
  struct Arc {
    Var from;
    Var to;
    Wide most;  // By which `to` may exceed `from`.
  };
  std::vector<Arc> arcs;
  for (const Constraint& sum : network.constraints) {
    if (sum.kind != Kind::linear || sum.vars.size() != 2 || sum.numbers[0] != -sum.numbers[1] ||
        std::abs(sum.numbers[0]) != 1)
      continue;
    const auto [plus, minus] = sum.numbers[0] > 0 ? std::pair(sum.vars[0], sum.vars[1])
                                                  : std::pair(sum.vars[1], sum.vars[0]);
    const Bounds difference = sum.set.bounds();
    if (!is_infinite(difference.most)) arcs.push_back({minus, plus, difference.most});
    if (!is_infinite(difference.least)) arcs.push_back({plus, minus, -difference.least});
  }
  std::vector<Wide> heights(network.variables());
  std::vector<std::size_t> steps(network.variables());  // Of the walk that gave each its height.
  bool has_changed = true;
  for (double work = 0; has_changed && work < tuning::kMostCycleWork; std::ranges::reverse(arcs)) {
    runtime.check();
    work += static_cast<double>(arcs.size());
    has_changed = false;
    for (const auto& [from, to, most] : arcs) {
      if (heights[to] <= heights[from] + most) continue;
      heights[to] = heights[from] + most;
      steps[to] = steps[from] + 1;
      if (steps[to] > std::min(arcs.size(), heights.size())) throw Infeasible();
      has_changed = true;
    }
  }
}

bool merge_comparisons(Network& network, const Runtime& runtime) {
  const std::vector<std::uint32_t> uses = network.uses();
  std::vector<Constraint*> comparison_of(network.variables());
  for (Constraint& each : network.constraints) {
    if (is_comparison(each) && uses[each.vars.back()] == 2) comparison_of[each.vars.back()] = &each;
  }
  Pacer pacer(runtime);
  bool has_changed = false;
  for (const Constraint& gate : network.constraints) {
    pacer.step(1 + gate.vars.size());
    const auto is_input = [&](Var var) {
      return comparison_of[var] != nullptr && comparison_of[var] != &gate;
    };
    if (!gate.is_sum() || std::ranges::count_if(gate.vars, is_input) < 2) continue;
    const std::optional<bool> is_least = tested_extreme(network, gate);
    // Each comparison, and the truth with which it leaves the gate's sum at that extreme.
    std::map<Form, std::vector<std::pair<Constraint*, bool>>> groups;
    for (std::size_t i = 0; is_least && i < gate.numbers.size(); ++i) {
      if (!is_input(gate.vars[i])) continue;
      Constraint* const comparison = std::exchange(comparison_of[gate.vars[i]], nullptr);
      if (is_comparison(*comparison))
        groups[form_of(*comparison)].emplace_back(comparison, (gate.numbers[i] > 0) != *is_least);
    }
    for (const auto& [form, group] : groups) {
      if (group.size() < 2) continue;
      std::vector<Bounds> departures;
      for (const auto& [comparison, truth] : group) {
        const Domain set = truth ? comparison->set.complement() : comparison->set;
        departures.insert(departures.end(), set.runs().begin(), set.runs().end());
        if (comparison == group[0].first) continue;
        const Int value = truth ? 1 : 0;
        *comparison = {Kind::linear, {comparison->vars.back()}, {1}, {value, value}};
      }
      const Domain all = Domain::union_of(std::move(departures));
      group[0].first->set = group[0].second ? all.complement() : all;
      has_changed = true;
    }
  }
  return has_changed;
}

bool name_common_sums(Network& network, const Runtime& runtime) {
  Pacer pacer(runtime);
  std::map<Form, std::vector<std::size_t>> users;
  for (std::size_t i = 0; i < network.constraints.size(); ++i) {
    Constraint& each = network.constraints[i];
    pacer.step(each.vars.size());
    if (is_comparison(each) && each.numbers.size() > 1) users[form_of(each)].push_back(i);
  }
  bool has_changed = false;
  for (const auto& [form, numbers] : users) {
    const Bounds bounds = network.sum_bounds(network.constraints[numbers[0]]);
    if (numbers.size() < tuning::kComparisonsWorthNaming || bounds.reach() > kLargest / 2) continue;
    const Var total = network.add_variable(Domain(bounds));
    for (const std::size_t number : numbers) {
      Constraint& each = network.constraints[number];
      each.vars = {total, each.vars.back()};
      each.numbers = {1};
    }
    auto [vars, factors] = form;
    vars.push_back(total);
    factors.push_back(-1);
    network.add_sum(std::move(factors), std::move(vars), {0, 0});
    has_changed = true;
  }
  return has_changed;
}

}  // namespace census::detail::csp
