#include <enumerators/solvers/recount/system.hpp>

namespace census::detail::recount {
namespace {

using Wide = __int128_t;
using Linear = System::Linear;

/// Takes constants, repeated variables and a known truth out.
void normalise(Linear& linear, const System& system) {
  std::map<Var, Wide> factors;
  Wide constant = 0;
  for (const auto& [var, factor] : linear.terms) {
    const Set& domain = system.variables[var].domain;
    domain.is_single() ? constant += Wide{factor} * domain.least() : factors[var] += factor;
    if (std::abs(static_cast<double>(constant)) > 0x1p59 ||
        std::abs(static_cast<double>(factors[var])) > 0x1p59)
      throw CannotRecount("a sum is too large");
  }
  linear.terms.clear();
  for (const auto& [var, factor] : factors) {
    if (factor != 0) linear.terms.emplace_back(var, factor);
  }
  linear.allowed = linear.allowed.moved(1, static_cast<Int>(-constant));
  if (!linear.truth || !system.variables[*linear.truth].domain.is_single()) return;
  if (system.variables[*linear.truth].domain.least() == 0)
    linear.allowed = linear.allowed.complement();
  linear.truth.reset();
}

/// Each term must make up what the others cannot.
bool narrow(const Linear& linear, System& system) {
  if (linear.truth || linear.allowed.empty()) return true;
  for (const Int sign : {1, -1}) {
    const Int limit = sign > 0 ? linear.allowed.most() : -linear.allowed.least();
    const auto least_of = [&](Var var, Int factor) {
      const Set& domain = system.variables[var].domain;
      const Int end = sign * factor > 0 ? domain.least() : domain.most();
      return std::abs(end) >= kEndless ? std::nullopt : std::optional(Wide{sign} * factor * end);
    };
    Wide room = limit;
    int endless = limit >= kEndless ? 2 : 0;
    for (const auto& [var, factor] : linear.terms) {
      const std::optional<Wide> least = least_of(var, factor);
      const bool is_huge = least && std::abs(static_cast<double>(*least)) > 0x1p90;
      endless += is_huge ? 2 : least ? 0 : 1;
      if (!is_huge) room -= least.value_or(0);
    }
    for (const auto& [var, factor] : linear.terms) {
      const std::optional<Wide> least = least_of(var, factor);
      if (endless > (least ? 0 : 1)) continue;
      // Rounding towards zero can only leave the bound too wide.
      const auto bound = static_cast<Int>(
          std::clamp<Wide>((room + least.value_or(0)) / std::abs(factor), -kEndless, kEndless));
      Set& domain = system.variables[var].domain;
      domain =
          sign * factor > 0 ? domain.within(-kEndless, bound) : domain.within(-bound, kEndless);
      if (domain.empty()) return false;
    }
  }
  return true;
}

/// Whether it is a bound that the domain now has. Some versions of MiniZinc state every bound so,
/// and it would count as a use of the variable.
bool is_in_domain(const Linear& linear, const System& system) {
  if (linear.truth || linear.terms.size() != 1 || std::abs(linear.terms[0].second) != 1)
    return false;
  const Set& domain = system.variables[linear.terms[0].first].domain;
  return domain.least() > -kEndless && domain.most() < kEndless &&
         linear.allowed.moved(linear.terms[0].second, 0)
             .complement()
             .within(domain.least(), domain.most())
             .empty();
}

/// Where the arguments have few values, each variable keeps only those that occur. With one open
/// variable that is the whole of the constraint, which then has no `apply`.
bool narrow(System::Call& call, System& system, Pacer& pacer) {
  constexpr double kMostTuples = 1 << 12;
  const auto domain = [&](Var var) -> Set& { return system.variables[var].domain; };
  double tuples = 1;
  for (const Var var : call.arguments) tuples *= domain(var).size();
  if (!call.apply || tuples > kMostTuples) return true;
  std::vector<std::vector<Int>> values;
  values.reserve(call.arguments.size());
  for (const Var var : call.arguments) values.push_back(domain(var).values());
  std::vector<Var> vars = call.arguments;
  vars.push_back(call.result);
  std::vector<std::vector<Int>> kept(vars.size());
  for (std::size_t number = 0; number < static_cast<std::size_t>(tuples);
       ++number, pacer.step(vars.size())) {
    std::vector<Int> tuple;
    tuple.reserve(vars.size());
    for (std::size_t rest = number; const std::vector<Int>& each : values)
      tuple.push_back(each[std::exchange(rest, rest / each.size()) % each.size()]);
    const std::optional<Int> result = call.apply(tuple);
    if (!result || !domain(call.result).has(*result)) continue;
    tuple.push_back(*result);
    for (std::size_t i = 0; i < vars.size(); ++i) kept[i].push_back(tuple[i]);
  }
  const auto open = std::ranges::count_if(vars, [&](Var var) { return !domain(var).is_single(); });
  for (std::size_t i = 0; i < vars.size(); ++i) {
    std::erase_if(kept[i], [&](Int value) { return !domain(vars[i]).has(value); });
    domain(vars[i]) = Set::of(kept[i]);
    if (kept[i].empty()) return false;
  }
  if (open <= 1) call.apply = nullptr;
  return true;
}

/// Where an equation says that d is a sum, a sum that starts with the same terms takes d instead.
/// The partial sums of a line then form a chain, and a state holds only one of them.
void chain_sums(System& system) {
  const auto terms_without_result = [](const Linear& linear) {
    System::Terms terms = linear.terms;
    std::erase_if(terms, [&](const auto& term) { return term.first == linear.defines; });
    return terms;
  };
  // The terms add up to a variable plus a number.
  std::map<System::Terms, std::pair<Var, Int>> known;
  for (const Linear& linear : system.linears) {
    if (linear.defines && !linear.truth && linear.allowed.is_single() && linear.terms.size() > 2 &&
        std::ranges::count(linear.terms, std::pair(*linear.defines, Int{-1})) == 1)
      known.try_emplace(terms_without_result(linear), *linear.defines, linear.allowed.least());
  }
  for (Linear& linear : system.linears) {
    // Only a sum that is longer by one term is looked for.
    System::Terms start = terms_without_result(linear);
    if (start.empty()) continue;
    start.pop_back();
    const auto found = known.find(start);
    if (found == known.end()) continue;
    std::erase_if(linear.terms,
                  [&](const auto& term) { return std::ranges::binary_search(start, term); });
    linear.terms.emplace_back(found->second.first, 1);
    linear.allowed = linear.allowed.moved(1, -found->second.second);
    normalise(linear, system);
  }
}

}  // namespace

bool tighten(System& system, const Runtime& runtime) {
  constexpr int kRounds = 3;
  if (std::ranges::any_of(system.variables, [](const auto& each) { return each.domain.empty(); }))
    return false;
  Pacer pacer(runtime);
  for (int round = 0; round < kRounds; ++round) {
    for (Linear& linear : system.linears) {
      normalise(linear, system);
      pacer.step(8 * linear.terms.size());
      if (!narrow(linear, system)) return false;
    }
    for (System::Call& call : system.calls) {
      if (!narrow(call, system, pacer)) return false;
    }
  }
  std::erase_if(system.calls, [](const System::Call& call) { return !call.apply; });
  for (Linear& linear : system.linears) normalise(linear, system);
  std::erase_if(system.linears, [&](const Linear& linear) { return is_in_domain(linear, system); });
  define_guarded_helpers(system);
  chain_sums(system);
  return true;
}

}  // namespace census::detail::recount
