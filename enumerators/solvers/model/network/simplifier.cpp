#include <enumerators/solvers/model/network/simplifier.hpp>

#include <census/base/error.hpp>
#include <enumerators/solvers/model/network/arithmetic.hpp>
#include <enumerators/solvers/model/network/tuples.hpp>
#include <enumerators/solvers/model/tuning.hpp>

#include <numeric>

namespace census::detail::csp {

Simplifier::Simplifier(Network& network, const Namer& name, const Runtime& runtime)
    : network_(network), name_(name), pacer_(runtime) {
  variables_.reserve(network.variables());
  for (Var var = 0; var < network.variables(); ++var) {
    variables_.push_back({{var}});
    note_change(var);
  }
  const auto pin = [&](Var var) { variables_[var].allows_offset = false; };
  for (const Constraint& constraint : network.constraints) {
    if (constraint.kind == Kind::reified) pin(constraint.vars.back());
    if (constraint.is_sum()) continue;
    for (const Var var : constraint.vars) {
      variables_[var].allows_sign = false;
      if (constraint.kind != Kind::all_different) pin(var);
    }
  }
  std::ranges::for_each(network.solution, pin);
  std::ranges::for_each(network.observed(), pin);
}

void Simplifier::run() {
  std::vector<Constraint>& constraints = network_.constraints;
  std::vector<bool> is_dropped(constraints.size());
  const auto is_stale = [&](Var var) { return variables_[var].changed + 1 >= round_; };
  for (int idle_rounds = 0; idle_rounds < tuning::kMostIdleRounds;) {
    ++round_;
    has_changed_ = has_progressed_ = false;
    for (std::size_t step = 0; step < constraints.size(); ++step) {
      const std::size_t i = round_ % 2 == 1 ? step : constraints.size() - 1 - step;
      pacer_.step(1 + constraints[i].vars.size());
      if (!is_dropped[i] &&
          (constraints[i].vars.empty() || std::ranges::any_of(constraints[i].vars, is_stale)))
        is_dropped[i] = !simplify(constraints[i]);
    }
    if (!has_changed_) break;
    if (!has_progressed_) ++idle_rounds;
  }
  std::erase_if(constraints,
                [&](const Constraint& each) { return is_dropped[&each - constraints.data()]; });
  network_.for_each_mention([&](Var& var) { var = view_of(var).var; });
}

void Simplifier::touch(const Constraint& constraint) {
  for (const Var var : constraint.vars) variables_[var].changed = round_ + 1;
}

void Simplifier::refuse_large(Var var) const {
  throw UsageError("the arithmetic on {} needs numbers beyond 2^61, which is the limit",
                   name_(var));
}

Simplifier::View Simplifier::view_of(Var var) {
  // Each step also shortens the chain by one link.
  while (true) {
    View& view = variables_[var].view;
    const View& next = variables_[view.var].view;
    if (next.var == view.var) return view;
    const Wide offset = Wide{view.sign} * next.offset + view.offset;
    if (magnitude(offset) > kLargest) refuse_large(var);
    view = {next.var, view.sign * next.sign, static_cast<Int>(offset)};
  }
}

void Simplifier::restrict(Var var, Bounds bounds) {
  Domain& domain = network_.domains[var];
  const Bounds old = domain.bounds();
  if (std::max(bounds.least, old.least) > std::min(bounds.most, old.most)) throw Infeasible();
  if (bounds.least > kLargest || bounds.most < -kLargest) refuse_large(var);
  if (bounds.least < -kLargest) bounds.least = -kInfinity;
  if (bounds.most > kLargest) bounds.most = kInfinity;
  if (!domain.restrict(bounds)) return;
  note_change(var);
  has_progressed_ |= is_infinite(old.least) != is_infinite(domain.bounds().least) ||
                     is_infinite(old.most) != is_infinite(domain.bounds().most);
}

void Simplifier::restrict(Var var, const Domain& domain) {
  Domain& own = network_.domains[var];
  if (!own.restrict(domain)) return;
  note_change(var);
  has_progressed_ = true;
  for (const Bounds& run : own.runs()) {
    for (const Wide end : {run.least, run.most}) {
      if (magnitude(end) >> 63 != 0 && !is_infinite(end)) refuse_large(var);
    }
  }
}

void Simplifier::note_change(Var var) {
  const Domain& domain = network_.domains[var];
  if (domain.empty()) throw Infeasible();
  if (domain.bounds().least > kLargest || domain.bounds().most < -kLargest) refuse_large(var);
  variables_[var].changed = round_;
  has_changed_ = true;
  has_progressed_ |= network_.is_fixed(var);
}

bool Simplifier::replace(Var var, View view) {
  Variable& old = variables_[var];
  if (view.sign < 0 && !old.allows_sign) return false;
  if ((view.sign < 0 || view.offset != 0) && !old.allows_offset) return false;
  Domain values = network_.domains[var];
  values.shift(-view.offset);
  restrict(view.var, values.divided(view.sign));
  variables_[view.var].allows_offset &= old.allows_offset;
  variables_[view.var].allows_sign &= old.allows_sign;
  old.view = view;
  note_change(var);
  return has_progressed_ = true;
}

bool Simplifier::simplify(Constraint& constraint) {
  if (constraint.is_sum()) return simplify_sum(constraint);
  if (constraint.kind == Kind::all_different) return simplify_all_different(constraint);
  for (Var& var : constraint.vars) var = view_of(var).var;
  if (constraint.kind == Kind::element) return simplify_element(constraint);
  if (constraint.is_function()) propagate_function(constraint);
  return simplify_by_tuples(constraint);
}

/// Afterwards its variables are distinct and not fixed, and its factors have no common divisor.
void Simplifier::normalise(Constraint& sum) {
  const bool is_reified = sum.kind == Kind::reified;
  const Var control = is_reified ? view_of(sum.vars.back()).var : 0;
  terms_.clear();
  Wide constant = 0;
  for (std::size_t i = 0; i < sum.numbers.size(); ++i) {
    const View view = view_of(sum.vars[i]);
    const Wide factor = Wide{sum.numbers[i]} * view.sign;
    constant += Wide{sum.numbers[i]} * view.offset;
    if (network_.is_fixed(view.var)) {
      constant += factor * network_.domains[view.var].least();
    } else {
      terms_.emplace_back(view.var, factor);
    }
    if (magnitude(constant) >> 100 != 0) refuse_large(sum.vars[i]);
  }
  sum.set.shift(-constant);
  std::sort(terms_.begin(), terms_.end());
  sum.vars.clear();
  sum.numbers.clear();
  Int divisor = 0;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    const auto [var, factor] = terms_[i];
    if (i + 1 < terms_.size() && terms_[i + 1].first == var) {
      terms_[i + 1].second += factor;
    } else if (factor != 0) {
      if (magnitude(factor) > kLargest) refuse_large(var);
      sum.vars.push_back(var);
      divisor = std::gcd(divisor, sum.numbers.emplace_back(factor));
    }
  }
  if (sum.numbers.size() == 1) divisor = sum.numbers[0];
  if (divisor != 0 && divisor != 1) {
    for (Int& factor : sum.numbers) factor /= divisor;
    sum.set = sum.set.divided(divisor);
  }
  if (!is_reified) return;
  if (!network_.is_fixed(control)) return sum.vars.push_back(control);
  sum.kind = Kind::linear;
  if (network_.domains[control].least() == 0) sum.set = sum.set.complement();
}

