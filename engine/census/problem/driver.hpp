#pragma once

#include <census/problem/execution.hpp>

#include <thread>

namespace census::detail {

/// Where and how often an execution is saved.
struct Saving {
  Snapshot snapshot;
  Seconds every{10};
  Shard shard;
  std::string checkpoint_path;  ///< For the message of a stop, if it is not empty.
  /// Optional: stores the record. Unless `at_once`, that may wait for the next time.
  std::function<void(Snapshot&, bool at_once)> store;
};

struct DriverOptions {
  Saving* saving = nullptr;
  Cluster* cluster = nullptr;
  std::function<void(const Progress&)> on_progress;  ///< Optional, beside the runtime's own.
};

/// Runs an execution to its end, with progress reports and snapshots on the way. If the run is
/// cancelled or its time is up, it saves the execution and throws Stopped.
Answer drive(Execution& execution, const Runtime& runtime, const DriverOptions& options = {});

/// The files in which the layered searches within one checkpointed job save themselves. Such a job
/// is a function that may run several searches, so each gets a file by its turn.
class LayerFiles {
 public:
  /// The calling thread is the one that runs the job.
  LayerFiles(std::string path, const Saving& job);

  /// For the next search of this kind. There is none for a search within a parallel loop, whose
  /// turn could differ from run to run.
  static std::optional<Saving> next(const Runtime& runtime, const std::string& kind);
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

 private:
  std::string path_;
  Saving saving_;
  std::thread::id thread_ = std::this_thread::get_id();
  int loop_depth_;
  std::map<std::string, int> turns_;
  std::vector<std::string> paths_;
};

}  // namespace census::detail
