#include <enumerators/solvers/model/search/propagation.hpp>

#include <enumerators/solvers/model/globals/global.hpp>

namespace census::detail::csp {

Propagation::Propagation(const Program& program, Effort effort, const Runtime& runtime)
    : program_(program),
      store_(program.layout, runtime),
      follows_changes_(effort.follows_changes),
      variables_(program.layout.variables.size()),
      enabled_(program.propagators.size() / 64 + 1),
      queued_(enabled_.size()),
      busy_(enabled_.size() + 1),
      busy_top_(busy_.data()) {
  const Int used = std::ssize(program.propagators) -
                   (effort.uses_pigeonholes ? 0 : std::ssize(program.pigeonholes));
  for (std::uint32_t word = 0; word < enabled_.size(); ++word) {
    enabled_[word] = bits_between(0, used - 64 * Int{word} - 1);
    wake({~Bits{0}, word});
  }
}

inline void Propagation::wake(Program::Wake some) {
  const Bits old = queued_[some.word];
  const Bits now = queued_[some.word] = old | (some.propagators & enabled_[some.word]);
  *busy_top_ = some.word;
  busy_top_ += static_cast<int>(old == 0) & static_cast<int>(now != 0);
}

inline void Propagation::count_change(const Store::Change& change) {
  for (const Program::CountedTerm& term : program_.counted_terms[change.var]) {
    const Bits moved = store_.word(term.place) +
                       term.per_rise * (least_of(change.now) - least_of(change.old)) +
                       term.per_fall * (greatest_of(change.old) - greatest_of(change.now));
    store_.set_word(term.place, moved);
    const auto risen = static_cast<std::int32_t>(moved);
    const auto fallen = static_cast<std::int32_t>(moved >> 32);
    const std::int32_t excess = std::max(
        {risen - term.most_risen, fallen - term.most_fallen, risen + fallen - term.most_lost});
    wake({Bits{excess > 0} << term.propagator % 64, term.propagator / 64});
    work_ += 3;
  }
}

inline bool Propagation::on_fixed(Var var) {
  const std::uint32_t value = program_.first_value[var] + least_of(store_.word(var));
  const auto filters = program_.filters[value];
  work_ += 6 + filters.size();
  if (!store_.keep_all(filters)) return false;
  wake(program_.when_fixed[var].first);
  if (!program_.when_fixed[var].has_more) return true;
  const auto implications = program_.implications[value];
  work_ += implications.size();
  for (const auto& [condition, other, failing, kept] : implications) {
    // One test of both, since it is seldom true and either alone is hard to predict.
    const bool acts = Bits{store_.word(condition) == failing} > Bits{store_.word(other) == kept};
    if (acts && !store_.keep(other, kept)) return false;
  }
  for (const Program::Wake& some : program_.woken_when_fixed[var]) wake(some);
  for (const auto& [constraint, position, state] : program_.reactions[var]) {
    const bool is_different = constraint->kind == Kind::all_different;
    work_ += is_different ? 3 * constraint->vars.size() : 8;
    if (!(is_different ? eliminate_value(store_, *constraint, position)
          : constraint->kind == Kind::reified
              ? Channel::follow(store_, constraint->vars[0], program_.indicators[state])
          : constraint->kind == Kind::circuit ? join_paths(store_, *constraint, position, state)
                                              : fix_inverse(store_, *constraint, position)))
      return false;
  }
  return true;
}

inline bool Propagation::on_changed(Var var, Bits values) {
  work_ += 8;
  for (const Program::Wake& some : program_.woken_when_changed[var]) wake(some);
  for (const auto& [support, filter] : program_.rules[var]) {
    work_ += 2;
    if ((values & support) == 0 && !store_.keep(filter.var, filter.kept)) return false;
  }
  for (const auto& [target, supports] : program_.arcs[var]) {
    work_ += 6 + size_of(values);
    Bits kept = 0;
    for (const int bit : members(values)) kept |= program_.supports[supports + bit];
    if (!store_.keep(target, kept)) return false;
  }
  return true;
}

/// Fixed variables go first, since they are the likeliest to fail.
inline bool Propagation::take_events(bool follows_changes) {
  const bool counts = !program_.counted_sums.empty() || !program_.tracked_sums.empty();
  do {
    while (store_.has_newly_fixed()) {
      if (!on_fixed(store_.next_fixed())) return false;
    }
    if (!follows_changes && !counts) store_.skip_changes();
    while (store_.has_new_changes()) {
      const Store::Change change = store_.next_change();
      work_ += 2;
      if (counts) count_change(change);
      if (!follows_changes) continue;
      const auto& [first, has_more] = program_.when_changed[change.var];
      wake(first);
      if (has_more && change.now == store_.word(change.var) && !is_single(change.now) &&
          !on_changed(change.var, change.now))
        return false;
    }
  } while (store_.has_newly_fixed());
  return true;
}

inline bool Propagation::run_sum(std::uint32_t sum) {
  work_ += program_.sums[sum].work();
  return program_.sums[sum].propagate(store_);
}

inline bool Propagation::run_counted_sum(const Program::CountedSum& counted) {
  const Bits moved = store_.word(counted.place);
  const Int above = Int{counted.room_to_rise} - static_cast<std::uint32_t>(moved);
  const Int below = Int{counted.room_to_fall} - static_cast<Int>(moved >> 32);
  if (above < 0 || below < 0) return false;
  if (above != 0 && below != 0) return run_sum(counted.sum);
  if (above == below && counted.has_one_total) return true;
  work_ += program_.sums[counted.sum].work() / 3;
  return program_.sums[counted.sum].fix_terms(store_, above == 0);
}

inline bool Propagation::run_tracked_sum(const Program::TrackedSum& tracked) {
  const Bits moved = store_.word(tracked.place);
  const std::optional<bool> verdict = program_.sums[tracked.sum].propagate_outline(
      store_, tracked.outline, static_cast<std::uint32_t>(moved), static_cast<Int>(moved >> 32));
  return verdict ? *verdict : run_sum(tracked.sum);
}

inline bool Propagation::run(const Program::Propagator& propagator) {
  using Type = Program::Propagator::Type;
  work_ += propagator.work;
  const std::uint32_t i = propagator.index;
  switch (propagator.type) {
    case Type::sum: return run_sum(i);
    case Type::counted_sum: return run_counted_sum(program_.counted_sums[i]);
    case Type::tracked_sum: return run_tracked_sum(program_.tracked_sums[i]);
    case Type::tiny: return program_.tinies[i].propagate(store_);
    case Type::ternary: return program_.ternaries[i].propagate(store_);
    case Type::pigeonhole: return program_.pigeonholes[i].propagate(store_);
    case Type::table: return program_.tables[i].propagate(store_, scratch_);
    case Type::function:
      return propagate_function(store_, program_.network->constraints[i],
                                !program_.network->keeps_first_tree);
    case Type::element: return propagate_element(store_, program_.network->constraints[i]);
    case Type::clause_bank: return program_.clause_banks[i].propagate(store_);
    case Type::channel: return program_.channels[i].propagate(store_);
    case Type::global: {
      const Constraint& constraint = program_.network->constraints[i];
      return global_of(constraint).propagate(constraint, store_);
    }
    default: return propagate_lex(store_, program_.network->constraints[i]);
  }
}

bool Propagation::propagate() {
  // Once the steps are spent only fixed variables are followed up, which must end.
  auto steps_left =
      static_cast<Int>(follows_changes_ ? tuning::kStepsPerNode + tuning::kStepsPerPropagator *
                                                                      program_.propagators.size()
                                        : 0);
  // The propagators of a word take turns.
  for (Bits later = ~Bits{0}; take_events(steps_left-- > 0);) {
    if (busy_top_ == busy_.data()) return true;
    const std::uint32_t word = busy_top_[-1];
    const Bits waiting = queued_[word];
    assert(waiting != 0);
    const int bit = least_of((waiting & later) != 0 ? waiting & later : waiting);
    later = ~Bits{1} << bit;
    queued_[word] = waiting ^ only(bit);
    busy_top_ -= waiting == only(bit) ? 1 : 0;
    if (!run(program_.propagators[64 * word + bit])) break;
  }
  while (busy_top_ != busy_.data()) queued_[*--busy_top_] = 0;
  return false;
}

}  // namespace census::detail::csp
