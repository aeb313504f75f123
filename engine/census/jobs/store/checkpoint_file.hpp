#pragma once

#include <census/jobs/store/checkpoint.hpp>

namespace census::detail {

/// The format of a checkpoint: its SQLite tables and their checksums.
class CheckpointFile {
 public:
  explicit CheckpointFile(const std::string& path);
  ~CheckpointFile();

  /// Comes first. Gives nothing if the file is empty.
  std::optional<Contents> read(bool tolerant);

  /// Runs `write`, which calls the functions below, as one transaction.
  void change(Shard shard, const std::function<void()>& write);
  /// Forgets any units that the job had.
  void start_job(std::size_t id, const JobRecord& record);
  void store_progress(std::size_t id, const JobRecord& record,
                      const std::set<std::uint32_t>& units);

 private:
  class Database;
  std::unique_ptr<Database> database_;
};

}  // namespace census::detail