bool Simplifier::simplify_sum(Constraint& sum) {
  normalise(sum);
  const Bounds bounds = network_.sum_bounds(sum);
  sum.set.restrict(bounds);
  bool is_true = sum.set.includes(bounds);
  bool is_false = sum.set.empty();
  if (sum.kind == Kind::reified) {
    if (sum.numbers.size() == 1 && network_.domains[sum.vars[0]].has_holes()) {
      Domain values = network_.domains[sum.vars[0]];
      is_true = !values.restrict(sum.set);
      is_false = values.empty();
    }
    if (!is_true && !is_false) return true;
    restrict(sum.vars.back(), is_true ? Bounds{1, 1} : Bounds{0, 0});
    return false;
  }
  if (is_false) throw Infeasible();
  if (is_true) return false;
  if (sum.vars.size() == 1) {
    restrict(sum.vars[0], sum.set);
    return false;
  }
  if (sum.vars.size() == 2 && sum.set.is_fixed() && sum.set.bounds().reach() <= kLargest &&
      std::abs(sum.numbers[0]) == 1 && std::abs(sum.numbers[1]) == 1) {
    for (const int i : {1, 0}) {
      const Int sign = sum.numbers[i];
      if (replace(sum.vars[i],
                  {sum.vars[1 - i], -sign * sum.numbers[1 - i], sign * sum.set.least()}))
        return false;
    }
  }
  propagate_bounds(sum);
  return true;
}

