#include <enumerators/solvers/recount/program.hpp>

#include <cmath>
#include <numeric>

namespace census::detail::recount {
namespace {

constexpr std::size_t kMostBits = 8192;
constexpr std::size_t kNever = ~std::size_t{0};

/// Constraints first ask for registers and say what each step does to them. Then the registers are
/// given fields.
class Compiler {
 public:
  Compiler(Program& program, const Rules& rules, const Schedule& schedule, const Runtime& runtime)
      : program_(program),
        steps_(program.steps),
        rules_(rules),
        runtime_(runtime),
        step_of_(rules.variables.size(), kNever) {
    steps_.push_back({~0U, false, {0}, {{}}});  // For the constraints that have no choice to make.
    for (const auto& [var, is_forced] : schedule) {
      step_of_[var] = steps_.size();
      Step& step = steps_.emplace_back(Step{var, is_forced, choices_of(rules.variables[var])});
      step.updates.resize(step.choices.size());
    }
    growth_.resize(steps_.size() + 1);
  }

  void compile() {
    for (const Sum& sum : rules_.sums) {
      if (!add_as_pair(sum)) add(sum);
    }
    for (const Function& function : rules_.functions) {
      if (!add_as_pair(function)) add(function);
    }
    for (const Agreement& agreement : rules_.agreements) add(agreement);
    const Tally statistic = tally(rules_.statistic, {}, false);
    if (statistic.held != kNever) registers_[statistic.held].last = steps_.size();
    place_registers();
    program_.statistic = field_of(statistic.held);
    program_.least_statistic = statistic.base;
    for (const auto& finish : once_placed_) finish();
  }

 private:
  struct Register {
    std::size_t first;  // The steps between which it is needed.
    std::size_t last;
    Int most;
    double bits;  // Unless `growth_` has them.
    Field field;
  };
  /// A sum so far, less `base`, is in the register `held`.
  struct Tally {
    std::size_t held = kNever;
    Int base = 0;
    std::size_t last_step = 0;
  };
  /// A sum's terms on one step, by the place of the choice.
  struct Part {
    std::size_t step;
    std::vector<Int> amounts;
    Int least = 0;
    Int most = 0;
  };

  std::size_t new_register(std::size_t first, std::size_t last, Int most, double bits) {
    registers_.push_back({first, last, most, bits});
    return registers_.size() - 1;
  }
  [[nodiscard]] Field field_of(std::size_t held) const {
    return held == kNever ? Field() : registers_[held].field;
  }

  /// Until the registers are placed, an update has its register's number in place of a word.
  void update(std::size_t step, std::size_t place, std::size_t held, Update made) {
    made.field.word = held;
    steps_[step].updates[place].push_back(made);
    charge(sizeof(Update));
  }

  void charge(double bytes) {
    program_.work += bytes / 8;
    if ((uncharged_ += bytes) < 1 << 16) return;
    runtime_.charge(uncharged_ / 8);
    program_.memory.grow(2 * std::exchange(uncharged_, 0));
  }

  /// In the order of the steps. What no choice changes is added to `constant`.
  std::vector<Part> parts_of(const std::vector<Term>& terms, Int& constant) {
    std::map<std::size_t, std::vector<Int>> by_step;
    for (const Term& term : terms) {
      const std::size_t step = step_of_[term.var];
      if (step == kNever) {
        constant += term.amounts[choices_of(rules_.variables[term.var]).at(0)];
        continue;
      }
      std::vector<Int>& amounts = by_step[step];
      amounts.resize(steps_[step].choices.size());
      for (std::size_t i = 0; i < amounts.size(); ++i)
        amounts[i] += term.amounts[steps_[step].choices[i]];
    }
    std::vector<Part> parts;
    for (auto& [step, amounts] : by_step) {
      const auto [least, most] = std::ranges::minmax(amounts);
      parts.push_back({step, std::move(amounts), least, most});
    }
    return parts;
  }

  /// The least period with which membership repeats from `least` to `most`, if it is short.
  static Int period_of(const Set& set, Int least, Int most) {
    constexpr Int kLongest = 64;
    for (Int period = 2; period <= kLongest && 2 * period <= most - least && set.runs.size() > 2 &&
                         most - least < kLongest * 2 * std::ssize(set.runs);
         ++period) {
      Int value = least;
      while (value + period <= most && set.has(value) == set.has(value + period)) ++value;
      if (value + period > most) return period;
    }
    return 0;
  }

