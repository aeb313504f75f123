#pragma once

#include <census/problem/job_record.hpp>

#include <memory>
#include <set>

namespace census::detail {

/// What a checkpoint file holds.
struct Contents {
  Shard shard;
  std::map<std::string, JobRecord> jobs;  ///< By name.
  std::vector<std::string> order;         ///< The names, as they were first stored.
  bool is_intact = true;
  bool is_being_written = false;
};

/// Throws UsageError for what is no checkpoint, and unless `tolerant`, for one that was altered.
Contents read_checkpoint(const std::string& path, bool tolerant = false);

/// A checkpoint file and the right to write it. Any thread may use it. Each `flush` is one
/// transaction, so a kill or a full disk leaves the state of the last.
class Checkpoint {
 public:
  /// Opens or creates it. Throws UsageError, with the file untouched, if it is not a valid
  /// checkpoint of this share or has another writer.
  Checkpoint(const std::string& path, Shard shard);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint();

  [[nodiscard]] const std::string& path() const;
  [[nodiscard]] Shard shard() const;
  /// The name of the first job stored, or an empty string.
  [[nodiscard]] std::string first_job() const;
  [[nodiscard]] bool holds(const std::string& name) const;
  [[nodiscard]] std::optional<JobRecord> find(const std::string& name) const;

  /// Takes the record's own fields and these of its units, for the next flush.
  void put(const JobRecord& record, const std::set<std::uint32_t>& units);
  /// Takes all of it, in place of any job of that name.
  void replace(const JobRecord& record);
  /// Throws ResourceError.
  void flush();
  /// The same, unless there was one just now: quick jobs must not wait for the disk each.
  void flush_soon();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace census::detail
