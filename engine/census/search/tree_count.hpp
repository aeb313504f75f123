#pragma once

#include <census/problem/driver.hpp>
#include <census/problem/job.hpp>

// Counts a tree, with whatever checkpoint and cluster its job has.
namespace census::detail {

/// The tree may be the job's own, or any other that its method searches on the way.
Answer count_tree(const TreeMaker& make, const Job& job, const Runtime& runtime);

/// Counts what is left of a job's own tree, or of one shard of it. `cluster` may be null.
Answer count_own_tree(const Job& job, Saving saving, Cluster* cluster, const Runtime& runtime);

/// The job with the search tree that its record needs. Throws UsageError.
Job job_of(const JobRecord& record, const Job& job);

}  // namespace census::detail
