#pragma once

#include <census/problem/family.hpp>
#include <census/jobs/store/checkpoint.hpp>
#include <census/search/cluster.hpp>

namespace census::detail {

/// Runs jobs that may be long: it saves and resumes them, takes a shard, and reports progress.
struct Runner {
  Checkpoint* checkpoint = nullptr;
  Seconds save_every{10};
  Cluster* cluster = nullptr;  ///< By default, this process.
  /// Told once of a search that looks as if it would take very long.
  std::function<void(const std::string&)> hint;

  /// A shard's answer has no count; see `Answer::partial`.
  Answer operator()(const Job& job, const Runtime& runtime) const;
};

/// The job with the search tree that its record was made with. Throws UsageError.
Job job_of(const JobRecord& record, const Job& job);

/// The units of a job, as they were cut when `cut` was made. Throws UsageError if they would now
/// differ.
std::vector<Task> tasks_of(const UnitPlan& cut, const Tree& tree, const Runtime& runtime);

/// What a finished record says.
Answer answer_of(const JobRecord& record, const Job& job, Shard shard, const Runtime& runtime);

/// The share of the work that is done, and a line with that, the rate and the time left.
Progress progress_of(double work_done, double work_left, double work_a_second,
                     double nodes_a_second);

}  // namespace census::detail
