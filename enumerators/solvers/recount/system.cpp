#include <enumerators/solvers/recount/system.hpp>

#include <set>

namespace census::detail::recount {
namespace {

using Linear = System::Linear;

class Lowering {
 public:
  Lowering(System& system, const Runtime& runtime)
      : system_(system),
        runtime_(runtime),
        memory_(runtime, "the rules of recount"),
        uses_(system.variables.size()),
        is_only_summed_(uses_.size(), true),
        is_counted_(uses_.size()) {
    const auto use_whole = [&](Var var) {
      uses_[var] += 2;
      is_only_summed_[var] = false;
    };
    for (const Linear& linear : system.linears) {
      for (const auto& [var, factor] : linear.terms) ++uses_[var];
      if (linear.truth) use_whole(*linear.truth);
    }
    for (const System::Call& call : system.calls) {
      std::ranges::for_each(call.arguments, use_whole);
      use_whole(call.result);
    }
    for (const std::vector<Var>& vars : system.all_different)
      std::ranges::for_each(vars, use_whole);
    for (const auto& [var, factor] : system.statistic) uses_[var] += 2;
    for (const Var var : system.counted) is_counted_[var] = true;
  }

  Rules rules() && {
    for (Linear& linear : system_.linears) absorb_slack(linear);
    for (Var var = 0; var < uses_.size(); ++var) add_variable(var);
    for (const Linear& linear : system_.linears) add_sum(linear);
    for (const System::Call& call : system_.calls) {
      Function& function =
          rules_.functions.emplace_back(Function{{}, term_of(call.result), call.apply});
      for (const Var var : call.arguments) function.arguments.push_back(term_of(var));
    }
    for (const std::vector<Var>& vars : system_.all_different) add_all_different(vars);
    Int constant = 0;
    rules_.statistic = terms_of(system_.statistic, constant);
    rules_.statistic.push_back({rules_.add(1), {constant}});
    add_orders();
    return std::move(rules_);
  }

 private:
  /// A variable of the rules with these values; or binary digits, the highest first, that are added
  /// to the one value.
  struct Lowered {
    std::vector<Var> vars;
    std::vector<Int> values;
    bool is_in_digits = false;
  };

  Set& domain(Var var) { return system_.variables[var].domain; }

  /// A variable that occurs in one equation alone only says which totals the other terms may have.
  void absorb_slack(Linear& linear) {
    if (linear.truth || !linear.allowed.is_single()) return;
    const bool are_all_counted = std::ranges::all_of(
        linear.terms, [&](const auto& term) -> bool { return is_counted_[term.first]; });
    auto slack = linear.terms.end();
    for (auto term = linear.terms.begin(); term != linear.terms.end(); ++term) {
      const Var var = term->first;
      // One that tells solutions apart may go only if the others do so in its place.
      const bool is_needed =
          is_counted_[var] && (!are_all_counted || linear.defines.value_or(var) != var);
      if (uses_[var] == 1 && std::abs(term->second) == 1 && !is_needed &&
          (slack == linear.terms.end() ||
           std::pair(var == linear.defines, domain(var).size()) >
               std::pair(slack->first == linear.defines, domain(slack->first).size())))
        slack = term;
    }
    if (slack == linear.terms.end()) return;
    linear.allowed = std::exchange(domain(slack->first), Set::exactly(0))
                         .moved(-slack->second, linear.allowed.least());
    linear.terms.erase(slack);
  }

  void add_variable(Var var) {
    constexpr double kWorthDigits = 128;
    constexpr double kMostValues = 1 << 20;
    Set& values = domain(var);
    if (uses_[var] == 0 && !is_counted_[var]) values = Set::exactly(0);
    if (values.least() <= -kEndless || values.most() >= kEndless)
      throw CannotRecount("it finds no bounds for a variable");
    const bool can_be_split = is_only_summed_[var] && is_counted_[var] && values.runs.size() == 1;
    if (!can_be_split ||
        values.size() <= (system_.variables[var].is_defined ? kMostValues : kWorthDigits)) {
      if (values.size() > kMostValues) throw CannotRecount("a variable has too many values");
      charge(values.size());
      lowered_.push_back({{rules_.add(static_cast<std::size_t>(values.size()), is_counted_[var])},
                          values.values()});
      return;
    }
    Lowered& made = lowered_.emplace_back(Lowered{{}, {values.least()}, true});
    for (Int rest = values.most() - values.least(); rest > 0; rest /= 2)
      made.vars.push_back(rules_.add(2));
    add_sum({{{var, 1}}, values});
  }

