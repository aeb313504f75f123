#pragma once

#include <census/problem/answer.hpp>
#include <enumerators/solvers/model/components/ways.hpp>
#include <enumerators/solvers/model/network/network.hpp>

namespace census::detail::components {

/// A sum by whose value the solutions are counted apart: the statistic, or else a constraint so
/// long that it would join all the variables. The count is then a polynomial, which is held as one
/// integer with a digit for each coefficient (Kronecker substitution).
class Grading {
 public:
  enum class Terms : std::uint8_t {
    none,  ///< The sum stays a constraint.
    all,
    least,  ///< Only the solutions with the least sum are counted, which is far quicker.
    greatest,
  };

  Grading() = default;
  /// Takes the sum out of the network, with any variable that only holds it. Its terms are all
  /// counted. Throws OutOfReach if the polynomial would be too long.
  Grading(csp::Network& network, const std::vector<bool>& is_counted, Terms wanted);

  [[nodiscard]] bool keeps_one_term() const {
    return wanted_ == Terms::least || wanted_ == Terms::greatest;
  }
  /// Zero for a variable that is no term.
  [[nodiscard]] csp::Int factor_of(csp::Var var) const;
  /// The shifts of a variable whose values add these amounts to the sum.
  std::vector<std::uint64_t> add_term(const std::vector<csp::Int>& amounts);

  /// At most, of the whole count.
  [[nodiscard]] double bits() const { return bits_; }
  /// Nothing if other terms than the one that was kept may count too.
  [[nodiscard]] std::optional<Answer> answer(const Ways& ways, bool is_split) const;
  /// From the one term: the best value that the sum may have, which is nothing if it may have none.
  /// Throws OutOfReach if that term is better than the sum may be.
  [[nodiscard]] std::optional<csp::Int> best_value(const Ways& ways) const;

 private:
  void take_statistic(csp::Network& network, const std::vector<bool>& is_counted);
  void take_constraint(csp::Network& network, const std::vector<bool>& is_counted);

  [[nodiscard]] csp::Int sign() const { return wanted_ == Terms::greatest ? -1 : 1; }
  /// The values that the sum may have, from that of the one term on.
  [[nodiscard]] csp::Domain allowed_from(const Ways& ways) const;

  Terms wanted_ = Terms::none;
  std::map<csp::Var, csp::Int> factors_;
  csp::Int first_ = 0;  // The sum that a shift of 0 stands for, once all the terms are added.
  csp::Domain allowed_{csp::Bounds()};
  std::uint64_t limbs_ = 0;  // Of a digit, or 0 if there is only one.
  double bits_ = 0;
};

/// At most, of a sum's automaton between any two of its terms.
double states_of_sum(const csp::Network& network, const csp::Constraint& sum);

}  // namespace census::detail::components
