#pragma once

#include <census/tables/grid.hpp>

// A statistic leaves out its zeros. In a sequence a term is known only by its place, so there they
// must be put back.
namespace census::detail {

using CountsByKey = std::map<std::int64_t, Integer>;

/// Throws UsageError if the keys of the job's statistic are words, which have no range.
void require_numeric_keys(const Job& job);

/// The counts of a row, with one for each of its `keys`. If those are null, they run from the first
/// count to the last. Throws UsageError if a count lies outside them, or if they cannot be told.
CountsByKey with_zeros(CountsByKey counts, const Grid::Keys& keys, const Record& indices,
                       const Runtime& runtime);

}  // namespace census::detail
