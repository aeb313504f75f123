// Between two corners of the polygon, one side bounds y from above and one from below. Each column
// there holds the difference of two floors, and a sum of floors falls to Euclid's algorithm.

#include <enumerators/solvers/linear/polygon.hpp>

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

namespace census::detail {
namespace {

template <class N>
N floor_of(const N& numerator, const N& positive) {
  const N quotient = numerator / positive;
  return quotient * positive > numerator ? N(quotient - 1) : quotient;
}

/// The sum of floor((a i + b) / m) for i from 0 to n - 1.
template <class N>
N floor_sum(N n, N m, N a, N b) {
  N sum = 0;
  while (n > 0) {
    const N whole_a = floor_of(a, m);
    const N whole_b = floor_of(b, m);
    sum += whole_a * (n * (n - 1) / 2) + whole_b * n;
    a -= whole_a * m;
    const N top = a * n + b - whole_b * m;
    n = top / m;
    b = top - n * m;
    std::swap(a, m);
  }
  return sum;
}

/// The line (c - a x) / b, where b is positive. It bounds y, or -y, from above.
template <class N>
struct Line {
  explicit Line(const HalfPlane& side) : a(side.a), b(std::abs(side.b)) {
    if constexpr (std::is_same_v<N, Wide>) {
      c = side.c;
    } else {
      c = integer_of(side.c);
    }
  }

  [[nodiscard]] N sum_of_floors(const N& first, const N& count) const {
    return floor_sum<N>(count, b, -a, c - a * first);
  }

  N a;
  N b;
  N c;
};

/// The tightest bound of one kind at `x`. `last` is cut back to where it is still the tightest.
template <class N>
Line<N> tightest(std::span<const HalfPlane> sides, bool is_upper, const N& x, N& last) {
  std::optional<Line<N>> best;
  for (const HalfPlane& side : sides) {
    if ((side.b > 0) != is_upper) continue;
    const Line<N> line(side);
    if (!best || (line.c - line.a * x) * best->b < (best->c - best->a * x) * line.b) best = line;
  }
  const Line<N> found = best.value();
  for (const HalfPlane& side : sides) {
    if ((side.b > 0) != is_upper) continue;
    const Line<N> line(side);
    if (const N gain = line.a * found.b - found.a * line.b; gain > 0)
      last = std::min(last, floor_of<N>(line.c * found.b - found.c * line.b, gain));
  }
  return found;
}

template <class N>
N points_in(std::span<const HalfPlane> sides, N low, const N& high) {
  N points = 0;
  while (low <= high) {
    N last = high;
    const Line<N> upper = tightest(sides, true, low, last);
    const Line<N> lower = tightest(sides, false, low, last);
    assert(last >= low);
    N first = std::exchange(low, N(last + 1));
    // The two bounds leave room where a x <= c.
    const N a = upper.a * lower.b + lower.a * upper.b;
    const N c = upper.c * lower.b + lower.c * upper.b;
    if (a > 0) last = std::min(last, floor_of(c, a));
    if (a < 0) first = std::max<N>(first, -floor_of<N>(c, -a));
    if (first > last || (a == 0 && c < 0)) continue;
    const N columns = last - first + 1;
    points += columns + upper.sum_of_floors(first, columns) + lower.sum_of_floors(first, columns);
  }
  return points;
}

}  // namespace

Count points_in_polygon(std::span<const HalfPlane> sides, std::int64_t low, std::int64_t high) {
  double largest_room = 0;
  double largest_b = 0;
  for (const auto& [a, b, c] : sides) {
    largest_room =
        std::max(largest_room, std::abs(static_cast<double>(c)) +
                                   std::abs(static_cast<double>(a)) * static_cast<double>(high));
    largest_b = std::max(largest_b, std::abs(static_cast<double>(b)));
  }
  if (largest_room * largest_b > 0x1p124) return Count(points_in<Integer>(sides, low, high));
  const Wide points = points_in<Wide>(sides, low, high);
  return points >> 64 == 0 ? Count(static_cast<std::uint64_t>(points)) : Count(integer_of(points));
}

Integer integer_of(Wide number) {
  return (Integer(static_cast<std::int64_t>(number >> 64)) << 64) +
         static_cast<std::uint64_t>(number);
}

Wide wide_of(const Integer& number) {
  const Integer high = number >> 62;
  return high.get_si() * (Wide{1} << 62) + Integer(number - (high << 62)).get_si();
}

}  // namespace census::detail
