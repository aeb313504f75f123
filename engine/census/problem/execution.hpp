#pragma once

#include <census/problem/answer.hpp>
#include <census/problem/job_record.hpp>
#include <census/runtime/runtime.hpp>

#include <set>

namespace census::detail {

class Cluster;

/// The saved state of an execution.
struct Snapshot {
  JobRecord record;                       ///< What a checkpoint holds.
  std::set<std::uint32_t> changed_units;  ///< Those of the record that have not been stored yet.
  std::string layer_file;                 ///< Where a state too large for a record goes.
};

/// A method in progress: a tree search, a sequence of layers, or the rows of a table. The driver
/// calls `split`, `distribute` and `restore` first, each at most once and in that order.
class Execution {
 public:
  virtual ~Execution() = default;

  /// Takes only one part of the job. It returns false if the method cannot be split.
  virtual bool split(Shard) { return false; }
  /// Lets the processes of a cluster share the work, if the method can use them.
  virtual void distribute(Cluster&) {}
  /// Goes on from a snapshot, which is empty for a new job.
  virtual void restore(const Snapshot&) {}

  /// Works until about `until`, and says whether the job is complete. When the run is cancelled it
  /// returns early or throws Stopped.
  virtual bool advance(Clock::time_point until) = 0;
  virtual std::optional<Progress> progress() { return {}; }
  /// Brings the snapshot up to date, and says whether a later run will gain by it.
  virtual bool snapshot(Snapshot&) { return false; }

  /// Only once the job is complete.
  virtual Answer result() { return {}; }
  /// What has been counted so far, if that means anything.
  [[nodiscard]] virtual std::optional<Integer> subtotal() const { return {}; }
};

}  // namespace census::detail
