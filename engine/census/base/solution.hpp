#pragma once

#include <census/base/value.hpp>

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace census {

/// One element of a solution: a square, or an index and the value there.
struct Pair {
  std::int64_t first = 0;
  std::int64_t second = 0;

  auto operator<=>(const Pair&) const = default;
};

/// A solution's pairs, in rising order.
using Solution = std::vector<Pair>;

/// How a solution is shown as an array.
enum class Shape {
  sequence,  ///< The pair (i, v) is the number v at index i.
  pairs,     ///< The pair (a, b) is the element [a, b].
  set,       ///< The pair (k, 0) is the number k.
};

Value to_value(const Solution& solution, Shape shape);

/// The numbers of a solution whose shape is a sequence.
std::vector<std::int64_t> numbers_of(const Solution& solution);

// The digest of a set of solutions is the sum of their digests, modulo 2^64.

namespace detail {

inline constexpr std::uint64_t kMixOffset = 0x9E3779B97F4A7C15;
inline constexpr std::uint64_t kMixFirst = 0xBF58476D1CE4E5B9;
inline constexpr std::uint64_t kMixSecond = 0x94D049BB133111EB;

[[noreturn]] void refuse_to_digest(Pair pair);
/// Throws UsageError if two values in this range could have the same key.
void require_digestible(std::int64_t least, std::int64_t greatest);

}  // namespace detail

/// SplitMix64.
constexpr std::uint64_t mix(std::uint64_t x) {
  x += detail::kMixOffset;
  x = (x ^ x >> 30) * detail::kMixFirst;
  x = (x ^ x >> 27) * detail::kMixSecond;
  return x ^ x >> 31;
}

/// A negative second part, down to -2^31, counts as that plus 2^32.
inline std::uint64_t key(Pair pair) {
  if ((pair.first | pair.second) >> 32 != 0 && (pair.first >> 32 != 0 || pair.second >> 31 != -1))
    detail::refuse_to_digest(pair);
  return mix(static_cast<std::uint64_t>(pair.first) << 32 |
             static_cast<std::uint32_t>(pair.second));
}

inline std::uint64_t digest(std::span<const Pair> solution) {
  std::uint64_t sum = 0;
  for (const Pair& pair : solution) sum += key(pair);
  return mix(sum);
}

namespace detail {

/// A checksum that never changes, so that it can be stored.
std::uint64_t hash_of(std::string_view bytes);

}  // namespace detail

/// Sixteen lower-case hex digits.
std::string digest_text(std::uint64_t digest);

}  // namespace census
