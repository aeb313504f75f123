#include <census/jobs/store/checkpoint.hpp>

#include <census/jobs/store/checkpoint_file.hpp>
#include <census/jobs/store/writer_lock.hpp>
#include <census/runtime/runtime.hpp>

#include <mutex>

namespace census::detail {

Contents read_checkpoint(const std::string& path, bool tolerant) {
  WriterLock lock(path, O_RDONLY);
  std::optional<Contents> contents = CheckpointFile(path).read(tolerant);
  const bool is_being_written = lock.is_taken();
  if (!contents && !is_being_written)
    throw UsageError("{} is empty, so it is not a checkpoint", path);
  if (!contents) contents.emplace();
  contents->is_being_written = is_being_written;
  return std::move(*contents);
}

struct Checkpoint::State {
  /// What the next flush must write of a job.
  struct Change {
    bool is_new = false;
    std::set<std::uint32_t> units;
  };

  explicit State(const std::string& name) : path(name), lock(name, O_RDWR | O_CREAT), file(name) {}

  Change& take(const JobRecord& record) {
    const auto [entry, is_new] = ids.try_emplace(record.name, ids.size());
    if (is_new) contents.order.push_back(record.name);
    JobRecord& kept = contents.jobs[record.name];
    if (is_new) kept.job = record.job;
    kept = {record.name,        std::move(kept.job), record.plan,   record.seconds,
            record.cpu_seconds, record.work_left,    record.answer, std::move(kept.units)};
    Change& change = changes[entry->second];
    change.is_new |= is_new;
    return change;
  }

  void write_changes() {
    for (const auto& [id, change] : changes) {
      const JobRecord& record = contents.jobs.at(contents.order[id]);
      if (change.is_new) file.start_job(id, record);
      file.store_progress(id, record, change.units);
    }
  }

  std::string path;
  WriterLock lock;  // Closed after the database, as closing any descriptor would drop its locks.
  CheckpointFile file;
  std::recursive_mutex mutex;
  Contents contents;
  std::map<std::string, std::size_t> ids;
  std::map<std::size_t, Change> changes;
  Clock::time_point flushed;
};

Checkpoint::Checkpoint(const std::string& path, Shard shard)
    : state_(std::make_unique<State>(path)) {
  if (!state_->lock.take()) throw UsageError("another run is writing the checkpoint {}", path);
  std::optional<Contents> stored = state_->file.read(false);
  if (stored && stored->shard != shard) {
    throw UsageError("{} is a checkpoint of {}, not of {}", path, stored->shard.text(),
                     shard.text());
  }
  state_->contents = stored ? std::move(*stored) : Contents{shard};
  for (const std::string& name : state_->contents.order)
    state_->ids.emplace(name, state_->ids.size());
}

Checkpoint::~Checkpoint() = default;

const std::string& Checkpoint::path() const { return state_->path; }
Shard Checkpoint::shard() const { return state_->contents.shard; }

std::string Checkpoint::first_job() const {
  const std::lock_guard lock(state_->mutex);
  return state_->contents.order.empty() ? "" : state_->contents.order[0];
}

bool Checkpoint::holds(const std::string& name) const {
  const std::lock_guard lock(state_->mutex);
  return state_->ids.contains(name);
}

std::optional<JobRecord> Checkpoint::find(const std::string& name) const {
  const std::lock_guard lock(state_->mutex);
  if (!holds(name)) return {};
  return state_->contents.jobs.at(name);
}

void Checkpoint::put(const JobRecord& record, const std::set<std::uint32_t>& units) {
  const std::lock_guard lock(state_->mutex);
  state_->take(record).units.insert(units.begin(), units.end());
  JobRecord& kept = state_->contents.jobs.at(record.name);
  for (const std::uint32_t unit : units) kept.units[unit] = record.units.at(unit);
}

void Checkpoint::replace(const JobRecord& record) {
  const std::lock_guard lock(state_->mutex);
  State::Change& change = state_->take(record) = {.is_new = true};
  state_->contents.jobs.at(record.name).units = record.units;
  for (const auto& [number, unit] : record.units) change.units.insert(number);
}

void Checkpoint::flush() {
  const std::lock_guard lock(state_->mutex);
  if (state_->changes.empty()) return;
  state_->file.change(shard(), [&] { state_->write_changes(); });
  state_->changes.clear();
  state_->flushed = Clock::now();
}

void Checkpoint::flush_soon() {
  const std::lock_guard lock(state_->mutex);
  if (Clock::now() - state_->flushed > std::chrono::milliseconds(200)) flush();
}

}  // namespace census::detail
