#pragma once

#include <census/tables/row_sweep.hpp>

namespace census::detail {

/// Cuts a stretch of a table into blocks. One thread uses it at a time.
class BlockSource {
 public:
  /// Computes a block's terms, on any thread, unless they are there already.
  using Filler = std::function<void(RowBlock&)>;

  virtual ~BlockSource() = default;

  /// Lays out the next rows in `block`: at most `most`, and none once the stretch has ended.
  virtual Filler cut(RowBlock& block, std::uint64_t most) = 0;
};

/// How many rows make a block that stays in cache and takes a few milliseconds at most.
std::uint64_t rows_per_block(const RowSweep& sweep);

/// The rows of a sweep along the last index.
std::unique_ptr<BlockSource> along_line(std::shared_ptr<const RowSweep> sweep,
                                        const Runtime& runtime);

/// The lines for the values `outer` of the last index but one, from the row with these indices.
/// They are computed down their columns, and then transposed. `column` is one of those columns.
std::unique_ptr<BlockSource> down_columns(const TableRequest& request, const Record& indices,
                                          std::shared_ptr<const RowSweep> column,
                                          const Runtime& runtime);

/// The most columns that `down_columns` takes.
std::uint64_t most_columns(const RowSweep& column, const Runtime& runtime);

}  // namespace census::detail
