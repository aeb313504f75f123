#pragma once

#include <cstdint>

// The constants that the linear solver is tuned by. None changes a count, but the first two shape
// the tree of the search, which checkpoints rely on.
namespace census::detail::linear_tuning {

/// A wider range is halved, so that no node has more children than can be listed at once.
inline constexpr std::int64_t kWidestRange = 64;
/// Fewer columns of a polygon are counted sooner one by one than by sums of floors.
inline constexpr std::int64_t kWorthSumming = 6;

/// In nanoseconds, for `auto`. Most nodes count a polygon.
inline constexpr double kTimePerNode = 150;

}  // namespace census::detail::linear_tuning
