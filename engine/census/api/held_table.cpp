#include <census/api/held_table.hpp>

#include <census/api/table_call.hpp>
#include <census/api/table_record.hpp>
#include <census/problem/driver.hpp>
#include <census/tables/antidiagonals.hpp>
#include <census/tables/held_rows.hpp>
#include <census/tables/settings.hpp>

namespace census::api {
namespace {

class TableKeeper final : public detail::TableExecution {
 public:
  TableKeeper(const detail::TableCall& call, detail::HeldRows& rows)
      : TableExecution(call.table, true, call.runtime()),
        held_(rows),
        memory_(call.runtime(), "holding the table") {}

 private:
  void receive(const detail::RowBatch& batch) override { held_.add(batch, memory_); }

  detail::HeldRows& held_;
  Reservation memory_;
};

/// The indices alone, which need no input file, and are free of the call's time limit.
detail::Grid axes_of(const Request& request, TableLayout order) {
  std::vector<Option> indices = request.options;
  std::erase_if(indices, [&](const Option& each) { return !makes_index(request.family, each); });
  const Runtime unhurried({.threads = 1});
  const detail::Grid grid = make_grid(request.family, indices, unhurried);
  return order == TableLayout::antidiagonals ? by_antidiagonals(grid, unhurried) : grid;
}

/// A model may be large, and only a statistic needs it once the rows are known.
Job lightened(Job job) {
  job.plan.findings.reset();
  if (job.by.empty() && !job.params.empty())
    job.params.set(job.params.begin()->first, Value(job.params.begin()->second));
  return job;
}

}  // namespace

struct Table::Held {
  Request request;
  TableLayout order;
  bool is_confirmed;
  detail::Grid grid;
  Job job;
  detail::HeldRows rows{grid.index_names(), job};
  detail::Coverage coverage{grid, {}};
  TableSummary summary;

  [[nodiscard]] TableFile checked(TableFile file) const {
    require_complete();
    if (file.layout == TableLayout::rows) file.layout = order;
    if ((file.layout == TableLayout::antidiagonals) != (order == TableLayout::antidiagonals))
      throw UsageError(
          "the order of antidiagonals is chosen when a table is computed, and cannot be changed");
    return file;
  }

  void require_complete() const {
    if (!summary.is_complete) throw Stopped("only the first rows of the table were computed");
  }

  void print(const TableFile& file, const Runtime& runtime,
             const detail::TablePrinter::Write& write) const {
    detail::TablePrinter printer(detail::style_of(request, file, job), grid, job, runtime, write);
    rows.replay(runtime, [&](const detail::RowBatch& batch) { printer.print(batch); });
    printer.finish();
  }

  void draw(detail::TablePlot& plot, const Runtime& runtime) const {
    rows.replay(runtime, [&](const detail::RowBatch& batch) { plot.take(batch, job); });
  }
};

Table::Table(const Request& request, const std::optional<Confirmation>& confirmation,
             TableLayout order) {
  if (order == TableLayout::grid)
    throw UsageError("a grid is chosen when a table is printed or saved");
  if (request.run.shard.is_shard())
    throw UsageError("a shard gives no rows; use for_each_row to run one");
  detail::TableCall call(request, confirmation, order);
  const std::shared_ptr<Held> held(
      new Held{{request.family, request.options, request.question, {}, request.keys, request.along},
               order,
               confirmation.has_value(),
               axes_of(request, order),
               lightened(call.first_job)});
  held_ = held;
  call.prepare();
  TableKeeper keeper(call, held->rows);
  try {
    call.perform([&] { detail::drive(keeper, call.runtime()); });
  } catch (const Stopped& stop) {
    held->summary = summary_of(keeper);
    held->summary.is_complete = false;
    throw StoppedTable(fmt::format("{} after {} row{}; the table is not complete", stop.what(),
                                   keeper.rows(), keeper.rows() == 1 ? "" : "s"),
                       *this);
  }
  held->summary = summary_of(keeper);
  held->coverage =
      keeper.coverage();  // No row is added to it, so it never looks at the call's grid.
}

const TableSummary& Table::summary() const { return held_->summary; }
const std::vector<std::string>& Table::columns() const { return held_->rows.columns(); }
std::size_t Table::value_column() const { return held_->rows.value_column(); }
std::uint64_t Table::size() const { return held_->rows.lines(); }

void Table::for_each_line(std::uint64_t first, std::uint64_t end,
                          const std::function<void(std::span<const Value>)>& receive) const {
  held_->rows.for_each_line(first, end, receive);
}

bool Table::copy_column(std::size_t column, std::span<std::int64_t> words) const {
  if (column >= columns().size() || words.size() != size())
    throw UsageError("the table has {} columns of {} lines", columns().size(), size());
  return held_->rows.copy_column(column, words.data());
}

std::string Table::text(const TableFile& file, const RunOptions& run) const {
  const Runtime runtime(run.resources);
  std::string all;
  held_->print(held_->checked(file), runtime, [&](const detail::Text& text) {
    runtime.require_memory(4.0 * static_cast<double>(all.size()), "holding the text of the table");
    all += text.view();
  });
  return all;
}

std::string Table::svg(const RunOptions& run) const {
  held_->require_complete();
  const Runtime runtime(run.resources);
  detail::TablePlot plot(held_->grid, held_->job, runtime);
  held_->draw(plot, runtime);
  return plot.svg(detail::subject_of(held_->request, {}, held_->job));
}

void Table::write(const TableFile& file, const RunOptions& run) const {
  const Runtime runtime(run.resources);
  const TableFile wanted = held_->checked(file);
  detail::Companions companions(held_->request, wanted, held_->grid, held_->job, runtime);
  if (companions.plot) held_->draw(*companions.plot, runtime);
  detail::Output output(wanted.path, runtime);
  held_->print(wanted, runtime, [&](const detail::Text& text) {
    output.write(text.view());
    if (companions.hash) companions.hash->add(text.view());
  });
  output.commit();
  companions.write(held_->coverage, held_->is_confirmed);
}

}  // namespace census::api
