#pragma once

#include <census/jobs/store/checkpoint.hpp>

namespace census::detail {

class Connection;

/// The format of a checkpoint: its SQLite tables and their checksums.
class CheckpointFile {
 public:
  struct Summary {
    Shard shard;
    std::size_t jobs = 0;
    std::string first_job;
  };

  CheckpointFile(const std::string& path, bool writes, bool has_locks, const Runtime& runtime);
  ~CheckpointFile();

  /// All of the file, or nothing if it is empty.
  std::optional<Contents> read(bool tolerant);

  /// Checks all of the file but holds none of it. It comes before the functions below, and gives
  /// nothing if the file is empty.
  std::optional<Summary> open();

  std::optional<std::size_t> id_of(const std::string& name);

  /// The names and definitions of the jobs whose names are this text and then a hash.
  std::vector<JobRecord> definitions(const std::string& start);

  /// Fills in all but the record's name and definition.
  void load(std::size_t id, JobRecord& record);

  /// Runs `write`, which calls the functions below, as one transaction. It returns false, with
  /// nothing written, if another program keeps the file locked.
  bool change(Shard shard, const std::function<void()>& write);

  /// Forgets any units that the job had.
  void start_job(std::size_t id, const JobRecord& record);
  void store_progress(std::size_t id, const JobRecord& record);
  /// Stores only the time and the answer.
  void store_outcome(std::size_t id, const JobRecord& outcome);

 private:
  using Row = std::vector<std::string_view>;
  using RowUser = std::function<void(const Row&, bool is_intact)>;

  bool is_empty();
  bool for_rows(const std::string& table, const RowUser& use, std::uint64_t* sum);
  bool check_all(Shard& shard, const RowUser& job, const RowUser& progress, const RowUser& unit);
  void forget(const std::string& table, const std::string& where, const Row& key);
  std::uint64_t insert(const std::string& table, const Row& row);

  Runtime runtime_;
  std::unique_ptr<Connection> connection_;
  std::uint64_t sum_ = 0;
  bool has_schema_ = false;
};

}  // namespace census::detail
