#include <enumerators/solvers/model/components/grading.hpp>

#include <enumerators/solvers/model/components/formula.hpp>
#include <enumerators/solvers/model/components/tuning.hpp>
#include <enumerators/solvers/model/network/analysis.hpp>

#include <cmath>

namespace census::detail::components {

using csp::Bounds;
using csp::Constraint;
using csp::Domain;
using csp::Int;
using csp::Kind;
using csp::Network;
using csp::Wide;

namespace {

bool is_sum_of(const Constraint& sum, const std::vector<bool>& is_counted) {
  return sum.kind == Kind::linear &&
         std::ranges::all_of(sum.vars, [&](Var var) { return is_counted[var]; });
}

/// A bound on the length of the plain count.
double bits_of_count(const Network& network, const std::vector<bool>& is_counted) {
  const csp::Occurrences occurrences = occurrences_in(network);
  csp::Closure closure(network, occurrences);
  double bits = 2;
  const auto add = [&](Var var) {
    if (!is_counted[var] || closure.has(var)) return;
    bits += std::log2(static_cast<double>(network.domains[var].size()));
    closure.add(var);
  };
  std::ranges::for_each(network.solution, add);
  for (Var var = 0; var < network.variables(); ++var) add(var);
  return bits;
}

}  // namespace

Grading::Grading(Network& network, const std::vector<bool>& is_counted, Terms wanted)
    : wanted_(wanted) {
  if (wanted != Terms::none)
    network.statistic ? take_statistic(network, is_counted) : take_constraint(network, is_counted);
  bits_ = bits_of_count(network, is_counted);
  if (factors_.empty() || keeps_one_term()) return;
  limbs_ = static_cast<std::uint64_t>(bits_ / 64) + 1;
  double digits = 1;
  for (const auto& [var, factor] : factors_) {
    const Bounds term = network.term_bounds(factor, var);
    digits += static_cast<double>(term.most) - static_cast<double>(term.least);
  }
  bits_ = 64 * static_cast<double>(limbs_) * digits;
  if (bits_ > tuning::kMostGradedBits) throw CannotSplit("a sum has too many values");
}

/// A variable that occurs in one equation alone gives way to the other terms of that.
void Grading::take_statistic(Network& network, const std::vector<bool>& is_counted) {
  const Var statistic = network.statistic.value();
  CENSUS_ASSERT(is_counted[statistic]);
  const csp::Occurrences occurrences = occurrences_in(network);
  std::vector<std::size_t> uses(network.variables());
  for (Var var = 0; var < uses.size(); ++var) uses[var] = occurrences[var].size();
  std::vector<bool> is_taken(network.constraints.size());
  allowed_ = network.domains[statistic];
  factors_[statistic] = 1;
  for (std::vector<Var> waiting{statistic}; !waiting.empty();) {
    const Var var = waiting.back();
    waiting.pop_back();
    if (uses[var] != 1 || network.is_fixed(var)) continue;
    const auto [number, position] = *std::ranges::find_if(
        occurrences[var], [&](csp::Occurrence each) { return !is_taken[each.constraint]; });
    Constraint rest = network.constraints[number];
    if (!is_sum_of(rest, is_counted) || !rest.set.is_fixed() ||
        std::abs(rest.numbers[position]) != 1)
      continue;
    const Int sign = std::exchange(rest.numbers[position], 0);
    const Bounds others = network.sum_bounds(rest);
    const Wide total = rest.set.least();
    const Bounds implied = sign > 0 ? Bounds{total - others.most, total - others.least}
                                    : Bounds{others.least - total, others.most - total};
    // Only the statistic's own domain can be imposed afterwards.
    if ((var != statistic && !network.domains[var].includes(implied)) ||
        static_cast<double>(others.reach() + csp::magnitude(total)) *
                std::abs(static_cast<double>(factors_[var])) >
            0x1p40)
      continue;
    const Int factor = sign * factors_.extract(var).mapped();
    first_ += factor * rest.set.least();
    for (std::size_t i = 0; i < rest.vars.size(); ++i) {
      --uses[waiting.emplace_back(rest.vars[i])];
      if (i != position) factors_[rest.vars[i]] -= factor * rest.numbers[i];
    }
    is_taken[number] = true;
    network.domains[var] = {0, 0};
  }
  const Constraint* const first = network.constraints.data();
  std::erase_if(network.constraints,
                [&](const Constraint& each) { return is_taken[&each - first]; });
}

void Grading::take_constraint(Network& network, const std::vector<bool>& is_counted) {
  auto longest = network.constraints.end();
  std::size_t length = keeps_one_term() ? 3 : tuning::kGradedTerms - 1;
  for (auto sum = network.constraints.begin(); sum != network.constraints.end(); ++sum) {
    if (sum->vars.size() > length && (!keeps_one_term() || sum->set.is_fixed()) &&
        is_sum_of(*sum, is_counted) && states_of_sum(network, *sum) > tuning::kGradedStates)
      length = (longest = sum)->vars.size();
  }
  if (longest == network.constraints.end()) return;
  for (std::size_t i = 0; i < longest->vars.size(); ++i)
    factors_[longest->vars[i]] += longest->numbers[i];
  allowed_ = longest->set;
  network.constraints.erase(longest);
}

Int Grading::factor_of(Var var) const {
  const auto found = factors_.find(var);
  return found != factors_.end() ? found->second : 0;
}

std::vector<std::uint64_t> Grading::add_term(const std::vector<Int>& amounts) {
  const Int first = sign() > 0 ? std::ranges::min(amounts) : std::ranges::max(amounts);
  first_ += first;
  std::vector<std::uint64_t> shifts;
  shifts.reserve(amounts.size());
  for (const Int amount : amounts)
    shifts.push_back((keeps_one_term() ? 1 : 64 * limbs_) * std::abs(amount - first));
  return shifts;
}

Domain Grading::allowed_from(const Ways& ways) const {
  const Int sum = first_ + sign() * static_cast<Int>(ways.shift);
  Domain rest = ways.is_zero() ? Domain() : allowed_;
  rest.restrict(sign() > 0 ? Bounds{sum, csp::kInfinity} : Bounds{-csp::kInfinity, sum});
  return rest;
}

std::optional<Int> Grading::best_value(const Ways& ways) const {
  const Int sum = first_ + sign() * static_cast<Int>(ways.shift);
  if (allowed_from(ways).empty()) return {};
  if (!allowed_.contains(sum))
    throw CannotSplit("the objective's own domain cuts off its best values");
  return sum;
}

std::optional<Answer> Grading::answer(const Ways& ways, bool is_split) const {
  Answer made;
  Integer total;
  const auto add = [&](Int sum, const Integer& part) {
    if (part == 0 || !allowed_.contains(sum)) return;
    total += part;
    if (is_split) made.by[sum] = part;
  };
  if (limbs_ == 0) {
    const Int sum = first_ + sign() * static_cast<Int>(ways.shift);
    if (const Domain rest = allowed_from(ways);
        !factors_.empty() && !rest.empty() && rest != Domain(sum, sum))
      return {};
    add(sum, ways.count);
  } else {
    std::span<const mp_limb_t> rest(mpz_limbs_read(ways.count.get_mpz_t()), ways.limbs());
    for (Int sum = first_ + static_cast<Int>(ways.shift / 64 / limbs_); !rest.empty(); ++sum) {
      const std::size_t limbs = std::min(limbs_, rest.size());
      mpz_t digit;
      add(sum, Integer(mpz_roinit_n(digit, rest.data(), static_cast<mp_size_t>(limbs))));
      rest = rest.subspan(limbs);
    }
  }
  made.quantities.set("count", total);
  return made;
}

double states_of_sum(const Network& network, const Constraint& sum) {
  const Bounds reach = network.sum_bounds(sum);
  Wide states = reach.most - reach.least;
  if (const Bounds allowed = sum.set.within(reach); sum.kind == Kind::linear) {
    states = std::min({states, allowed.most - reach.least, reach.most - allowed.least});
    if (sum.set.includes({allowed.least, reach.most}))
      states = std::min(states, allowed.least - reach.least);
    if (sum.set.includes({reach.least, allowed.most}))
      states = std::min(states, reach.most - allowed.most);
  }
  return std::max(static_cast<double>(states), 0.0) + 1;
}

}  // namespace census::detail::components
