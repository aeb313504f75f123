#pragma once

#include <census/tables/table_run.hpp>

namespace census::detail {

/// Takes a table of one or two ways a cell at a time. The second way is an index or a statistic.
class CellSink {
 public:
  virtual ~CellSink() = default;

  /// Whether the grid has this many ways for the job.
  static bool has_ways(const Grid& grid, const Job& job, std::size_t ways) {
    return grid.index_names().size() + (job.by.empty() ? 0 : 1) == ways;
  }

  void take(const RowBatch& batch, const Job& job) {
    for (const Row& row : batch.rows) {
      go_to(row.indices.begin()->second.as<Integer>());
      for (const auto& [key, count] : row.answer.by) add(Integer(key), count);
      if (job.by.empty())
        add(std::prev(row.indices.end())->second.as<Integer>(),
            row.answer.quantities.at(job.quantity));
    }
    if (batch.block != nullptr) take_swept(*batch.block);
  }

 private:
  /// It keeps up with a sweep, since it makes no record of each row's indices.
  void take_swept(const RowBlock& block) {
    const std::vector<std::uint64_t> terms = block.terms.unpacked();
    const bool has_two = std::next(block.indices.begin()) != block.indices.end();
    std::uint64_t row = 0;
    for (const auto& [outer, inner] : block.lines) {
      Integer index = inner.first;
      for (std::uint64_t i = 0; i < inner.length; ++i, index += inner.rise) {
        if (!has_two || i == 0) go_to(has_two ? Integer(outer) : index);
        add(index, value_at(terms, block.list_length, row++));
      }
    }
  }

  /// The cells that follow have this first index.
  virtual void go_to(const Integer& first) = 0;
  /// `last` is the key of the statistic, or else the last index.
  virtual void add(const Integer& last, const Value& value) = 0;
};

}  // namespace census::detail
