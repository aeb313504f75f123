#include <enumerators/solvers/model/network/analysis.hpp>

#include <census/base/error.hpp>
#include <enumerators/solvers/model/globals/global.hpp>
#include <enumerators/solvers/model/tuning.hpp>

#include <map>

namespace census::detail::csp {
namespace {

constexpr Var kNoVariable = ~Var{0};

/// Whether no two rows differ in this column alone.
bool is_dependent_column(const Constraint& table, std::size_t column) {
  if (table.rows->size() > tuning::kLargestAnalysedTable) return false;
  std::map<std::vector<Int>, Int> value_of;
  for (auto row = table.rows->begin(); row != table.rows->end(); row += std::ssize(table.vars)) {
    std::vector<Int> others(row, row + std::ssize(table.vars));
    const Int value = std::exchange(others[column], 0);
    if (value_of.emplace(std::move(others), value).first->second != value) return false;
  }
  return true;
}

/// Whether the constraint leaves this place at most one value, once all its others are known.
bool determines(const Network& network, const Constraint& constraint, std::size_t position) {
  switch (constraint.kind) {
    case Kind::linear: {
      if (constraint.numbers[position] == 0) return false;
      const Domain& domain = network.domains[constraint.vars[position]];
      if (constraint.set.is_fixed() || domain.size() != 2) return constraint.set.is_fixed();
      Domain both = constraint.set;
      both.shift(Wide{constraint.numbers[position]} * (domain.most() - domain.least()));
      both.restrict(constraint.set);
      return both.empty();
    }
    case Kind::global:
      return global_of(constraint).is_function() && position + 1 == constraint.vars.size();
    case Kind::table: return is_dependent_column(constraint, position);
    case Kind::all_different:
    case Kind::circuit:
    case Kind::inverse:
    case Kind::lex: return false;
    default: return position + 1 == constraint.vars.size();
  }
}

}  // namespace

Occurrences occurrences_in(const Network& network) {
  std::vector<Occurrences::Entry> entries;
  for (std::uint32_t i = 0; i < network.constraints.size(); ++i) {
    const std::vector<Var>& vars = network.constraints[i].vars;
    for (std::uint32_t position = 0; position < vars.size(); ++position)
      entries.push_back({vars[position], {i, position}});
  }
  return {network.variables(), entries};
}

Closure::Closure(const Network& network, const Occurrences& occurrences)
    : network_(network), occurrences_(occurrences), is_known_(network.variables()) {
  unknown_.reserve(network.constraints.size());
  for (const Constraint& constraint : network.constraints) {
    CENSUS_ASSERT(constraint.kind != Kind::inverse || constraint.vars.size() % 2 == 0);
    const std::uint32_t second = constraint.kind == Kind::inverse ? constraint.half() : 0;
    unknown_.push_back({static_cast<std::uint32_t>(constraint.vars.size() - second), second});
  }
  for (Var var = 0; var < network.variables(); ++var) {
    if (network.is_fixed(var)) add(var);
  }
}

void Closure::add(Var var) {
  std::size_t next = known_.size();
  for (learn(var); next < known_.size(); ++next) {
    for (const Occurrence& occurrence : occurrences_[known_[next]]) conclude(occurrence);
  }
}

void Closure::learn(Var var) {
  if (!is_known_[var]) known_.push_back(var);
  is_known_[var] = true;
}

void Closure::conclude(Occurrence occurrence) {
  const Constraint& constraint = network_.constraints[occurrence.constraint];
  const std::vector<Var>& vars = constraint.vars;
  if (constraint.kind == Kind::inverse) {
    if (--unknown_[occurrence.constraint][occurrence.position / constraint.half()] > 0) return;
    for (const Var var : vars) learn(var);
  } else if (--unknown_[occurrence.constraint][0] == 1) {
    const auto last = std::ranges::find_if(vars, [&](Var var) { return !has(var); });
    if (last != vars.end() && determines(network_, constraint, last - vars.begin())) learn(*last);
  }
}

std::vector<bool> determined_variables(const Network& network) {
  std::vector<bool> is_determined(network.variables());
  for (const Var var : network.solution) is_determined[var] = true;
  if (std::find(is_determined.begin(), is_determined.end(), false) == is_determined.end())
    return is_determined;
  const Occurrences occurrences = occurrences_in(network);
  Closure closure(network, occurrences);
  for (const Var var : network.solution) closure.add(var);
  for (const Var var : closure.known()) is_determined[var] = true;
  return is_determined;
}

bool is_determined(const Network& network) {
  const std::vector<bool> each = determined_variables(network);
  return std::find(each.begin(), each.end(), false) == each.end();
}

std::vector<Var> variables_in_use(const Network& network) {
  std::vector<bool> is_used(network.variables());
  for (const Constraint& constraint : network.constraints) {
    for (const Var var : constraint.vars) is_used[var] = true;
  }
  for (const Var var : network.solution) is_used[var] = true;
  for (const Var var : network.observed()) is_used[var] = true;
  std::vector<Var> used;
  for (Var var = 0; var < is_used.size(); ++var) {
    if (is_used[var]) used.push_back(var);
  }
  return used;
}

void keep_only(Network& network, std::span<const Var> vars) {
  std::vector<Var> number_of(network.variables(), kNoVariable);
  std::vector<Domain> domains;
  std::vector<Label> labels;
  domains.reserve(vars.size());
  labels.reserve(vars.size());
  for (const Var var : vars) {
    number_of[var] = domains.size();
    domains.push_back(std::move(network.domains[var]));
    labels.push_back(network.label_of(var));
  }
  network.domains = std::move(domains);
  network.labels = std::move(labels);
  network.for_each_mention([&](Var& var) { var = number_of[var]; });
  for (Phase& phase : network.annotation) std::erase(phase.vars, kNoVariable);
}

std::vector<Network> components_of(const Network& network) {
  std::vector<Var> leader(network.variables());
  std::iota(leader.begin(), leader.end(), 0);
  const auto leader_of = [&](Var var) {
    while (leader[var] != var) var = leader[var] = leader[leader[var]];
    return var;
  };
  // A constraint belongs to the component of its first variable that is not fixed.
  const auto anchor = [&](const Constraint& constraint) {
    const auto free =
        std::ranges::find_if(constraint.vars, [&](Var var) { return !network.is_fixed(var); });
    return free != constraint.vars.end() ? *free : constraint.vars[0];
  };
  for (const Constraint& constraint : network.constraints) {
    const Var first = leader_of(anchor(constraint));
    for (const Var var : constraint.vars) {
      if (!network.is_fixed(var)) leader[leader_of(var)] = first;
    }
  }
  const std::vector<Var> observed = network.observed();
  std::vector<bool> is_observed(network.variables());
  for (const Var var : observed) {
    is_observed[var] = true;
    leader[leader_of(var)] = leader_of(observed[0]);
  }

  const Network blank{.unreduced = network.unreduced, .keeps_first_tree = network.keeps_first_tree};
  std::vector<Network> parts;
  std::vector<std::uint32_t> place(network.variables(), kNoVariable);
  const auto part_of = [&](Var var) -> Network& {
    std::uint32_t& found = place[leader_of(var)];
    if (found == kNoVariable) {
      found = parts.size();
      parts.push_back(blank);
    }
    return parts[found];
  };
  std::vector<Var> local(network.variables());
  for (Var var = 0; var < network.variables(); ++var) {
    if (network.is_fixed(var) && !is_observed[var]) continue;
    local[var] = part_of(var).add_variable(network.domains[var]);
    part_of(var).labels.push_back(network.label_of(var));
  }
  for (const Constraint& constraint : network.constraints) {
    Network& part = part_of(anchor(constraint));
    for (Var& var : part.constraints.emplace_back(constraint).vars)
      var = network.is_fixed(var) ? part.add_variable(network.domains[var]) : local[var];
  }
  std::vector<bool> is_listed(network.variables());
  for (const Var var : network.solution) {
    if (!network.is_fixed(var) && !is_listed[var]) part_of(var).solution.push_back(local[var]);
    is_listed[var] = true;
  }
  if (network.statistic) part_of(*network.statistic).statistic = local[*network.statistic];
  for (const auto& [label, var] : network.frozen) part_of(var).frozen[label] = local[var];
  for (const Phase& phase : network.annotation) {
    std::map<Network*, std::vector<Var>> shares;
    for (const Var var : phase.vars) {
      if (!network.is_fixed(var)) shares[&part_of(var)].push_back(local[var]);
    }
    for (auto& [part, vars] : shares)
      part->annotation.push_back({std::move(vars), phase.choice, phase.descends});
  }
  if (parts.empty()) parts.push_back(blank);
  return parts;
}

}  // namespace census::detail::csp
