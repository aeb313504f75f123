#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

// Constraint satisfaction problems: what the family `model` counts.
namespace census::detail::csp {

using Int = std::int64_t;
using Wide = __int128_t;

/// No value and no sum of a presolved model is larger, so the methods never overflow an Int.
inline constexpr Int kLargest = Int{1} << 61;
/// The bound of a set that has none.
inline constexpr Wide kInfinity = Wide{1} << 126;

constexpr Wide magnitude(Wide n) { return n < 0 ? -n : n; }
constexpr bool is_infinite(Wide n) { return magnitude(n) >= kInfinity; }

/// The divisor must be positive.
template <class Number>
constexpr Number floor_div(Number n, Number divisor) {
  return divisor == 1 ? n : n / divisor - (n % divisor < 0 ? 1 : 0);
}
template <class Number>
constexpr Number ceil_div(Number n, Number divisor) {
  return -floor_div(-n, divisor);
}

/// The integers from `least` to `most`.
struct Bounds {
  Wide least = -kInfinity;
  Wide most = kInfinity;

  [[nodiscard]] bool contains(Wide n) const { return least <= n && n <= most; }
  [[nodiscard]] Wide reach() const { return std::max(magnitude(least), magnitude(most)); }
  bool operator==(const Bounds&) const = default;
};

/// A set of integers, as rising runs with gaps between them. It is empty by default.
class Domain {
 public:
  Domain() = default;
  Domain(Wide least, Wide most) {
    if (least <= most) runs_ = {{least, most}};
  }
  explicit Domain(Bounds bounds) : Domain(bounds.least, bounds.most) {}
  /// The runs may overlap, and come in any order.
  static Domain union_of(std::vector<Bounds> runs);
  static Domain of(std::span<const Int> values);

  [[nodiscard]] std::span<const Bounds> runs() const { return runs_; }
  [[nodiscard]] bool empty() const { return runs_.empty(); }
  [[nodiscard]] bool has_holes() const { return runs_.size() > 1; }
  [[nodiscard]] bool is_fixed() const {
    return runs_.size() == 1 && runs_[0].least == runs_[0].most;
  }
  /// It is at most 2^63.
  [[nodiscard]] std::uint64_t size() const;

  /// These need a set that is not empty, and all but the first a bounded one.
  [[nodiscard]] Bounds bounds() const { return {runs_.front().least, runs_.back().most}; }
  [[nodiscard]] Int least() const { return static_cast<Int>(runs_.front().least); }
  [[nodiscard]] Int most() const { return static_cast<Int>(runs_.back().most); }
  [[nodiscard]] std::vector<Int> values() const;

  [[nodiscard]] bool contains(Wide n) const {
    const Bounds* run = run_from(n);
    return run != nullptr && run->least <= n;
  }
  /// The bounds of its members within `range`. They are crossed if there are none.
  [[nodiscard]] Bounds within(Bounds range) const;
  [[nodiscard]] bool includes(Bounds range) const {
    const Bounds* run = run_from(range.least);
    return run != nullptr && run->least <= range.least && range.most <= run->most;
  }

  /// Each says whether the set has changed.
  bool restrict(Bounds range);
  bool restrict(const Domain& other);

  [[nodiscard]] Domain complement() const;
  void shift(Wide offset);
  /// The numbers whose products with `factor`, which is not zero, are members.
  [[nodiscard]] Domain divided(Wide factor) const;

  bool operator==(const Domain&) const = default;

 private:
  /// The first run that does not end before n, or null.
  [[nodiscard]] const Bounds* run_from(Wide n) const {
    const auto run = std::partition_point(runs_.begin(), runs_.end(),
                                          [n](const Bounds& each) { return each.most < n; });
    return run != runs_.end() ? &*run : nullptr;
  }

  std::vector<Bounds> runs_;
};

}  // namespace census::detail::csp
