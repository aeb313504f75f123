#pragma once

#include <census/tables/table_run.hpp>

namespace census::detail {

/// The rows of a table, kept as they came. A statistic makes a line of each of a row's counts.
class HeldRows {
 public:
  /// It refers to the job, which is that of the first row.
  HeldRows(const std::vector<std::string>& indices, const Job& job);

  void add(const RowBatch& batch, Reservation& memory);

  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] std::size_t value_column() const { return columns_.size() - (job_.digest ? 2 : 1); }
  [[nodiscard]] std::uint64_t lines() const { return ends_.empty() ? 0 : ends_.back(); }

  void for_each_line(std::uint64_t first, std::uint64_t end,
                     const std::function<void(std::span<const Value>)>& receive) const;
  /// False if some entry is not a whole number that fits a word.
  bool copy_column(std::size_t column, std::int64_t* words) const;
  void replay(const Runtime& runtime, const std::function<void(const RowBatch&)>& take) const;

 private:
  struct Part {
    [[nodiscard]] RowBatch batch() const { return {rows, block ? &*block : nullptr}; }

    std::vector<Row> rows;
    std::optional<RowBlock> block;
  };

  void for_each_line(const Part& part,
                     const std::function<void(std::span<const Value>)>& receive) const;
  bool copy_column(const RowBlock& block, std::size_t column, std::int64_t* words) const;

  const Job& job_;
  std::vector<std::string> columns_;
  std::vector<Part> parts_;
  std::vector<std::uint64_t> ends_;  // Of each part, among the lines.
};

}  // namespace census::detail
