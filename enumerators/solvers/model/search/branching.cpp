#include <enumerators/solvers/model/search/strategy.hpp>

#include <enumerators/solvers/model/network/analysis.hpp>

#include <queue>
#include <ranges>

namespace census::detail::csp {
namespace {

/// Always takes the counted variable whose constraints are nearest to being complete.
std::vector<Var> closing_order(const Network& network, const Occurrences& occurrences,
                               const std::vector<bool>& is_counted, const Runtime& runtime) {
  const auto worth = [](std::size_t unknown) {
    return (Int{1} << 20) >> std::min<std::size_t>(unknown, 20);
  };
  std::vector<std::size_t> unknown(network.constraints.size());
  std::vector<Int> score(network.variables());
  for (std::size_t i = 0; i < unknown.size(); ++i) {
    unknown[i] = network.constraints[i].vars.size();
    for (const Var var : network.constraints[i].vars) score[var] += worth(unknown[i]);
  }
  std::priority_queue<std::pair<Int, Int>> candidates;
  for (const Var var : network.solution) candidates.emplace(score[var], -Int{var});

  Pacer pacer(runtime);
  Closure closure(network, occurrences);
  std::vector<Var> order;
  for (std::size_t seen = 0; !candidates.empty();) {
    for (; seen < closure.known().size(); ++seen) {
      for (const Occurrence& occurrence : occurrences[closure.known()[seen]]) {
        const std::vector<Var>& vars = network.constraints[occurrence.constraint].vars;
        const std::size_t left = --unknown[occurrence.constraint];
        if (vars.size() > tuning::kLongestScoredScope) continue;
        pacer.step(vars.size());
        for (const Var var : vars) {
          score[var] += worth(left) - worth(left + 1);
          if (is_counted[var] && !closure.has(var)) candidates.emplace(score[var], -Int{var});
        }
      }
    }
    const auto best = static_cast<Var>(-candidates.top().second);
    candidates.pop();
    if (closure.has(best)) continue;
    order.push_back(best);
    closure.add(best);
  }
  return order;
}

std::vector<Phase> phases_of(Strategy::Order order, const Network& network,
                             const Occurrences& occurrences, const std::vector<bool>& is_counted,
                             const Runtime& runtime) {
  using enum Strategy::Order;
  if (order == annotated) return network.annotation;
  if (order == declared) return {{network.solution, Phase::Choice::input_order}};
  if (order == first_fail) return {};
  if (order != any_first_fail) {
    return {{closing_order(network, occurrences, is_counted, runtime),
             order == closing ? Phase::Choice::input_order : Phase::Choice::first_fail}};
  }
  Phase all{network.solution, Phase::Choice::first_fail};
  for (Var var = 0; var < network.variables(); ++var) {
    // A checkpoint could not name one that presolve has added.
    if (network.label_of(var) != 0) all.vars.push_back(var);
  }
  return {all};
}

/// Counted variables that meet neither each other nor a helper, taken greedily.
std::vector<Var> independent_tail(const Network& network, const Occurrences& occurrences,
                                  const std::vector<Phase>& phases,
                                  const std::vector<bool>& is_counted,
                                  std::vector<bool> is_eligible, bool spares_hubs) {
  const auto exclude = [&](const Constraint& constraint) {
    for (const Var var : constraint.vars) is_eligible[var] = false;
  };
  for (const Constraint& constraint : network.constraints) {
    if (std::ranges::any_of(constraint.vars,
                            [&](Var var) { return !is_counted[var] && !network.is_fixed(var); }))
      exclude(constraint);
  }
  std::vector<Var> candidates;
  for (const Phase& phase : phases)
    candidates.insert(candidates.end(), phase.vars.begin(), phase.vars.end());
  std::ranges::reverse(candidates);
  if (spares_hubs)
    std::ranges::stable_sort(candidates, {}, [&](Var var) { return occurrences[var].size(); });
  std::vector<Var> tail;
  for (const Var var : candidates) {
    if (!is_eligible[var]) continue;
    is_eligible[var] = false;
    tail.push_back(var);
    for (const Occurrence& occurrence : occurrences[var])
      exclude(network.constraints[occurrence.constraint]);
  }
  return tail;
}

}  // namespace

Branching::Branching(const Program& program, const Strategy& strategy, const Runtime& runtime) {
  const Network& network = *program.network;
  const Occurrences occurrences = occurrences_in(network);
  std::vector<bool> is_counted(network.variables());
  for (const Var var : network.solution) is_counted[var] = true;
  counts_in_bulk.resize(network.variables());
  for (const Var var : network.solution) {
    counts_in_bulk[var] =
        program.is_forward_checked[var] && var != network.statistic && !network.is_fixed(var);
  }

  // Branching on a variable that the counted ones determine divides the solutions too.
  std::vector<Phase> phases = phases_of(strategy.order, network, occurrences, is_counted, runtime);
  phases.push_back({network.solution, Phase::Choice::first_fail});
  if (network.statistic) phases.push_back({{*network.statistic}});
  std::vector<bool> is_wanted = determined_variables(network);
  if (network.statistic) is_wanted[*network.statistic] = true;
  std::vector<bool> is_placed(network.variables());
  for (Phase& phase : phases) {
    std::erase_if(phase.vars, [&](Var var) {
      if (!is_wanted[var] || is_placed[var] || network.is_fixed(var)) return true;
      is_placed[var] = true;
      return false;
    });
  }
  Phase last;
  if (strategy.has_tail)
    last.vars = independent_tail(network, occurrences, phases, is_counted, counts_in_bulk,
                                 strategy.spares_hubs);
  for (const Var var : last.vars) is_wanted[var] = false;

  const auto append = [&](const Phase& phase) {
    const auto end = static_cast<std::uint32_t>(positions.size() + phase.vars.size());
    for (const Var var : phase.vars) positions.push_back({var, end, phase.choice, phase.descends});
  };
  for (Phase& phase : phases) {
    std::erase_if(phase.vars, [&](Var var) { return !is_wanted[var]; });
    append(phase);
  }
  tail = positions.size();
  append(last);
  helpers = positions.size();
  Phase rest{.choice = Phase::Choice::first_fail};
  for (Var var = 0; var < network.variables(); ++var) {
    if (!is_placed[var] && !network.is_fixed(var)) rest.vars.push_back(var);
  }
  append(rest);
}

}  // namespace census::detail::csp
