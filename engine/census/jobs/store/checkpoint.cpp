#include <census/jobs/store/checkpoint.hpp>

#include <census/base/error.hpp>
#include <census/jobs/store/checkpoint_file.hpp>
#include <census/jobs/store/writer_lock.hpp>

#include <filesystem>
#include <mutex>

namespace census::detail {

Contents read_checkpoint(const std::string& path, const Runtime& runtime, bool tolerant) {
  constexpr int kAttempts = 20;
  const WriterLock lock(path, false);
  std::optional<Contents> contents;
  // Where locks are local to a node, a run on another node may change the file under the reader.
  for (int attempt = 1;; ++attempt) {
    std::error_code ignored;
    const auto may_be_torn = [&, stamp = std::filesystem::last_write_time(path, ignored),
                              had_journal = std::filesystem::exists(path + "-journal", ignored)] {
      return attempt < kAttempts &&
             (had_journal || std::filesystem::last_write_time(path, ignored) != stamp);
    };
    try {
      contents = CheckpointFile(path, false, lock.has_locks(), runtime).read(tolerant);
      if (!contents || contents->is_intact || !may_be_torn()) break;
    } catch (const Error&) {
      if (!may_be_torn() || runtime.stop_requested()) throw;
    }
  }
  if (!contents && !lock.is_held_by_another())
    throw UsageError("{} is empty, so it is not a checkpoint", path);
  if (!contents) contents.emplace();
  contents->is_being_written = lock.is_held_by_another();
  return std::move(*contents);
}

struct Checkpoint::State {
  /// What the next flush must write of a job.
  struct Change {
    std::size_t id;
    bool starts_afresh;
    JobRecord record;
    bool has_search = false;  // Otherwise the plan and the work left are those in the file.
  };

  State(const std::string& name, const Runtime& limits)
      : path(name),
        runtime(limits),
        lock(name, true),
        file(name, !lock.obstacle(), lock.has_locks(), limits) {}

  Change& change_of(const std::string& name) {
    if (const auto found = changes.find(name); found != changes.end()) return found->second;
    const std::optional<std::size_t> id = file.id_of(name);
    if (summary.jobs == 0) summary.first_job = name;
    return changes[name] = {id ? *id : summary.jobs++, !id};
  }

  std::string path;
  Runtime runtime;
  WriterLock lock;  // Closed after the database, as closing any descriptor would drop its locks.
  CheckpointFile file;
  std::recursive_mutex mutex;
  CheckpointFile::Summary summary;
  std::map<std::string, Change> changes;
  Clock::time_point flushed;
  bool is_locked_out = false;
};

Checkpoint::Checkpoint(const std::string& path, Shard shard, const Runtime& runtime)
    : state_(std::make_unique<State>(path, runtime)) {
  state_->summary = state_->file.open().value_or(CheckpointFile::Summary{shard});
  if (state_->summary.shard != shard) {
    throw UsageError("{} is a checkpoint of {}, not of {}", path, state_->summary.shard.text(),
                     shard.text());
  }
}

Checkpoint::~Checkpoint() = default;

const std::string& Checkpoint::path() const { return state_->path; }
Shard Checkpoint::shard() const { return state_->summary.shard; }
bool Checkpoint::is_writable() const { return !state_->lock.obstacle(); }

void Checkpoint::require_writable() const {
  if (!is_writable()) std::rethrow_exception(state_->lock.obstacle());
}

std::string Checkpoint::first_job() const {
  const std::lock_guard lock(state_->mutex);
  return state_->summary.first_job;
}

bool Checkpoint::holds(const std::string& name) const {
  const std::lock_guard lock(state_->mutex);
  return state_->changes.contains(name) || state_->file.id_of(name);
}

std::optional<JobRecord> Checkpoint::find(const std::string& name) const {
  const std::lock_guard lock(state_->mutex);
  JobRecord record{name};
  const auto changed = state_->changes.find(name);
  if (changed == state_->changes.end()) {
    const std::optional<std::size_t> id = state_->file.id_of(name);
    if (!id) return {};
    state_->file.load(*id, record);
    return record;
  }
  const auto& [id, starts_afresh, latest, has_search] = changed->second;
  if (!starts_afresh) state_->file.load(id, record);
  if (has_search) {
    record.plan = latest.plan;
    record.work_left = latest.work_left;
  }
  record.seconds = latest.seconds;
  record.cpu_seconds = latest.cpu_seconds;
  record.answer = latest.answer;
  for (const auto& [number, unit] : latest.units) record.units[number] = unit;
  return record;
}

std::vector<JobRecord> Checkpoint::definitions(const std::string& start) const {
  const std::lock_guard lock(state_->mutex);
  return state_->file.definitions(start);
}

void Checkpoint::put(JobRecord record) {
  require_writable();
  const std::lock_guard lock(state_->mutex);
  State::Change& change = state_->change_of(record.name);
  change.has_search = true;
  JobRecord& latest = change.record;
  if (!latest.job.empty()) record.job = std::move(latest.job);
  record.units.merge(latest.units);
  latest = std::move(record);
}

void Checkpoint::put_outcome(const std::string& name, double seconds, double cpu_seconds,
                             std::string answer) {
  require_writable();
  const std::lock_guard lock(state_->mutex);
  JobRecord& latest = state_->change_of(name).record;
  latest.seconds = seconds;
  latest.cpu_seconds = cpu_seconds;
  latest.answer = std::move(answer);
}

void Checkpoint::replace(JobRecord record) {
  require_writable();
  const std::lock_guard lock(state_->mutex);
  State::Change& change = state_->change_of(record.name);
  change = {change.id, true, std::move(record), true};
}

bool Checkpoint::flush() {
  const std::lock_guard lock(state_->mutex);
  if (state_->changes.empty()) return true;
  state_->is_locked_out = !state_->file.change(shard(), [&] {
    for (const auto& [name, change] : state_->changes) {
      if (change.starts_afresh) state_->file.start_job(change.id, change.record);
      change.has_search ? state_->file.store_progress(change.id, change.record)
                        : state_->file.store_outcome(change.id, change.record);
    }
  });
  state_->flushed = Clock::now();
  if (state_->is_locked_out) {
    state_->runtime.tell(
        fmt::format("warning: another program is keeping {} locked, and the job cannot be saved "
                    "until it lets go",
                    path()));
    return false;
  }
  state_->changes.clear();
  return true;
}

void Checkpoint::wait_and_flush() {
  while (!flush()) state_->runtime.check();
}

void Checkpoint::flush_after(Seconds pause) {
  constexpr Seconds kPauseIfLockedOut(3);
  const std::lock_guard lock(state_->mutex);
  if (Clock::now() - state_->flushed >= (state_->is_locked_out ? kPauseIfLockedOut : pause))
    flush();
}

}  // namespace census::detail
