#pragma once

#include <census/io/output.hpp>
#include <census/io/sha256.hpp>
#include <census/problem/execution.hpp>
#include <census/tables/coverage.hpp>
#include <census/tables/table_plot.hpp>
#include <census/tables/table_printer.hpp>

namespace census::detail {

/// A table in progress. What becomes of its rows is left to a derived class.
class TableExecution : public Execution, protected RowSink {
 public:
  bool advance(Clock::time_point until) override;
  std::optional<Progress> progress() override;

  /// Of the rows that this run computed.
  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  /// How many rows are done, those of earlier runs included.
  [[nodiscard]] std::uint64_t rows() const { return rows_; }

 protected:
  TableExecution(const TableRequest& request, bool may_sweep, const Runtime& runtime);

  /// Passes over the rows that an earlier run has done.
  void skip(std::uint64_t rows);
  virtual void receive(const RowBatch& batch) = 0;

  const TableRequest& request_;
  const Runtime& runtime_;

 private:
  [[nodiscard]] Answer compute(const Params& params, std::uint64_t number,
                               const Runtime& runtime) const final;
  void take(const RowBatch& batch) final;

  TableRun run_;
  Coverage coverage_;
  std::uint64_t rows_ = 0;
};

/// A table that is written to a file or to standard output. If its rows cost less to compute than
/// to store, its snapshot is only how many are safely in the partial file.
class TableOutput final : public TableExecution {
 public:
  struct Destination {
    std::string path;  ///< As for Output.
    /// Tells this table from any other that starts with the same job.
    std::string identity;
    bool has_lists = false;  ///< Whether its values are lists. Only a resumed table needs to know.
    // These are optional, and see only the rows of this run.
    TablePlot* plot = nullptr;
    Sha256* hash = nullptr;
  };

  /// It refers to the job, which is that of the first row.
  TableOutput(const TableRequest& request, const Job& job, bool may_sweep, const TableStyle& style,
              Destination destination, const Runtime& runtime);

  void restore(const Snapshot& snapshot) override;
  bool advance(Clock::time_point until) override;
  bool snapshot(Snapshot& into) override;

  Output& output();

  /// As that of Output.
  [[noreturn]] void give_up();
  /// The lines of rows that are out.
  [[nodiscard]] std::uint64_t lines() const;

 private:
  Renderer renderer_for(const RowBlock& block) override { return printer_.renderer_for(block); }
  void receive(const RowBatch& batch) override;
  void write(const Text& text);

  const Job& job_;
  TablePrinter printer_;
  Destination destination_;
  std::optional<Output::Mark> resume_at_;  // Set if snapshots are taken.
  std::optional<Output> output_;
  std::uint64_t lines_ = 0;
  bool is_complete_ = false;
};

}  // namespace census::detail
