#pragma once

#include <census/tables/table_format.hpp>
#include <census/tables/two_way.hpp>

namespace census::detail {

enum class TableLayout { rows, grid, antidiagonals };

/// In the order of the enumeration.
const std::vector<std::string>& table_layout_names();
/// `what` names the option in the UsageError for an unknown name.
TableLayout parse_layout(std::string_view name, std::string_view what);

/// All that decides the bytes of a table, besides its values.
struct TableStyle {
  TableFormat format = TableFormat::text;
  TableLayout layout = TableLayout::rows;
  std::optional<Integer> offset;      ///< The number of a b-file's first line.
  std::vector<std::string> comments;  ///< Those that open a b-file.
  /// Whether a sequence has a zero for each key between two that a row has. It is false where the
  /// rows have their `keys` already, and for claims of format 1.
  bool fills_gaps = false;
};

/// Turns the rows of a table into its text, from the heading to the closing lines.
class TablePrinter {
 public:
  using Write = TwoWayWriter::Write;

  /// It refers to the job, which is that of the first row. Throws UsageError if the table cannot
  /// have this style.
  TablePrinter(const TableStyle& style, const Grid& grid, const Job& job, const Runtime& runtime,
               Write write);

  RowSink::Renderer renderer_for(const RowBlock& block);
  void print(std::span<const Row> rows);
  void print(const RowBlock& block, const Text& rendered);
  void finish();

  /// Passes over the heading and the lines that an earlier run has written.
  void skip(const Record& first_indices, bool has_lists, std::uint64_t lines);

 private:
  void write(const Text& text);

  TableFormat format_;
  bool fills_gaps_;
  const Job& job_;
  const Runtime& runtime_;
  Write write_;
  TableWriter writer_;
  std::optional<TwoWayWriter> two_way_;
  Text heading_;  // Until it is written.
};

}  // namespace census::detail
