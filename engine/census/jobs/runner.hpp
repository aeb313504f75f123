#pragma once

#include <census/jobs/store/checkpoint.hpp>
#include <census/problem/driver.hpp>
#include <census/problem/job.hpp>

namespace census::detail {

/// Runs jobs that may be long, and offers the checkpoint and the cluster to every search that their
/// methods start.
struct Runner {
  Checkpoint* checkpoint = nullptr;
  Seconds save_every{10};
  Cluster* cluster = nullptr;  ///< By default, this process alone.

  /// The job as the checkpoint holds it, if it does: with the method that `auto` chose then, and
  /// with the model that was compiled then, which another version of a compiler may not repeat.
  [[nodiscard]] std::optional<Job> resumed(const Job& job, const Runtime& runtime) const;
  /// That, or else the job with its method chosen now.
  [[nodiscard]] Job settled(Job job, const Runtime& runtime) const;

  /// Runs a job that is settled. A shard's answer has no count; see `Answer::partial`.
  Answer operator()(const Job& job, const Runtime& runtime) const;

  /// The record with this name, which is made for the job if the checkpoint has none. There
  /// must be a checkpoint.
  [[nodiscard]] JobRecord record_of(const std::string& name, const Job& job,
                                    const Runtime& runtime) const;

  /// How a record is saved from here on.
  [[nodiscard]] Saving saving_of(JobRecord record) const;
};

/// What a finished record says.
Answer answer_of(const JobRecord& record, const Job& job, Shard shard, const Runtime& runtime);

}  // namespace census::detail
