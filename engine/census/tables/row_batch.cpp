#include <census/tables/row_batch.hpp>

namespace census::detail {

void RowBatch::for_each_row(const std::string& quantity, const Visitor& visit) const {
  for (const Row& row : rows) visit(row.indices, row.answer.quantities.at(quantity), row.answer);
  if (block == nullptr) return;
  const std::vector<std::uint64_t> terms = block->terms.unpacked();
  const auto last = std::prev(block->indices.end());
  const Answer plain;
  Record indices = block->indices;
  std::uint64_t row = 0;
  for (const auto& [outer, inner] : block->lines) {
    if (row > 0) indices.set(std::prev(last)->first, outer);
    for (std::uint64_t i = 0; i < inner.length; ++i) {
      indices.set(last->first, inner.first + i * inner.rise);
      visit(indices, value_at(terms, block->list_length, row++), plain);
    }
  }
}

}  // namespace census::detail
