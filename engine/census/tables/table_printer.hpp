#pragma once

#include <census/tables/table_format.hpp>
#include <census/tables/table_style.hpp>
#include <census/tables/two_way.hpp>

namespace census::detail {

/// Turns the rows of a table into its text, from the heading to the closing lines.
class TablePrinter {
 public:
  using Write = TwoWayWriter::Write;

  /// It refers to the job, which is that of the first row. Throws UsageError if the table cannot
  /// have this style.
  TablePrinter(const TableStyle& style, const Grid& grid, const Job& job, const Runtime& runtime,
               Write write);

  RowSink::Renderer renderer_for(const RowBlock& block);
  void print(const RowBatch& batch);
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
