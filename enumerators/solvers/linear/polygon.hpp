#pragma once

#include <census/base/count.hpp>

#include <span>

namespace census::detail {

using Wide = __int128_t;

/// The points with a x + b y <= c.
struct HalfPlane {
  std::int64_t a;
  std::int64_t b;
  Wide c;
};

/// The whole points with x from `low` to `high` that lie in all the half-planes, in logarithmic
/// time. No b is zero, and the half-planes keep y within 0..2^51, as x is.
Count points_in_polygon(std::span<const HalfPlane> sides, std::int64_t low, std::int64_t high);

Integer integer_of(Wide number);
Wide wide_of(const Integer& number);

}  // namespace census::detail
