#include <enumerators/solvers/model/network/presolve.hpp>

#include <census/base/error.hpp>
#include <enumerators/solvers/model/network/analysis.hpp>
#include <enumerators/solvers/model/network/arithmetic.hpp>
#include <enumerators/solvers/model/network/reformulation.hpp>
#include <enumerators/solvers/model/network/simplifier.hpp>
#include <enumerators/solvers/model/tuning.hpp>

namespace census::detail::csp {
namespace {

/// Where a sum contains a shorter one that defines a variable, the variable takes its place. So
/// constraints on every prefix of an array cost three terms each.
void share_partial_sums(Network& network, Simplifier& simplifier, const Runtime& runtime) {
  const std::vector<Constraint>& constraints = network.constraints;
  // Flattening declares a defined variable after those that define it, so it is the last term.
  std::vector<Lists<std::uint32_t>::Entry> entries;
  for (std::uint32_t i = 0; i < constraints.size(); ++i) {
    const Constraint& each = constraints[i];
    if (each.kind == Kind::linear && each.set.is_fixed() && each.vars.size() > 2 &&
        std::abs(each.numbers.back()) == 1)
      entries.push_back({each.vars[each.vars.size() - 2], i});
  }
  const Lists<std::uint32_t> ending_with(network.variables(), entries);

  Pacer pacer(runtime);
  std::vector<Int> factor_of(network.variables());
  std::vector<std::pair<std::uint32_t, Constraint>> shorter;
  for (std::uint32_t i = 0; i < constraints.size(); ++i) {
    const Constraint& sum = constraints[i];
    if (sum.kind != Kind::linear || sum.vars.size() < 4) continue;
    for (std::size_t k = 0; k < sum.vars.size(); ++k) factor_of[sum.vars[k]] = sum.numbers[k];
    const Constraint* best = nullptr;
    for (const Var var : sum.vars) {
      const std::span<const std::uint32_t> candidates = ending_with[var];
      for (const std::uint32_t candidate :
           candidates.first(std::min(candidates.size(), tuning::kMostPartialSums))) {
        const Constraint& part = constraints[candidate];
        pacer.step();
        if (part.vars.size() >= sum.vars.size() || factor_of[part.vars.back()] != 0 ||
            (best != nullptr && part.vars.size() <= best->vars.size()))
          continue;
        std::size_t k = 0;
        while (factor_of[part.vars[k]] == part.numbers[k]) ++k;
        if (k + 1 == part.vars.size()) best = &part;
      }
    }
    for (const Var var : sum.vars) factor_of[var] = 0;
    if (best == nullptr) continue;
    // The simplifier cancels the common terms.
    Constraint& difference = shorter.emplace_back(i, sum).second;
    difference.vars.insert(difference.vars.end(), best->vars.begin(), best->vars.end());
    for (const Int factor : best->numbers) difference.numbers.push_back(-factor);
    difference.set.shift(-best->set.bounds().least);
  }
  for (auto& [i, difference] : shorter)
    simplifier.touch(network.constraints[i] = std::move(difference));
}

/// The values that the other terms of a sum may have, if they are few runs.
std::optional<Domain> allowed_without(const Network& network, const Constraint& sum,
                                      std::size_t term) {
  const Wide factor = sum.numbers[term];
  const Domain& domain = network.domains[sum.vars[term]];
  std::vector<Bounds> terms(domain.runs().begin(), domain.runs().end());
  if (magnitude(factor) != 1) {
    if (domain.size() > tuning::kMostRunsWithoutSlack) return {};
    terms.clear();
    for (const Int value : domain.values()) terms.push_back({value, value});
  }
  if (terms.size() * sum.set.runs().size() > tuning::kMostRunsWithoutSlack ||
      domain.bounds().reach() > kLargest)
    return {};
  std::vector<Bounds> rest;
  for (const Bounds& values : terms) {
    const Bounds taken = image(Kind::times, {factor, factor}, values);
    if (taken.reach() > kLargest) return {};
    for (const Bounds& run : sum.set.runs())
      rest.push_back({csp::sum(run.least, -taken.most), csp::sum(run.most, -taken.least)});
  }
  return Domain::union_of(std::move(rest));
}

/// Whether its last variable has a value whatever the others are.
bool is_total(const Network& network, const Constraint& constraint) {
  const auto domain = [&](int i) -> const Domain& { return network.domains[constraint.vars[i]]; };
  if (constraint.kind == Kind::reified) return true;
  // As in `abs(x - y) >= 3`, where the difference has lost the values in the middle.
  const auto has_images = [&](Bounds run) {
    return domain(2).includes(image(Kind::abs, run, run));
  };
  if (constraint.kind == Kind::abs && !network.keeps_first_tree &&
      domain(2).bounds().reach() <= kLargest && std::ranges::all_of(domain(0).runs(), has_images))
    return true;
  return (constraint.kind == Kind::times || constraint.kind == Kind::abs ||
          constraint.kind == Kind::square || constraint.kind == Kind::min ||
          constraint.kind == Kind::max) &&
         domain(2).bounds().reach() <= kLargest &&
         domain(2).includes(image(constraint.kind, domain(0).bounds(), domain(1).bounds()));
}

/// Removes the helper variables that occur only once, as a slack or as an unused result.
void eliminate_singletons(Network& network, Simplifier& simplifier) {
  std::vector<std::uint32_t> uses = network.uses();
  const auto is_singleton = [&](Var var) { return uses[var] == 1 && !network.is_fixed(var); };
  // Uses mostly come after definitions, so going backwards removes whole chains.
  for (auto each = network.constraints.rbegin(); each != network.constraints.rend(); ++each) {
    if (is_total(network, *each) && is_singleton(each->vars.back())) {
      for (const Var var : each->vars) --uses[var];
      *each = {Kind::linear, {}, {}, {0, 0}};
    }
    for (std::size_t i = each->kind == Kind::linear ? each->vars.size() : 0; i-- > 0;) {
      if (!is_singleton(each->vars[i])) continue;
      if (std::optional<Domain> rest = allowed_without(network, *each, i)) {
        each->set = std::move(*rest);
        each->numbers[i] = 0;
        simplifier.touch(*each);
        break;
      }
    }
  }
}

void require_small_numbers(const Network& network, std::span<const Var> used, const Namer& name,
                           const Simplifier& simplifier) {
  // The user's own variables come first, since they are usually the cause.
  for (const std::span<const Var> some : {std::span<const Var>(network.solution), used}) {
    for (const Var var : some) {
      const auto [least, most] = network.domains[var].bounds();
      if (std::max(-least, most) <= kLargest) continue;
      throw UsageError(
          "{} has no {} bound within 2^61, and none follows from the constraints; declare it with "
          "a range, such as var 0..100",
          name(var), most > kLargest ? "upper" : "lower");
    }
  }
  for (const Constraint& constraint : network.constraints) {
    Wide reach = 0;
    for (std::size_t i = 0; constraint.is_sum() && i < constraint.numbers.size(); ++i) {
      reach +=
          magnitude(constraint.numbers[i]) * network.domains[constraint.vars[i]].bounds().reach();
      if (reach > kLargest) simplifier.refuse_large(constraint.vars[i]);
    }
  }
}

}  // namespace

Network presolve(Network network, const Namer& name, const Runtime& runtime) {
  try {
    std::optional<Simplifier> simplifier(std::in_place, network, name, runtime);
    simplifier->run();
    share_partial_sums(network, *simplifier, runtime);
    simplifier->run();
    eliminate_singletons(network, *simplifier);
    simplifier->run();
    if (!network.keeps_first_tree) {
      const auto after = [&](bool has_changed) {
        if (has_changed) simplifier.emplace(network, name, runtime).run();
        return has_changed;
      };
      after(find_squares(network));
      while (after(bound_by_cases(network, name, runtime))) continue;
      after(define_hidden_values(network, runtime));
      after(define_guarded_helpers(network, runtime));
      refute_difference_cycles(network, runtime);
      after(merge_comparisons(network, runtime));
      after(tabulate(network, runtime));
      after(name_common_sums(network, runtime));
    }
    const std::vector<Var> used = variables_in_use(network);
    require_small_numbers(network, used, name, *simplifier);
    keep_only(network, used);
    return network;
  } catch (const Infeasible&) {
    return network.without_solutions();
  }
}

Network presolve(Network network, const Runtime& runtime) {
  return presolve(
      std::move(network), [](Var) { return "a variable"; }, runtime);
}

Network without_slacks(Network network, const Runtime& runtime) {
  const Occurrences occurrences = occurrences_in(network);
  std::vector<bool> is_counted(network.variables());
  for (const Var var : network.solution) is_counted[var] = true;
  for (const Constraint& sum : network.constraints) {
    if (sum.kind != Kind::linear || !sum.set.is_fixed() ||
        !std::ranges::all_of(sum.vars, [&](Var var) { return is_counted[var]; }))
      continue;
    std::optional<Var> widest;
    for (std::size_t i = 0; i < sum.vars.size(); ++i) {
      const Var var = sum.vars[i];
      const Domain& domain = network.domains[var];
      if (occurrences[var].size() == 1 && std::abs(sum.numbers[i]) == 1 &&
          var != network.statistic && !domain.has_holes() &&
          (!widest || domain.size() >= network.domains[*widest].size()))
        widest = var;
    }
    if (widest) is_counted[*widest] = false;
  }
  if (std::erase_if(network.solution, [&](Var var) { return !is_counted[var]; }) == 0)
    return network;
  return presolve(std::move(network), runtime);
}

}  // namespace census::detail::csp
