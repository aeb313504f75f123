#pragma once

#include <enumerators/solvers/recount/rules.hpp>

namespace census::detail::recount {

/// Some bits of a state, within one word. They are 0 while they are not in use.
struct Field {
  [[nodiscard]] Int in(const Word* state) const {
    return static_cast<Int>(state[word] >> shift & mask);
  }
  void set(Word* state, Int value) const {
    state[word] = (state[word] & ~(mask << shift)) | static_cast<Word>(value) << shift;
  }

  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  Word mask = 0;
};

/// What one choice does to one field.
struct Update {
  /// False if the choice breaks a rule.
  [[gnu::always_inline]] bool apply(Word* state) const {
    Int value = field.in(state) + add;
    if ((value < least || value > most) && value != exempt) return false;
    value -= value >= period ? period : 0;
    field.set(state, std::min(std::max(value, floor), ceiling));
    return true;
  }

  Field field;
  Int add = 0;
  Int least = -kEndless;  ///< The bounds that the new value must keep,
  Int most = kEndless;
  Int floor = 0;  ///< and those beyond which all values have the same future.
  Int ceiling = kEndless;
  Int period = kEndless;
  Int exempt = -kEndless;  ///< A value that need not keep the bounds.
};

/// The choice for one variable.
struct Step {
  using Range = std::pair<std::size_t, std::size_t>;

  Var var;
  bool is_forced;  ///< Whether the steps before it leave at most one choice.
  std::vector<Choice> choices;
  std::vector<std::vector<Update>> updates;  ///< For each of those.
  /// They see the state after the updates.
  std::vector<std::function<bool(const Word*)>> tests;
  std::vector<Field> finished;
  /// Optional: the places in `choices` outside which none can fit the state.
  std::function<Range(const Word*)> narrow;
};

/// The variables with a choice, in the order in which they make it.
using Schedule = std::vector<std::pair<Var, bool>>;

/// Rules as steps on a state, which holds what the variables so far mean for the rest.
struct Program {
  /// Throws CannotRecount.
  Program(const Rules& rules, const Schedule& schedule, const Runtime& runtime);

  Reservation memory;
  std::vector<Step> steps;
  std::vector<double> bounds{0};  ///< Before each step and at the end, as LayeredProblem has them.
  std::size_t bits = 1;
  double work = 0;
  Field statistic;
  Int least_statistic = 0;  ///< What its field leaves out.
};

/// The program of the cheapest order that is found. It refers to the rules, which are simplified.
std::unique_ptr<Program> cheapest_program(const Rules& rules, const Runtime& runtime);

}  // namespace census::detail::recount
