#pragma once

#include <census/base/cancellation.hpp>
#include <census/base/value.hpp>

#include <memory>
#include <string>
#include <vector>

namespace census::detail {

inline constexpr std::size_t kLongestFormula = 1 << 20;
inline constexpr int kDeepestFormula = 200;
inline constexpr std::size_t kMostFormulaBits = 1 << 22;
inline constexpr long kMostFormulaTerms = 100'000'000;

/// A node of a formula's syntax tree.
struct Term {
  enum class Kind { number, name, call, negation, factorial, power, arithmetic, comparison };

  Kind kind = Kind::number;
  Fraction number;
  std::string name;
  std::vector<Term> operands;
  /// Between the operands of a chain such as `a - b + c`, which stays flat however long it is.
  std::vector<std::string> operators;
};

/// Throws a UsageError that gives the column.
Term parse_formula(std::string_view text);

/// Exact arithmetic over fractions, on named numbers.
class Formula {
 public:
  /// `what` opens every message about this formula. Throws UsageError.
  Formula(std::string_view text, std::string what);

  /// The names that it takes from outside, with `_` as written.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Whether, by its form, it is `a * name + b` for some a and b that do not depend on `name`.
  [[nodiscard]] bool is_linear_in(const std::string& name) const;
  /// A number, or a boolean for a comparison. A name's `_` matches a `-` in the scope.
  [[nodiscard]] Value value(const Record& scope, const CancellationToken& cancellation) const;
  [[nodiscard]] Integer whole_number(const Record& scope,
                                     const CancellationToken& cancellation) const;

 private:
  std::string what_;
  std::shared_ptr<const Term> root_;
};

/// An option's name as a formula spells it.
std::string formula_name(std::string name);
bool is_formula_name(std::string_view text);

}  // namespace census::detail
