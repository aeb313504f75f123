// Colour refinement: a variable's colour is a hash of its places in a solution, its domain, and the
// constraints on it with the colours of their other variables.

#include <enumerators/solvers/model/network/analysis.hpp>

#include <census/base/solution.hpp>

#include <set>

namespace census::detail::csp {
namespace {

using Hash = std::uint64_t;

Hash joined(Hash a, Hash b) { return mix(mix(a) + b); }

Hash hash_of_set(const Domain& set) {
  Hash hash = 0;
  for (const Bounds& run : set.runs()) {
    for (const Wide end : {run.least, run.most})
      hash = joined(joined(hash, static_cast<Hash>(end)), static_cast<Hash>(end >> 64));
  }
  return hash;
}

/// What tells this place of a constraint from its others.
Hash role_in(const Constraint& constraint, std::size_t position, Int sign) {
  if (constraint.kind > Kind::all_different) return position;
  return position < constraint.numbers.size() ? sign * constraint.numbers[position] : INT64_MAX;
}

Hash hash_of_constraint(const Constraint& constraint, std::span<const Hash> colours, Int sign) {
  Hash hash = joined(static_cast<Hash>(constraint.kind), hash_of_set(constraint.set.divided(sign)));
  if (constraint.kind > Kind::all_different) {
    for (const Int number : constraint.numbers) hash = joined(hash, number);
  }
  if (constraint.rows) {
    for (const Int number : *constraint.rows) hash = joined(hash, number);
  }
  for (std::size_t i = 0; i < constraint.vars.size(); ++i)
    hash += joined(role_in(constraint, i, sign), colours[constraint.vars[i]]);
  return mix(hash);
}

}  // namespace

std::optional<std::uint64_t> canonical_hash(const Network& network) {
  constexpr int kRounds = 4;
  std::vector<Hash> colours(network.variables());
  std::ranges::transform(network.domains, colours.begin(), hash_of_set);
  for (std::size_t i = 0; i < network.solution.size(); ++i)
    colours[network.solution[i]] += mix(i + 1);
  if (network.statistic) colours[*network.statistic] += mix(0);
  Hash total = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Hash> next(colours.size());
    std::ranges::transform(colours, next.begin(), mix);
    total = 0;
    for (const Constraint& constraint : network.constraints) {
      // A sum is the same constraint with all its signs changed.
      for (Int sign = constraint.is_sum() ? -1 : 1; sign <= 1; sign += 2) {
        const Hash hash = hash_of_constraint(constraint, colours, sign);
        total += hash;
        for (std::size_t i = 0; i < constraint.vars.size(); ++i)
          next[constraint.vars[i]] += joined(hash, role_in(constraint, i, sign));
      }
    }
    if (round + 1 < kRounds) colours = std::move(next);
  }
  if (std::set(colours.begin(), colours.end()).size() != colours.size()) return {};
  for (const Hash colour : colours) total += mix(colour);
  return total;
}

}  // namespace census::detail::csp
