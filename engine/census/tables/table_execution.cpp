#include <census/tables/table_execution.hpp>

#include <census/base/error.hpp>
#include <census/io/codec.hpp>

namespace census::detail {
namespace {

constexpr int kPositionVersion = 2;

/// An identity opens with the program's version, which may change between two runs.
std::string_view without_version(std::string_view identity) {
  return identity.substr(identity.find(':') + 1);
}

}  // namespace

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

Answer TableExecution::compute(const Params& params, std::uint64_t number,
                               const Runtime& runtime) const {
  return confirm(*request_.grid.family, params, request_.question, number, request_.choice,
                 runtime);
}

void TableExecution::take(const RowBatch& batch) {
  receive(batch);
  coverage_.add(batch, batch.size());
  rows_ += batch.size();
}

TableOutput::TableOutput(const TableRequest& request, const Job& job, bool may_sweep,
                         const TableStyle& style, Destination destination, const Runtime& runtime)
    : TableExecution(request, may_sweep, runtime),
      job_(job),
      printer_(style, request.grid, job, runtime, [this](const Text& text) { write(text); }),
      destination_(std::move(destination)) {}

// The position is the frontier of the record's one unit: the table's identity, its rows, the length
// of the file and its hash, its lines, and the version of this list. Version 1 has no such last
// item, and hashes only the end of the file.
void TableOutput::restore(const Snapshot& snapshot) {
  resume_at_.emplace();
  const auto unit = snapshot.record.units.find(0);
  if (unit == snapshot.record.units.end() || unit->second.frontier.empty()) return;
  const Value position = decode(unit->second.frontier);
  Items items(position);
  if (without_version(items.text()) != without_version(destination_.identity)) return;
  const std::uint64_t rows = items.word();
  const Output::Mark mark{items.word(), items.word()};
  const std::uint64_t lines = items.empty() ? rows : items.word();
  if (mark.bytes == 0) return;
  if (items.empty() || items.word() != kPositionVersion) {
    return runtime_.tell(
        "the table starts again, because its checkpoint is from a version that kept no checksum of "
        "the whole partial file");
  }
  resume_at_ = mark;
  if (!output().has_resumed())
    return runtime_.tell(
        "the table starts again, because its partial file is missing or has been changed");
  lines_ = lines;
  skip(rows);
  printer_.skip(request_.grid.first_indices(), destination_.has_lists, lines_);
}

bool TableOutput::snapshot(Snapshot& into) {
  into.record.plan = {.units = 1};
  if (rows() == 0) return false;
  std::string& position = into.record.units[0].frontier;
  position.clear();
  if (is_complete_) return false;
  const Output::Mark mark = output().mark();
  position = encode(
      Value::List{destination_.identity, rows(), mark.bytes, mark.hash, lines_, kPositionVersion});
  return false;  // The message of a stop names the partial file instead.
}

bool TableOutput::advance(Clock::time_point until) {
  output();  // A path that cannot be written is refused before any work.
  if (!TableExecution::advance(until)) return false;
  printer_.finish();
  return is_complete_ = true;
}

Output& TableOutput::output() {
  if (!output_) output_.emplace(destination_.path, runtime_, resume_at_);
  return *output_;
}

void TableOutput::give_up() {
  if (output_) output_->give_up();
  throw;
}

std::uint64_t TableOutput::lines() const {
  return lines_ + (output_ ? output_->lines_of_broken_write() : 0);
}

void TableOutput::receive(const RowBatch& batch) {
  if (destination_.plot != nullptr) destination_.plot->take(batch, job_);
  printer_.print(batch);
}

void TableOutput::write(const Text& text) {
  output().write(text.view());
  if (destination_.hash != nullptr) destination_.hash->add(text.view());
  lines_ += text.lines();
}

}  // namespace census::detail
