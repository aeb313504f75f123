#pragma once

#include <census/base/integer.hpp>
#include <census/io/markup.hpp>

#include <optional>
#include <string>
#include <vector>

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

}  // namespace census::detail
