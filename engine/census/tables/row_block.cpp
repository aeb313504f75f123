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

double bytes_of(const Value& value) {
  double bytes = sizeof(Value);
  if (value.is<Integer>()) bytes += static_cast<double>(bit_length(value.as<Integer>())) / 8;
  if (value.is<Fraction>())
    bytes += bytes_of(value.as<Fraction>().get_num()) + bytes_of(value.as<Fraction>().get_den());
  if (value.is<Value::List>()) {
    for (const Value& item : value.as<Value::List>()) bytes += bytes_of(item);
  }
  return bytes;
}

Value value_at(std::span<const std::uint64_t> terms, std::optional<std::size_t> list_length,
               std::uint64_t row) {
  if (!list_length) return terms[row];
  const std::span<const std::uint64_t> items = terms.subspan(row * *list_length, *list_length);
  return Value::List(items.begin(), items.end());
}

}  // namespace census::detail