  /// Keeps the sum of the terms as far as it matters whether that is in `allowed`, or else exactly.
  /// If it `prunes`, a sum that cannot get into the set's hull ends the state.
  Tally tally(const std::vector<Term>& terms, const std::optional<Set>& allowed, bool prunes) {
    Int constant = 0;
    const std::vector<Part> parts = parts_of(terms, constant);
    if (parts.empty()) return {kNever, constant};
    Int rest_least = 0;
    Int rest_most = 0;
    for (const Part& part : parts) {
      rest_least += part.least;
      rest_most += part.most;
    }
    // Membership is the same for all totals up to `low`, and for all from `high` on.
    Int low = constant + rest_least;
    Int high = constant + rest_most;
    const Set set = allowed ? allowed->within(low, high) : Set();
    if (const Int period = period_of(set, low, high); period > 0)
      return tally_remainders(parts, low, period);
    const bool ends_low = prunes && !set.has(low);
    const bool ends_high = prunes && !set.has(high);
    if (!set.empty()) {
      const Int first = set.least() > low ? set.least() - 1 : set.runs.front().second;
      high = set.most() < high ? set.most() + 1 : set.runs.back().first;
      low = std::min(first, high);
    } else if (allowed) {
      high = low;
    }

    // The bounds of the register before each part, and after the last.
    std::vector<Update> rules;
    std::vector<std::pair<Int, Int>> live{{constant, constant}};
    Int spacing = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Part& part = parts[i];
      rest_least -= part.least;
      rest_most -= part.most;
      Update& rule =
          rules.emplace_back(Update{.floor = low - rest_most, .ceiling = high - rest_least});
      if (ends_low) rule.least = ++rule.floor;
      if (ends_high) rule.most = --rule.ceiling;
      rule.ceiling = std::max(rule.ceiling, rule.floor);
      live.emplace_back(std::clamp(live.back().first + part.least, rule.floor, rule.ceiling),
                        std::clamp(live.back().second + part.most, rule.floor, rule.ceiling));
      for (const Int amount : part.amounts) spacing = std::gcd(spacing, amount - part.least);
      const double bits =
          std::log2(1 + std::ceil(static_cast<double>(live.back().second - live.back().first) /
                                  static_cast<double>(std::max<Int>(spacing, 1))));
      growth_[part.step] += bits;
      growth_[i + 1 < parts.size() ? parts[i + 1].step
              : allowed            ? part.step
                                   : steps_.size()] -= bits;
    }
    const Int base = std::ranges::min(std::span(live).subspan(1)).first;
    const Int top =
        std::ranges::max(std::span(live).subspan(1), {}, &std::pair<Int, Int>::second).second;
    const std::size_t held = new_register(parts[0].step, parts.back().step, top - base, 0);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Update& rule = rules[i];
      for (std::size_t place = 0; place < parts[i].amounts.size(); ++place) {
        const Int amount = parts[i].amounts[place];
        if (i > 0 && amount == 0 && std::max(rule.floor, rule.least) <= live[i].first &&
            live[i].second <= std::min(rule.ceiling, rule.most))
          continue;
        update(parts[i].step, place, held,
               {.add = amount + (i == 0 ? constant - base : 0),
                .least = rule.least - base,
                .most = rule.most - base,
                .floor = live[i + 1].first - base,
                .ceiling = live[i + 1].second - base});
      }
      if (i > 0) narrow_by(parts[i], held, rule.least - base, rule.most - base);
    }
    return {held, base, parts.back().step};
  }

  Tally tally_remainders(const std::vector<Part>& parts, Int least_total, Int period) {
    const std::size_t held =
        new_register(parts[0].step, parts.back().step, period - 1, std::log2(period));
    for (const Part& part : parts) {
      for (std::size_t place = 0; place < part.amounts.size(); ++place) {
        if (const Int add = (part.amounts[place] - part.least) % period; add != 0)
          update(part.step, place, held, {.add = add, .period = period});
      }
    }
    return {held, least_total, parts.back().step};
  }

