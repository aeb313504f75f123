#pragma once

#include <census/base/integer.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace census::detail {

/// People who leave one by one. A bit stands for each, under a 16-way tree of running counts, so
/// that ten million fit the second-level cache and a removal is a few vector compares.
class Ring {
 public:
  static constexpr std::int64_t kMostPeople = INT32_MAX;
  static double bytes_for(double people) { return people / 5; }

  Ring(std::int64_t people, const Integer& step);

  /// Gives the positions, from 0, of the next to leave. They descend the tree together, a level at
  /// a time, so that their cache misses overlap.
  void remove(std::span<std::uint64_t> positions);

 private:
  static constexpr int kWays = 16;
  /// Those present under the children before each child.
  struct alignas(64) Counts : std::array<std::int32_t, kWays> {};

  /// Counts out the one with `rank` present before him, and returns the child that he is under.
  static int take(Counts& counts, std::int32_t rank);

  std::vector<std::uint64_t> present_;
  std::vector<std::vector<Counts>> levels_;  // The root's first.
  std::vector<std::int32_t> ranks_;
  Integer step_;  // Less one.
  std::int64_t left_;
  std::int64_t rank_ = 0;
};

}  // namespace census::detail
