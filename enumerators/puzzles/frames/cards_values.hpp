#pragma once

#include <census/problem/parameter.hpp>

#include <algorithm>
#include <vector>

namespace census::detail {

/// The values of a frame's cards: those of `--values`, or else 1..N.
struct CardValues {
  static constexpr int kMostCards = 64;
  static constexpr int kLargest = 1'000'000;

  /// Throws UsageError unless there is one value for each cell.
  explicit CardValues(const Params& params);

  [[nodiscard]] bool has_repeats() const {
    return std::adjacent_find(rising.begin(), rising.end()) != rising.end();
  }
  [[nodiscard]] bool is_one_to_n() const {
    return rising.front() == 1 && rising.back() == std::ssize(rising) && !has_repeats();
  }

  std::vector<int> rising;
};

}  // namespace census::detail
