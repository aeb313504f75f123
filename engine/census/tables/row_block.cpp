#include <census/tables/row_block.hpp>

namespace census::detail {

Record RowBlock::indices_at(std::uint64_t row) const {
  auto line = lines.begin();
  for (; row >= line->inner.length; ++line) row -= line->inner.length;
  Record found = indices;
  const auto last = std::prev(indices.end());
  found.set(last->first, line->inner.first + row * line->inner.rise);
  if (line != lines.begin()) found.set(std::prev(last)->first, line->outer);
  return found;
}

Value value_at(std::span<const std::uint64_t> terms, std::optional<std::size_t> list_length,
               std::uint64_t row) {
  if (!list_length) return terms[row];
  const std::span<const std::uint64_t> items = terms.subspan(row * *list_length, *list_length);
  return Value::List(items.begin(), items.end());
}

}  // namespace census::detail
