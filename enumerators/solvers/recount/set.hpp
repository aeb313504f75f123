#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace census::detail::recount {

using Int = std::int64_t;
/// Every finite number stays below this, so that two can be added.
inline constexpr Int kEndless = Int{1} << 61;

/// Integers, as rising runs that do not touch.
struct Set {
  using Run = std::pair<Int, Int>;

  static Set between(Int least, Int most) { return least > most ? Set() : Set{{{least, most}}}; }
  static Set at_least(Int least) { return between(least, kEndless); }
  static Set at_most(Int most) { return between(-kEndless, most); }
  static Set exactly(Int value) { return between(value, value); }
  static Set of(std::vector<Int> values) {
    std::ranges::sort(values);
    Set set;
    for (const Int value : values) {
      if (set.empty() || set.most() < value - 1) set.runs.emplace_back(value, value);
      set.runs.back().second = value;
    }
    return set;
  }

  [[nodiscard]] bool empty() const { return runs.empty(); }
  [[nodiscard]] Int least() const { return runs.front().first; }
  [[nodiscard]] Int most() const { return runs.back().second; }
  [[nodiscard]] bool is_single() const { return !empty() && least() == most(); }
  [[nodiscard]] double size() const {
    double size = 0;
    for (const auto& [first, last] : runs) size += static_cast<double>(last - first + 1);
    return size;
  }
  [[nodiscard]] bool has(Int value) const {
    const auto run = std::ranges::lower_bound(runs, value, {}, &Run::second);
    return run != runs.end() && run->first <= value;
  }
  [[nodiscard]] std::vector<Int> values() const {
    std::vector<Int> values;
    for (const auto& [first, last] : runs) {
      for (Int value = first; value <= last; ++value) values.push_back(value);
    }
    return values;
  }

  [[nodiscard]] Set within(Int least, Int most) const {
    Set set;
    for (const auto& [first, last] : runs) {
      if (first <= most && least <= last && least <= most)
        set.runs.emplace_back(std::max(first, least), std::min(last, most));
    }
    return set;
  }
  [[nodiscard]] Set complement() const {
    Set set;
    Int next = -kEndless;
    for (const auto& [first, last] : runs) {
      if (next < first) set.runs.emplace_back(next, first - 1);
      next = last + 1;
    }
    if (next <= kEndless) set.runs.emplace_back(next, kEndless);
    return set;
  }
  /// Each member times `sign`, which is 1 or -1, plus `offset`.
  [[nodiscard]] Set moved(Int sign, Int offset) const {
    const auto move = [&](Int end) {
      return sign * end + (std::abs(end) == kEndless ? 0 : offset);
    };
    Set set;
    for (const auto& [first, last] : runs)
      set.runs.emplace_back(std::min(move(first), move(last)), std::max(move(first), move(last)));
    if (sign < 0) std::ranges::reverse(set.runs);
    return set;
  }

  std::vector<Run> runs;
};

}  // namespace census::detail::recount
