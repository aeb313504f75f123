#include <enumerators/solvers/recount/program.hpp>

#include <enumerators/solvers/common/vertex_order.hpp>

#include <cmath>
#include <set>

namespace census::detail::recount {
namespace {

/// Finds the variables that are left one choice as soon as others have made theirs.
class Scheduler {
 public:
  explicit Scheduler(const Rules& rules) : rules_(rules), links_of_(rules.variables.size()) {
    for (const Sum& sum : rules.sums) {
      const bool is_equation = !sum.truth && sum.allowed.is_single();
      link(scope_of(sum, rules),
           sum.truth     ? std::vector{*sum.truth}
           : is_equation ? sum.terms
                         : std::vector<Term>(),
           sum.truth ? sum.terms : std::vector<Term>());
    }
    for (const Function& function : rules.functions)
      link(scope_of(function, rules), {function.result}, function.arguments);
    for (const Agreement& agreement : rules.agreements)
      link(scope_of(Sum{agreement.terms}, rules), {}, {});
    link(scope_of(Sum{rules.statistic}, rules), {}, {});
  }

  /// Follows the order through the counted variables. Throws CannotRecount if it must be whole, and
  /// is not.
  [[nodiscard]] Schedule schedule(const std::vector<Var>& order, bool must_be_whole = true) const {
    Schedule made;
    std::vector<bool> is_placed(links_of_.size());
    std::vector<std::size_t> open;
    open.reserve(links_.size());
    for (const Link& each : links_) open.push_back(each.scope.size());
    std::size_t seen = 0;
    const auto place = [&](Var var, bool is_forced) {
      if (!is_placed[var]) made.emplace_back(var, is_forced);
      is_placed[var] = true;
    };
    const auto choose = [&](Var chosen) {
      if (!rules_.variables[chosen].is_counted || choices_of(rules_.variables[chosen]).size() < 2)
        return;
      for (place(chosen, false); seen < made.size(); ++seen) {
        for (const std::size_t number : links_of_[made[seen].first]) {
          if (--open[number] != 1) continue;
          // Those that are waiting for their turn count as open, so one is left at most.
          for (const Var var : links_[number].decides) place(var, true);
        }
      }
    };
    std::ranges::for_each(order, choose);
    for (Var var = 0; var < links_of_.size(); ++var) choose(var);
    for (Var var = 0; var < links_of_.size(); ++var) {
      if (must_be_whole && !is_placed[var] && !links_of_[var].empty())
        throw CannotRecount("some variables are not known to follow from the counted ones");
    }
    return made;
  }

  /// Two variables are neighbours if a short constraint has both.
  [[nodiscard]] Neighbours neighbours(const Runtime& runtime) const {
    constexpr std::size_t kLongest = 64;
    const std::vector<Var> none;
    return neighbours_in(
        links_of_.size(), links_.size(),
        [&](std::size_t i) -> auto& {
          return links_[i].scope.size() <= kLongest ? links_[i].scope : none;
        },
        runtime);
  }

 private:
  struct Link {
    std::vector<Var> scope;
    std::vector<Var> decides;  // Whichever of them is the last of the scope.
  };

  /// The constraint decides the amount of any of `results`, and so its variable's choice if no two
  /// have one amount and nothing else in the constraint depends on it.
  void link(std::vector<Var> scope, const std::vector<Term>& results,
            const std::vector<Term>& others) {
    Link made{std::move(scope)};
    std::map<Var, int> uses;
    for (const std::vector<Term>* terms : {&results, &others}) {
      for (const Term& term : *terms) ++uses[term.var];
    }
    for (const Term& term : results) {
      const std::vector<Choice> choices = choices_of(rules_.variables[term.var]);
      std::set<Int> amounts;
      for (const Choice choice : choices) amounts.insert(term.amounts[choice]);
      if (choices.size() > 1 && amounts.size() == choices.size() && uses[term.var] == 1)
        made.decides.push_back(term.var);
    }
    for (const Var var : made.scope) links_of_[var].push_back(links_.size());
    links_.push_back(std::move(made));
  }

  const Rules& rules_;
  std::vector<Link> links_;
  std::vector<std::vector<std::size_t>> links_of_;  // By variable.
};

}  // namespace

std::vector<Var> decided_variables(const Rules& rules) {
  std::vector<Var> decided;
  for (const auto& [var, is_forced] : Scheduler(rules).schedule({}, false)) decided.push_back(var);
  return decided;
}

std::unique_ptr<Program> cheapest_program(const Rules& rules, const Runtime& runtime) {
  constexpr double kOrdersTried = 20;
  using Chooser = OrderChooser<std::unique_ptr<Program>>;
  const Scheduler scheduler(rules);
  Chooser chooser{runtime, kWorthChanging};
  const auto is_good_enough = [&] {
    return chooser.best && chooser.best->cost < std::log2(kOrdersTried * chooser.best->plan->work);
  };
  std::exception_ptr refusal;
  chooser.assess = [&](const VertexOrder& order) -> std::optional<Chooser::Candidate> {
    if (is_good_enough() || (chooser.best && !rules.wants_other_orders)) return {};
    const Schedule schedule = scheduler.schedule(order);
    try {
      auto program = std::make_unique<Program>(rules, schedule, runtime);
      const double cost = log_total(program->bounds);
      return {{cost, std::move(program)}};
    } catch (const CannotRecount&) {
      refusal = std::current_exception();
      return {};
    }
  };
  for (const std::vector<Var>& order : rules.orders) chooser.consider(order);
  if (rules.wants_other_orders && !is_good_enough() && !rules.variables.empty())
    chooser.consider_proposals(scheduler.neighbours(runtime), rules.variables.size());
  if (!chooser.best) std::rethrow_exception(refusal);
  return std::move(chooser.best->plan);
}

}  // namespace census::detail::recount
