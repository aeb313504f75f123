#pragma once

#include <census/io/markup.hpp>
#include <census/tables/row_text.hpp>
#include <census/tables/table_run.hpp>

#include <optional>
#include <string>
#include <vector>

namespace census::detail {

/// The heading of a table with these indices. Throws UsageError if two names would be the same.
std::vector<std::string> column_names(std::vector<std::string> indices, const Job& job);

/// Renders the rows of a table: the indices, the `--by` key if any, the value, and the digest if
/// any.
class TableWriter {
 public:
  static constexpr std::size_t kMostOeisDigits = 1000;

  /// A b-file's lines are numbered from `offset` if there is one. So are those of a table whose
  /// rows are lists, which is read by rows; by default they start at its first index.
  TableWriter(TableFormat format, const std::vector<std::string>& indices, const Job& job,
              std::optional<Integer> offset);

  /// What comes before the rows. Only a b-file shows the comments.
  [[nodiscard]] std::string header(const std::vector<std::string>& comments) const;

  /// One line, or with `--by` one for each key.
  void append(const Record& indices, const Answer& answer, Text& text);

  /// What writes the next block, on any thread.
  RowSink::Renderer renderer_for(const RowBlock& block);

  /// Passes over lines that an earlier run has written.
  void skip(const Record& first_indices, bool has_lists, std::uint64_t lines);

  /// The index of the first term of a b-file that had more digits than that, if any.
  [[nodiscard]] const std::optional<Integer>& first_long_term() const { return first_long_term_; }

 private:
  void append(const RowBlock& block, Text& text);
  void number_lists(const Record& indices);
  void append_line(const Record& indices, std::initializer_list<Value> results,
                   std::optional<std::uint64_t> digest, Text& text);
  [[nodiscard]] std::string line(const Value::List& cells) const;
  [[nodiscard]] std::vector<std::string> texts_of(const Value::List& cells) const;
  /// Whether the format is a sequence of whole numbers.
  [[nodiscard]] bool holds_terms() const {
    return format_ == TableFormat::bfile || format_ == TableFormat::oeis;
  }
  [[nodiscard]] RowLayout layout_of(const RowBlock& block) const;
  std::shared_ptr<const RowLayout> layout_for(const RowBlock& block);

  TableFormat format_;
  std::vector<std::string> columns_;
  std::size_t index_count_;
  Job job_;
  bool split_;
  bool has_terms_ = false;
  std::optional<Integer> next_number_;
  std::optional<Integer> first_long_term_;
  std::shared_ptr<const RowLayout> layout_;  // That of the last block,
  std::optional<std::size_t> list_length_;   // whose rows were lists of this length.
};

}  // namespace census::detail
