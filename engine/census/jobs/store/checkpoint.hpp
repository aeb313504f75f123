#pragma once

#include <census/problem/job_record.hpp>
#include <census/runtime/runtime.hpp>

#include <memory>

namespace census::detail {

/// What a checkpoint file holds.
struct Contents {
  Shard shard;
  std::map<std::string, JobRecord> jobs;  ///< By name.
  std::vector<std::string> order;         ///< The names, as they were first stored.
  bool is_intact = true;
  bool is_being_written = false;
  std::shared_ptr<Reservation> memory;
};

/// Throws UsageError for what is no checkpoint, and unless `tolerant`, for one that was altered.
/// It changes nothing on disk, and a run may be writing the file meanwhile.
Contents read_checkpoint(const std::string& path, const Runtime& runtime, bool tolerant = false);

/// A checkpoint file and the right to write it. Any thread may use it. Each `flush` is one
/// transaction, so a kill or a full disk leaves the state of the last. It holds only what has not
/// been flushed, so its memory does not grow with the number of jobs.
class Checkpoint {
 public:
  /// Opens or creates it. Throws UsageError, with the file untouched, if it is not a valid
  /// checkpoint of this share or has another writer. A file that cannot be written is refused
  /// only when something is put in it.
  Checkpoint(const std::string& path, Shard shard, const Runtime& runtime);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint();

  [[nodiscard]] const std::string& path() const;
  [[nodiscard]] Shard shard() const;
  /// The name of the first job stored, or an empty string.
  [[nodiscard]] std::string first_job() const;
  [[nodiscard]] bool holds(const std::string& name) const;
  /// The record, less the job's definition.
  [[nodiscard]] std::optional<JobRecord> find(const std::string& name) const;

  /// The names and definitions of the flushed jobs whose names start with this text.
  [[nodiscard]] std::vector<JobRecord> definitions(const std::string& start) const;

  [[nodiscard]] bool is_writable() const;
  /// Throws the Error that says why it is not.
  void require_writable() const;

  /// Takes a record for the next flush. The job keeps any other units that it has, and a job that
  /// is held already keeps its definition.
  void put(JobRecord record);

  /// Takes the time and the answer of a job that is held, and leaves its search as it is. Like
  /// `put`, it reads nothing, so another program's lock cannot hold it up.
  void put_outcome(const std::string& name, double seconds, double cpu_seconds, std::string answer);

  /// Takes it in place of any job of that name.
  void replace(JobRecord record);

  /// Throws ResourceError. If another program keeps the file locked, it warns the user, keeps the
  /// changes for the next time, and returns false.
  bool flush();

  /// The same, but it waits for the other program until the run is stopped.
  void wait_and_flush();

  /// Flushes unless it did so within this time, or was locked out just now: quick jobs must not
  /// wait for the disk each.
  void flush_after(Seconds pause);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace census::detail
