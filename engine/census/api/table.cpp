#include <census/api/table.hpp>

#include <census/api/table_call.hpp>
#include <census/api/table_record.hpp>
#include <census/jobs/job_codec.hpp>

#include <census/tables/table_execution.hpp>
#include <census/text/words.hpp>

namespace census::api {
namespace {

using detail::TableCall;

class TableValues final : public detail::TableExecution {
 public:
  TableValues(const TableCall& call, const std::function<void(const TableRow&)>& receiver)
      : TableExecution(call.table, true, call.runtime()),
        job_(call.first_job),
        receiver_(receiver) {}

 private:
  void receive(const detail::RowBatch& batch) override {
    batch.for_each_row(job_.quantity,
                       [&](const Record& indices, const Value& value, const Answer& answer) {
                         TableRow found{indices, value, {}, answer.digest};
                         for (const auto& [key, part] : answer.by)
                           found.by.emplace_back(job_.key_of(key), part);
                         receiver_(found);
                       });
  }

  const Job& job_;
  const std::function<void(const TableRow&)>& receiver_;
};

TableSummary hand_over_rows(TableCall& call, const std::function<void(const TableRow&)>& receive) {
  if (!call.prepare()) return {.is_complete = false};
  TableValues values(call, receive);
  call.perform([&] { detail::drive(values, call.runtime()); });
  return detail::summary_of(values);
}

}  // namespace

std::vector<TableRow> table(const Request& request,
                            const std::optional<Confirmation>& confirmation) {
  constexpr double kBytesPerRow = 512;
  TableCall call(request, confirmation);
  if (call.shard().is_shard())
    throw UsageError("a shard gives no rows; use for_each_row to run one");
  std::vector<TableRow> rows;
  hand_over_rows(call, [&](const TableRow& row) {
    call.runtime().require_memory(kBytesPerRow * static_cast<double>(rows.size()),
                                  "holding these rows, which could be taken one at a time,");
    rows.push_back(row);
  });
  return rows;
}

TableSummary for_each_row(const Request& request,
                          const std::function<void(const TableRow&)>& receive,
                          const std::optional<Confirmation>& confirmation) {
  TableCall call(request, confirmation);
  return hand_over_rows(call, receive);
}

TableSummary write_table(const Request& request, const TableFile& file,
                         const std::optional<Confirmation>& confirmation) {
  TableCall call(request, confirmation, file.layout);
  const detail::TableStyle style = detail::style_of(request, file, call.first_job);
  (void)detail::TablePrinter(style, call.grid, call.first_job, call.runtime(),
                             {});  // It may refuse.
  if (call.shard().is_shard() && !(file.plot + file.claim).empty())
    throw UsageError("a shard gives no rows, so it cannot write <<plot>> or [[claim]]");
  detail::Companions companions(request, file, call.grid, call.first_job, call.runtime());
  detail::TableOutput::Destination destination{
      .path = file.path,
      .identity = style.comments.back() + std::to_string(static_cast<int>(file.format)),
      .plot = companions.plot ? &*companions.plot : nullptr,
      .hash = companions.hash ? &*companions.hash : nullptr};
  // Rows that were written without a check must not pass for checked ones.
  if (confirmation)
    destination.identity +=
        fmt::format(" {} {}", confirmation->effort, detail::join(confirmation->methods));
  if (!call.prepare()) return {.is_complete = false};

  std::optional<detail::Saving> saving;
  const detail::Runner& runner = call.runner();
  if (runner.checkpoint != nullptr && call.sweeps()) {
    // The first row is stored whole, so that the checkpoint is known for this table's.
    const Answer first = call.run(call.settled(call.first_job));
    destination.has_lists = first.quantities.at(call.first_job.quantity).is<Value::List>();
    // A grid, a plot and a hash need every row, and such rows are quick to compute again.
    if (companions.empty() && file.layout == TableLayout::rows) {
      detail::JobRecord position =
          runner.record_of(call.position_name(), call.first_job, call.runtime());
      if (runner.checkpoint->is_writable() || !position.is_finished({}))
        saving = runner.saving_of(std::move(position));
    }
    call.saves_position = true;
  }

  detail::TableOutput output(call.table, call.first_job,
                             runner.checkpoint == nullptr || call.saves_position, style,
                             destination, call.runtime());
  const auto write_rows = [&] {
    try {
      detail::drive(output, call.runtime(), {saving ? &*saving : nullptr});
    } catch (const Stopped& stop) {
      throw Stopped(fmt::format("{} after {} row{}; the table is not complete", stop.what(),
                                output.lines(), output.lines() == 1 ? "" : "s"));
    }
  };
  try {
    call.perform(write_rows);
  } catch (...) {
    output.give_up();
  }
  output.output().commit();
  companions.write(output.coverage(), confirmation.has_value());
  return detail::summary_of(output);
}

}  // namespace census::api
