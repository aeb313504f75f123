#pragma once

#include <census/base/value.hpp>

// The punctuation of each format of a table.
namespace census::detail {

enum class TableFormat { text, bfile, csv, jsonl, markdown, latex, oeis };

/// In the order of the enumeration.
const std::vector<std::string>& table_format_names();

/// A value that stays a value, and text that stays text.
std::string cell_text(TableFormat format, const Value& value);
/// Cells that `cell_text` has made, as one line.
std::string table_line(TableFormat format, const std::vector<std::string>& cells);
/// What comes before the rows, in the formats that name their columns.
std::string table_opening(TableFormat format, const std::vector<std::string>& heading);
std::string table_closing(TableFormat format);

}  // namespace census::detail
