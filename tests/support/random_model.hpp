#pragma once

#include "support/predicates.hpp"

#include <cstdint>
#include <random>
#include <set>

namespace census::test {

/// A small FlatZinc model, with holes in its domains, negative values, aliases and constants.
/// Most have solutions. The variables are x0, x1 and so on.
class RandomModel {
 public:
  /// The number of a variable, or a constant.
  struct Term {
    long value;
    bool is_variable = false;
  };
  struct Variable {
    Longs domain;
    bool is_boolean = false;
    bool is_output = true;
    int alias = -1;  ///< An earlier variable that it equals.
  };
  struct Call {
    const Predicate* predicate;
    std::vector<std::vector<Term>> arguments;

    [[nodiscard]] bool holds(const Longs& values) const;
    [[nodiscard]] std::vector<std::string> argument_texts() const;
  };

  /// It takes its constraints from so many of the first predicates.
  explicit RandomModel(std::uint64_t seed, std::size_t predicates = flatzinc_predicates().size());

  [[nodiscard]] std::string flatzinc() const;
  /// Those of the variables alone.
  [[nodiscard]] std::string declarations() const;
  /// The distinct values of the outputs, by brute force.
  [[nodiscard]] std::set<Longs> solutions() const;

  std::vector<Variable> variables;
  std::vector<Call> calls;

 private:
  long pick(long least, long most) {
    return least + static_cast<long>(random_() % static_cast<std::uint64_t>(most - least + 1));
  }
  long one_of(const Longs& choices) { return choices[pick(0, std::ssize(choices) - 1)]; }
  Longs any_domain(long shape);
  long any_value();
  Term any_term(bool is_boolean);
  std::vector<Term> any_argument(char letter, long length, const Call& call);
  Call any_call(const Predicate& predicate);
  void extend(Longs& values, std::set<Longs>& found) const;

  std::mt19937_64 random_;
  Longs planted_;  // Values that most constraints are made to allow.
  std::string annotation_;
};

}  // namespace census::test