void Simplifier::propagate_bounds(const Constraint& sum) {
  // One side of the sum: the total of its finite terms, and how many are infinite.
  struct Side {
    void add(Wide term) { is_infinite(term) ? ++unbounded : finite += term; }
    [[nodiscard]] std::optional<Wide> without(Wide term) const {
      if (unbounded > (is_infinite(term) ? 1 : 0)) return {};
      return is_infinite(term) ? finite : finite - term;
    }
    Wide finite = 0;
    Wide unbounded = 0;
  };
  Side lower;
  Side upper;
  for (std::size_t i = 0; i < sum.vars.size(); ++i) {
    const Bounds term = network_.term_bounds(sum.numbers[i], sum.vars[i]);
    lower.add(term.least);
    upper.add(term.most);
  }
  const Bounds total = sum.set.bounds();
  for (std::size_t i = 0; i < sum.vars.size(); ++i) {
    const Bounds term = network_.term_bounds(sum.numbers[i], sum.vars[i]);
    const std::optional<Wide> most = upper.without(term.most);
    const std::optional<Wide> least = lower.without(term.least);
    const Bounds allowed{most ? csp::sum(total.least, -*most) : -kInfinity,
                         least ? csp::sum(total.most, -*least) : kInfinity};
    if (allowed.least <= term.least && term.most <= allowed.most) continue;
    const Domain values = Domain(allowed).divided(sum.numbers[i]);
    if (values.empty()) throw Infeasible();
    restrict(sum.vars[i], values.bounds());
  }
}

bool Simplifier::simplify_all_different(Constraint& constraint) {
  std::vector<Int> taken;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < constraint.vars.size(); ++i) {
    const View view = view_of(constraint.vars[i]);
    const Int offset = constraint.numbers[i] + view.offset;
    if (magnitude(offset) > kLargest) refuse_large(view.var);
    if (!network_.is_fixed(view.var)) {
      constraint.vars[kept] = view.var;
      constraint.numbers[kept++] = offset;
    } else if (const Int value = network_.domains[view.var].least() + offset;
               !constraint.set.contains(value)) {
      taken.push_back(value);
    }
  }
  constraint.vars.resize(kept);
  constraint.numbers.resize(kept);
  const Domain used = Domain::of(taken);
  if (used.size() < taken.size()) throw Infeasible();
  for (std::size_t i = 0; i < kept && !taken.empty(); ++i) {
    Domain unused = used.complement();
    unused.shift(-constraint.numbers[i]);
    restrict(constraint.vars[i], unused);
    pacer_.step(taken.size());
  }
  return kept > 1;
}

bool Simplifier::simplify_element(Constraint& element) {
  const Var index = element.vars[0];
  const Var result = element.vars.back();
  std::vector<Int> possible;
  Bounds hull{kInfinity, -kInfinity};
  for (const Int i : network_.domains[index].values()) {
    const Bounds common =
        network_.domains[element.vars[i]].within(network_.domains[result].bounds());
    if (common.least > common.most) continue;
    possible.push_back(i);
    hull = {std::min(hull.least, common.least), std::max(hull.most, common.most)};
  }
  restrict(index, Domain::of(possible));
  restrict(result, hull);
  if (!network_.is_fixed(index)) return simplify_by_tuples(element);
  element = {
      Kind::linear, {element.vars[network_.domains[index].least()], result}, {1, -1}, {0, 0}};
  return simplify_sum(element);
}

void Simplifier::propagate_function(const Constraint& function) {
  const auto bounds = [&](int i) { return network_.domains[function.vars[i]].bounds(); };
  restrict(function.vars[2], image(function.kind, bounds(0), bounds(1)));
  for (const int i : {0, 1})
    restrict(function.vars[i], preimage(function.kind, i, bounds(i), bounds(1 - i), bounds(2)));
}

/// A constraint on few variables with few values leaves each only the values that it supports.
bool Simplifier::simplify_by_tuples(const Constraint& constraint) {
  const std::vector<Var> scope = network_.scope(constraint);
  if (scope.empty()) {
    std::vector<Int> values;
    values.reserve(constraint.vars.size());
    for (const Var var : constraint.vars) values.push_back(network_.domains[var].least());
    if (!holds(constraint, values)) throw Infeasible();
    return false;
  }
  const double work = tuple_work(network_, constraint);
  if (work > (scope.size() == 1 ? tuning::kMostUnaryTupleWork : tuning::kMostTupleWork))
    return true;
  if (constraint.is_function()) {
    // The tuples leave out results that are too large, which only a bounded variable cannot take.
    const Bounds result = network_.domains[constraint.vars[2]].bounds();
    const Bounds reached = image(constraint.kind, network_.domains[constraint.vars[0]].bounds(),
                                 network_.domains[constraint.vars[1]].bounds());
    if (std::min(result.reach(), reached.reach()) > kLargest) return true;
  }
  pacer_.step(static_cast<std::uint64_t>(work));
  const std::vector<Int> tuples = tuples_of(network_, constraint, scope);
  for (std::size_t column = 0; column < scope.size(); ++column) {
    std::vector<Int> values;
    for (std::size_t i = column; i < tuples.size(); i += scope.size()) values.push_back(tuples[i]);
    restrict(scope[column], Domain::of(values));
  }
  return scope.size() > 1;
}

}  // namespace census::detail::csp