  void charge(double amounts) {
    memory_.grow(64 + 8 * amounts);
    runtime_.charge(8 + amounts);
  }

  Term term_of(Var var, Int factor = 1) {
    Term term{lowered_[var].vars[0], lowered_[var].values};
    charge(static_cast<double>(term.amounts.size()));
    for (Int& amount : term.amounts) amount *= factor;
    return term;
  }

  std::vector<Term> terms_of(const System::Terms& products, Int& constant) {
    std::vector<Term> terms;
    double reach = 0;
    for (const auto& [var, factor] : products) {
      const Int greatest = std::max(std::abs(domain(var).least()), std::abs(domain(var).most()));
      reach += 4 * std::abs(static_cast<double>(factor)) * static_cast<double>(greatest);
      if (reach > 0x1p60) throw CannotRecount("a sum is too large");
      const Lowered& made = lowered_[var];
      if (!made.is_in_digits) {
        terms.push_back(term_of(var, factor));
        continue;
      }
      constant += factor * made.values[0];
      for (std::size_t place = made.vars.size(); const Var digit : made.vars)
        terms.push_back({digit, {0, factor * (Int{1} << --place)}});
    }
    return terms;
  }

  void add_sum(const Linear& linear) {
    Int constant = 0;
    std::vector<Term> terms = terms_of(linear.terms, constant);
    rules_.sums.push_back({std::move(terms), linear.allowed.moved(1, -constant),
                           linear.truth ? std::optional(term_of(*linear.truth)) : std::nullopt});
  }

  /// Each value is taken at most once, and just once if there are no more values than variables.
  void add_all_different(const std::vector<Var>& vars) {
    std::map<Int, std::vector<Term>> takers;
    for (const Var var : vars) {
      const std::vector<Int>& values = lowered_[var].values;
      for (std::size_t choice = 0; choice < values.size(); ++choice) {
        charge(static_cast<double>(values.size()));
        takers[values[choice]]
            .emplace_back(Term{lowered_[var].vars[0], std::vector<Int>(values.size())})
            .amounts[choice] = 1;
      }
    }
    for (auto& [value, terms] : takers)
      rules_.sums.push_back(
          {std::move(terms), Set::between(takers.size() == vars.size() ? 1 : 0, 1)});
  }

  /// The reverse of the user's order; and the same with all digits taken place by place.
  void add_orders() {
    std::vector<Var> order;
    std::map<Var, std::size_t> places;
    for (auto var = system_.counted.rbegin(); var != system_.counted.rend(); ++var) {
      if (system_.variables[*var].is_defined) continue;
      const Lowered& made = lowered_[*var];
      order.insert(order.end(), made.vars.begin(), made.vars.end());
      for (std::size_t i = 0; made.is_in_digits && i < made.vars.size(); ++i)
        places[made.vars[i]] = made.vars.size() - i;
    }
    rules_.orders = {order};
    rules_.wants_other_orders = true;
    if (places.empty()) return;
    std::ranges::stable_sort(order, std::greater(), [&](Var var) { return places[var]; });
    rules_.orders.push_back(order);
  }

  System& system_;
  const Runtime& runtime_;
  Reservation memory_;
  // These four are by variable.
  std::vector<int> uses_;  // A use that is no term counts twice.
  std::vector<bool> is_only_summed_;
  std::vector<bool> is_counted_;
  std::vector<Lowered> lowered_;
  Rules rules_;
};

}  // namespace

Rules rules_of(System system, const Runtime& runtime) {
  if (tighten(system, runtime)) return Lowering(system, runtime).rules();
  Rules none;
  none.add(0);
  return none;
}

void require_fixed(System& system, const std::function<Pair(Pair)>& motion) {
  constexpr double kMostValues = 1 << 12;
  for (Int place = 0; place < std::ssize(system.counted); ++place) {
    const Var var = system.counted[place];
    const Set domain = system.variables[var].domain;
    if (domain.size() > kMostValues) throw CannotRecount("a variable has too many values");
    std::set<Int> images;
    for (const Int value : domain.values()) images.insert(motion({place, value}).first);
    for (const Int image : images) {
      if (image < 0 || image >= std::ssize(system.counted))
        throw CannotRecount("it cannot lay out the board");
      system.calls.push_back(
          {{var, system.counted[image]}, system.constant(1), [=](std::span<const Int> values) {
             const Pair moved = motion({place, values[0]});
             return moved.first != image || moved.second == values[1] ? 1 : 0;
           }});
    }
  }
}

}  // namespace census::detail::recount
