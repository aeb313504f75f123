#pragma once

#include <census/tables/row_block.hpp>

namespace census::detail {

/// The text around the numbers that change within a block of rows.
struct RowLayout {
  std::optional<std::string> before_outer;  ///< Absent if the rows show one index.
  std::string before_inner;
  std::string before_value;
  std::string within_list;
  std::string after;
};

/// Writes a line of text for each row of `lines`, with the next `terms_per_row` terms.
void write_rows(std::span<const RowBlock::Line> lines, const Terms& terms,
                std::size_t terms_per_row, const RowLayout& layout, Text& text);

}  // namespace census::detail
