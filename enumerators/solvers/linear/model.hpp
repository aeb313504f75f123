#pragma once

#include <census/problem/job.hpp>
#include <enumerators/solvers/linear/system.hpp>

namespace census::detail {

/// The system as it was written, and the least value of each variable.
struct LinearModel : CompiledModel {
  explicit LinearModel(const Params& params);

  /// A family's `resolve`. Without `--min`, a user's equations must bound each variable below.
  static void resolve(Params& params, const Record& given);

  LinearSystem system;
  std::vector<std::int64_t> least;
};

/// A job's system in terms of each variable's excess over its least value. It has `--max` as
/// further rows, and some equations that follow from the others.
struct BoundedSystem {
  /// Throws UsageError if a variable is unbounded.
  BoundedSystem(const Params& params, const Runtime& runtime);

  std::vector<LinearSystem::Row> rows;
  std::vector<std::int64_t> least;
  std::vector<std::int64_t> most;  ///< Of the excess. It is empty if there is no solution.
};

Method linear_search();
Method linear_dp();
Method linear_recount();

}  // namespace census::detail
