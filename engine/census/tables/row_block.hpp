#pragma once

#include <census/problem/row_method.hpp>

namespace census::detail {

/// Consecutive rows of a table whose values are machine words. They differ only in the last two
/// indices.
struct RowBlock {
  /// Rows that differ only in the last index. `outer` is the index before it, if there is one.
  struct Line {
    std::uint64_t outer;
    Progression inner;
  };
  /// A row, counted within the block, that further methods have checked.
  struct Sample {
    std::uint64_t row;
    std::vector<std::string> methods;
  };

  std::uint64_t number = 0;  ///< Of its first row in the table, from 0.
  std::uint64_t rows = 0;
  Record indices;  ///< Of its first row.
  std::vector<Line> lines;
  std::optional<std::size_t> list_length;
  std::vector<std::string> methods;  ///< Those that computed every row.
  Terms terms;
  std::vector<Sample> samples;

  [[nodiscard]] std::size_t terms_per_row() const { return list_length.value_or(1); }
  [[nodiscard]] Record indices_at(std::uint64_t row) const;
};

/// About how much memory a value takes.
double bytes_of(const Value& value);

/// The value of one row, given the terms of several.
Value value_at(std::span<const std::uint64_t> terms, std::optional<std::size_t> list_length,
               std::uint64_t row);

}  // namespace census::detail