  /// Among many choices whose amounts rise or fall, those that keep the bounds are found by
  /// halving.
  void narrow_by(const Part& part, std::size_t held, Int least, Int most) {
    constexpr std::size_t kMany = 12;
    const Int sign = std::ranges::is_sorted(part.amounts) ? 1 : -1;
    std::vector<Int> rising = part.amounts;
    for (Int& amount : rising) amount *= sign;
    const bool is_tight = most - least < part.most - part.least;
    if (rising.size() < kMany || !is_tight || !std::ranges::is_sorted(rising)) return;
    once_placed_.emplace_back([=, this, step = part.step] {
      if (steps_[step].narrow && least < most) return;
      steps_[step].narrow = [=, field = field_of(held)](const Word* state) -> Step::Range {
        const Int low = least - field.in(state);
        const Int high = most - field.in(state);
        return {std::ranges::lower_bound(rising, sign > 0 ? low : -high) - rising.begin(),
                std::ranges::upper_bound(rising, sign > 0 ? high : -low) - rising.begin()};
      };
    });
  }

  /// The register that has the place of a variable's choice, until at least this step.
  std::size_t remember(Var var, std::size_t until) {
    const std::size_t step = step_of_[var];
    if (step == kNever) return kNever;
    const std::size_t size = steps_[step].choices.size();
    const auto [found, is_new] = remembered_.try_emplace(var, registers_.size());
    if (is_new) {
      new_register(step, step, static_cast<Int>(size) - 1, std::log2(size));
      for (std::size_t place = 1; place < size; ++place)
        update(step, place, found->second, {.add = static_cast<Int>(place)});
    }
    Register& held = registers_[found->second];
    held.last = std::max(held.last, until);
    return found->second;
  }

  /// A remembered term, by the place of its variable's choice.
  struct Reading {
    Int operator()(const Word* state) const { return amounts[field.in(state)]; }

    Field field;
    std::vector<Int> amounts;
  };
  [[nodiscard]] Reading reading_of(const Term& term) const {
    Reading reading{step_of_[term.var] == kNever ? Field() : field_of(remembered_.at(term.var))};
    for (const Choice choice : choices_of(rules_.variables[term.var]))
      reading.amounts.push_back(term.amounts[choice]);
    return reading;
  }

  [[nodiscard]] std::size_t last_step_of(const auto& constraint) const {
    std::size_t last = 0;
    for (const Var var : scope_of(constraint, rules_)) last = std::max(last, step_of_[var]);
    return last;
  }

  void add(const Sum& sum) {
    const Tally total = tally(sum.terms, sum.allowed, !sum.truth);
    const std::size_t last = last_step_of(sum);
    if (total.held != kNever && last > total.last_step) {
      registers_[total.held].last = last;
      growth_[total.last_step] += 1;
      growth_[last] -= 1;
    }
    // The bounds that a register keeps are enough for one run.
    if (!sum.truth && sum.allowed.runs.size() == 1 && total.held != kNever) return;
    if (sum.truth) remember(sum.truth->var, last);
    once_placed_.emplace_back([this, &sum, total, last] {
      steps_.at(last).tests.emplace_back(
          [&sum, base = total.base, field = field_of(total.held),
           truth = sum.truth ? reading_of(*sum.truth) : Reading{{}, {1}}](const Word* state) {
            return sum.allowed.has(base + field.in(state)) == (truth(state) == 1);
          });
    });
  }

  void add(const Function& function) {
    const std::size_t last = last_step_of(function);
    for (const Var var : scope_of(function, rules_)) remember(var, last);
    once_placed_.emplace_back([this, &function, last] {
      std::vector<Reading> readings;
      readings.reserve(function.arguments.size());
      for (const Term& term : function.arguments) readings.push_back(reading_of(term));
      const auto value = [&function, readings](const Word* state) {
        thread_local std::vector<Int> arguments;
        arguments.clear();
        for (const Reading& reading : readings) arguments.push_back(reading(state));
        return function.apply(arguments);
      };
      const Reading result = reading_of(function.result);
      Step& step = steps_.at(last);
      step.tests.emplace_back(
          [value, result](const Word* state) { return value(state) == result(state); });
      if (step.var != function.result.var || !std::ranges::is_sorted(result.amounts) ||
          std::ranges::count(function.arguments, step.var, &Term::var) > 0)
        return;
      step.narrow = [value, all = result.amounts](const Word* state) -> Step::Range {
        const auto found = std::ranges::equal_range(all, value(state).value_or(kEndless));
        return {found.begin() - all.begin(), found.end() - all.begin()};
      };
    });
  }

