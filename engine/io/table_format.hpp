#pragma once

#include <census/core/job.hpp>
#include <census/core/text.hpp>

#include <optional>
#include <string>
#include <vector>

namespace census::detail {

enum class TableFormat { text, bfile, csv, jsonl, markdown };

/// Renders the rows of a table: the indices, the `--by` key if any, the value, and the digest if
/// any.
class TableWriter {
 public:
  /// A b-file's rows are numbered from `offset` if there is one.
  TableWriter(TableFormat format, std::vector<std::string> indices, const Job& job,
              std::optional<Integer> offset);

  /// What comes before the rows. Only a b-file shows the comments.
  [[nodiscard]] std::string header(const std::vector<std::string>& comments) const;

  /// One line, or with `--by` one for each key.
  void append(const Record& indices, const Answer& answer, Text& text);

  /// For rows that differ from these indices only in the last one and the value.
  [[nodiscard]] RowStyle style(const Record& indices) const;
  /// The number of the next row, if rows are numbered; it then moves on by `rows`.
  std::optional<Integer> take_numbers(const Integer& rows);

 private:
  [[nodiscard]] std::string line(const Value::List& cells) const;

  TableFormat format_;
  std::vector<std::string> columns_;
  std::size_t index_count_;
  Job job_;
  bool split_;
  std::optional<Integer> next_number_;
};

}  // namespace census::detail
