#pragma once

#include <census/claims/cell_pattern.hpp>
#include <census/claims/table_reader.hpp>
#include <census/claims/verdict.hpp>
#include <census/tables/table_run.hpp>

namespace census::detail {

/// Turns the cells of a claim's table into rows to compute, and pairs those, in order, with the
/// cells. A row has one cell, or several if a statistic splits it.
class ClaimedCells {
 public:
  /// Reads the first cells, which are all those of a small table. Throws UsageError.
  ClaimedCells(const Claim& claim, const Runtime& runtime);

  [[nodiscard]] const TableReader& file() const { return file_; }
  /// The rows of the first cells. Its `params` serve for every row.
  [[nodiscard]] const Grid& first_rows() const { return first_rows_; }
  /// How many cells have been read, and how many of those the claim's ranges cover.
  [[nodiscard]] std::uint64_t read() const { return read_; }
  [[nodiscard]] std::uint64_t covered() const { return covered_; }

  /// The rows that have been planned, and have not yet met their cells.
  [[nodiscard]] std::uint64_t at_hand() const { return end_ - row_; }
  /// Plans more rows, unless the table has ended. They are the next of the last grid, or the first
  /// of the one that is returned.
  std::optional<Grid> plan(bool may_sweep);

  /// What each cell of the next row says, beside what was found there.
  std::vector<Counterexample> next(const Row& row);
  /// Passes over the next rows for as long as they have these values, and says how many.
  std::size_t skip_equal_rows(std::span<const std::uint64_t> found);

  /// Throws UsageError if the file also has another value for one of these cells.
  void refuse_repeats(const std::vector<Counterexample>& wrong) const;

 private:
  void bind_columns();
  bool read_batch();
  [[nodiscard]] bool is_covered(CellBatch::Cell cell) const;
  [[nodiscard]] std::size_t rows() const {
    return starts_.empty() ? batch_->size() : starts_.size() - 1;
  }
  [[nodiscard]] std::size_t first_cell(std::size_t row) const {
    return starts_.empty() ? row : starts_[row];
  }
  [[nodiscard]] Grid listed_rows(std::size_t first, std::size_t end) const;
  void validate() const;

  Claim claim_;
  Runtime runtime_;
  TableReader file_;
  std::vector<std::string> indices_;                  // The keys, less a statistic.
  Grid grid_;                                         // An axis for each of them that is a number.
  std::vector<std::pair<std::size_t, Axis>> limits_;  // The claim's own ranges, by key.
  Grid first_rows_;
  std::shared_ptr<CellBatch> batch_;
  std::vector<std::size_t> starts_;  // With a statistic, the first cell of each row, and the end.
  std::size_t row_ = 0;              // The next in the batch,
  std::size_t end_ = 0;              // and the end of those that are planned.
  std::optional<CellPattern> open_;
  std::uint64_t batches_ = 0;
  std::uint64_t read_ = 0;
  std::uint64_t covered_ = 0;
};

}  // namespace census::detail