  void add(const Agreement& agreement) {
    const std::vector<Var> scope = scope_of(Sum{agreement.terms}, rules_);
    const std::size_t last = last_step_of(Sum{agreement.terms});
    std::size_t first = last;
    for (const Var var : scope) first = std::min(first, step_of_[var]);
    Int most = 1;
    for (const Term& term : agreement.terms) most = std::max(most, std::ranges::max(term.amounts));
    const std::size_t held = new_register(first, last, most, std::log2(most + 1));
    for (const Term& term : agreement.terms) {
      const bool is_fixed = step_of_[term.var] == kNever;
      const std::size_t step = is_fixed ? first : step_of_[term.var];
      const std::vector<Choice> choices = choices_of(rules_.variables[term.var]);
      for (std::size_t place = 0; place < steps_[step].choices.size(); ++place) {
        if (const Int code = term.amounts[choices[is_fixed ? 0 : place]]; code != 0)
          update(step, place, held,
                 {.least = std::max<Int>(code, 2),
                  .most = code,
                  .floor = code,
                  .ceiling = code,
                  .exempt = 0});
      }
    }
  }

  /// Small constraints on two variables share one flag for each choice of the later one that any
  /// of them has ruled out, so that it does not matter which did.
  bool add_as_pair(const auto& constraint) {
    constexpr std::size_t kMostFlags = 16;
    constexpr std::size_t kMostPairs = 4096;
    const std::vector<Var> scope = scope_of(constraint, rules_);
    if (scope.size() != 2) return false;
    const auto [first, last] = std::minmax(step_of_[scope[0]], step_of_[scope[1]]);
    const Step& early = steps_[first];
    const Step& late = steps_[last];
    if (late.choices.size() > kMostFlags || early.choices.size() * late.choices.size() > kMostPairs)
      return false;
    for (std::size_t j = 0; j < late.choices.size(); ++j) {
      for (std::size_t i = 0; i < early.choices.size(); ++i) {
        charge(16);
        if (holds(constraint, rules_, {early.var, early.choices[i]}, {late.var, late.choices[j]}))
          continue;
        const auto [flag, is_new] = flags_.try_emplace({last, j}, registers_.size());
        if (is_new) update(last, j, new_register(first, last, 1, 1), {.most = 0});
        registers_[flag->second].first = std::min(registers_[flag->second].first, first);
        update(first, i, flag->second, {.floor = 1});
      }
    }
    return true;
  }

  /// Each takes the lowest bits that are free during all its steps.
  void place_registers() {
    std::vector<std::vector<Register*>> starting(steps_.size());
    for (Register& each : registers_) {
      starting[each.first].push_back(&each);
      growth_[each.first] += each.bits;
      growth_[each.last] -= each.bits;
    }
    Words taken(1);
    for (std::size_t now = 0; now < steps_.size(); ++now) {
      for (Register* each : starting[now]) {
        const unsigned width = std::bit_width(static_cast<Word>(each->most));
        Field& field = each->field = {.mask = (Word{1} << width) - 1};
        while ((taken[field.word] & field.mask << field.shift) != 0) {
          if (++field.shift + width > 64 || taken[field.word] == ~Word{0})
            field = {field.word + 1, 0, field.mask};
          if (field.word == taken.size()) taken.push_back(0);
        }
        taken[field.word] |= field.mask << field.shift;
        program_.bits = std::max<std::size_t>(program_.bits, 64 * field.word + field.shift + width);
        if (program_.bits > kMostBits) throw CannotRecount("its states would be too long");
        if (each->last < steps_.size()) steps_[each->last].finished.push_back(field);
      }
      for (const Field& field : steps_[now].finished)
        taken[field.word] &= ~(field.mask << field.shift);
      for (std::vector<Update>& updates : steps_[now].updates) {
        for (Update& each : updates) each.field = registers_[each.field.word].field;
      }
      program_.bounds.push_back(program_.bounds.back() + growth_[now]);
      charge(256);
    }
  }

  Program& program_;
  std::vector<Step>& steps_;
  const Rules& rules_;
  const Runtime& runtime_;
  std::vector<std::size_t> step_of_;  // By variable.
  std::vector<Register> registers_;
  std::map<Var, std::size_t> remembered_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> flags_;  // By step and place.
  std::vector<double> growth_;  // What each step adds to the logarithm of the states.
  std::vector<std::function<void()>> once_placed_;
  double uncharged_ = 0;
};

}  // namespace

Program::Program(const Rules& rules, const Schedule& schedule, const Runtime& runtime)
    : memory(runtime, "the steps of recount") {
  Compiler(*this, rules, schedule, runtime).compile();
}

}  // namespace census::detail::recount
