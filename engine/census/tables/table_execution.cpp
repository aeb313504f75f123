#include <census/tables/table_execution.hpp>

#include <census/base/error.hpp>
#include <census/text/codec.hpp>

namespace census::detail {

TableExecution::TableExecution(const TableRequest& request, bool may_sweep, const Runtime& runtime)
    : request_(request),
      runtime_(runtime),
      run_(request, may_sweep, *this, runtime),
      coverage_(request.grid, request.question) {}

bool TableExecution::advance(Clock::time_point until) {
  return !run_.advance(TableRun::kAllRows, until);
}

std::optional<Progress> TableExecution::progress() { return run_.progress(); }

void TableExecution::skip(std::uint64_t rows) {
  run_.skip(rows);
  rows_ += rows;
}

Answer TableExecution::compute(const Params& params, std::uint64_t number) const {
  return confirm(*request_.grid.family, params, request_.question, number, request_.choice,
                 runtime_);
}

void TableExecution::take(std::span<const Row> rows) {
  if (rows.empty()) return;
  receive(rows);
  for (const Row& row : rows) coverage_.add(row.indices, row.answer.methods);
  rows_ += rows.size();
}

void TableExecution::take(const RowBlock& block, const Text& rendered) {
  receive(block, rendered);
  coverage_.add(block, block.rows);
  rows_ += block.rows;
}

TableOutput::TableOutput(const TableRequest& request, bool may_sweep, TableWriter writer,
                         Destination destination, const Runtime& runtime)
    : TableExecution(request, may_sweep, runtime),
      writer_(std::move(writer)),
      destination_(std::move(destination)) {}

// The position is the frontier of the record's one unit: the table's identity, its rows, the length
// of the file and a hash of it, and its lines if they are not one a row.

void TableOutput::restore(const Snapshot& snapshot) {
  const auto unit = snapshot.record.units.find(0);
  if (unit == snapshot.record.units.end() || unit->second.frontier.empty()) return;
  const Value position = decode(unit->second.frontier);
  Items items(position);
  if (items.text() != destination_.identity) return;
  const std::uint64_t rows = items.word();
  const Output::Mark mark{items.word(), items.word()};
  if (!output_.emplace(destination_.path, runtime_, mark).has_resumed()) return;
  lines_ = items.empty() ? rows : items.word();
  skip(rows);
  writer_.skip(request_.grid.first_indices(), destination_.has_lists, lines_);
  destination_.header.clear();
}

bool TableOutput::snapshot(Snapshot& into) {
  into.record.plan = {.units = 1};
  if (rows() == 0) return false;
  std::string& position = into.record.units[0].frontier;
  into.changed_units.insert(0);
  position.clear();
  if (is_complete_) return false;
  const Output::Mark mark = output().mark();
  position = encode(Value::List{destination_.identity, rows(), mark.bytes, mark.tail_hash, lines_});
  return false;  // The message of a stop names the partial file instead.
}

bool TableOutput::advance(Clock::time_point until) {
  output();  // A path that cannot be written is refused before any work.
  return is_complete_ = TableExecution::advance(until);
}

Output& TableOutput::output() {
  if (!output_) output_.emplace(destination_.path, runtime_);
  return *output_;
}

std::uint64_t TableOutput::lines() const {
  return lines_ + (output_ ? output_->lines_of_broken_write() : 0);
}

void TableOutput::receive(std::span<const Row> rows) {
  Text text;
  for (const Row& row : rows) writer_.append(row.indices, row.answer, text);
  write(text);
}

void TableOutput::write(const Text& text) {
  output().write(std::exchange(destination_.header, ""));
  output().write(text.view());
  lines_ += text.lines();
}

}  // namespace census::detail
