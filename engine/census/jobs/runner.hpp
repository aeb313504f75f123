#pragma once

#include <census/jobs/store/checkpoint.hpp>
#include <census/problem/driver.hpp>
#include <census/problem/job.hpp>

namespace census::detail {

/// Runs jobs that may be long: it gives each one's execution to the driver, together with its
/// record in the checkpoint and the cluster.
struct Runner {
  Checkpoint* checkpoint = nullptr;
  Seconds save_every{10};
  Cluster* cluster = nullptr;  ///< By default, this process alone.
  /// Told once of a search that looks as if it would take very long.
  std::function<void(const std::string&)> hint;

  /// A shard's answer has no count; see `Answer::partial`.
  Answer operator()(const Job& job, const Runtime& runtime) const;

  /// How the record with this name is saved in the checkpoint, which there must be. The snapshot
  /// starts as what the checkpoint holds of it.
  [[nodiscard]] Saving saving_of(const std::string& name, const Job& job) const;
};

/// The job with the search tree that its record was made with. Throws UsageError.
Job job_of(const JobRecord& record, const Job& job);

/// What a finished record says.
Answer answer_of(const JobRecord& record, const Job& job, Shard shard, const Runtime& runtime);

}  // namespace census::detail
