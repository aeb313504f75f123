#pragma once

#include <census/api/call.hpp>
#include <census/api/table.hpp>
#include <census/tables/table_execution.hpp>

namespace census::detail {

/// A call that computes a table.
class TableCall : public Call {
 public:
  TableCall(const api::Request& request, const std::optional<api::Confirmation>& confirmation,
            TableLayout layout = TableLayout::rows);

  /// Opens the checkpoint. For a shard it then does all that there is to do, and returns false.
  bool prepare();

  [[nodiscard]] bool sweeps() const { return starts_with_sweep(table, runtime()); }
  /// The name under which a checkpoint keeps how far the table has been written.
  [[nodiscard]] std::string position_name() const;

  Grid grid;
  TableRequest table;
  const Job first_job;
  bool saves_position = false;  ///< Whether that is all that the checkpoint keeps.
};

api::TableSummary summary_of(const TableExecution& table);

}  // namespace census::detail
