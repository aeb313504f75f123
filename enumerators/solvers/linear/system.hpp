#pragma once

#include <census/base/value.hpp>
#include <census/runtime/runtime.hpp>

namespace census::detail {

/// Linear equations and inequalities with whole coefficients.
struct LinearSystem {
  static constexpr std::size_t kMostVariables = 32;
  static constexpr std::size_t kMostRows = 64;
  static constexpr std::int64_t kLargest = 1'000'000'000'000'000;  ///< Of a coefficient or a value.

  /// The sum of `factors[i]` times variable i is at most `bound`, or equals it.
  struct Row {
    std::vector<Integer> factors;
    Integer bound;
    bool is_equation = false;
  };

  /// Such as `a + 2b = 7; b <= 3*a`. A UsageError names the column.
  static LinearSystem parse(std::string_view text);

  std::vector<std::string> variables;  ///< As they first appear.
  std::vector<Row> rows;
  /// Text such as `1 <= x, y <= 3`, which is taken as two relations but could bound a list.
  std::string doubtful_text;
};

/// The greatest value of each variable, rounded down, over the real solutions with none negative;
/// null for one that has no greatest. Nothing if there is no such solution.
std::optional<Value::List> greatest_values(const LinearSystem& system, const Runtime& runtime);

}  // namespace census::detail
