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

  /// A shard's answer has no count; see `Answer::partial`.
  Answer operator()(const Job& job, const Runtime& runtime) const;

  /// Another program may compile a model differently from one version to the next. This gives the
  /// job with the model that the checkpoint holds for it, if there is one.
  [[nodiscard]] Job resumed(const Job& job, const Runtime& runtime) const;

  // These need a checkpoint.

  /// The record with this name, which is made for the job if the checkpoint has none.
  [[nodiscard]] JobRecord record_of(const std::string& name, const Job& job,
                                    const Runtime& runtime) const;

  /// How a record is saved from here on.
  [[nodiscard]] Saving saving_of(JobRecord record) const;
};

/// The job with the search tree that its record was made with. Throws UsageError.
Job job_of(const JobRecord& record, const Job& job);

/// What a finished record says.
Answer answer_of(const JobRecord& record, const Job& job, Shard shard, const Runtime& runtime);

}  // namespace census::detail
