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
    batch.for_each_row(job.quantity,
                       [&](const Record& indices, const Value& value, const Answer& answer) {
                         go_to(indices.begin()->second.as<Integer>());
                         for (const auto& [key, count] : answer.by) add(Integer(key), count);
                         if (job.by.empty())
                           add(std::prev(indices.end())->second.as<Integer>(), value);
                       });
  }

 private:
  /// The cells that follow have this first index.
  virtual void go_to(const Integer& first) = 0;
  /// `last` is the key of the statistic, or else the last index.
  virtual void add(const Integer& last, const Value& value) = 0;
};

}  // namespace census::detail
