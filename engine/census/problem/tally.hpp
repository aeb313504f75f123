#pragma once

#include <census/base/count.hpp>
#include <census/problem/answer.hpp>

#include <cstdint>
#include <map>

namespace census::detail {

/// What a part of a tree holds. Tallies of disjoint parts add up, in any order.
struct Tally {
  Count count;
  std::uint64_t digest = 0;
  std::map<std::int64_t, Count> by;
  std::uint64_t nodes = 0;
  std::uint64_t work = 0;  ///< The nodes, and a share for the solutions mixed in bulk.

  std::uint64_t surplus = 0;  ///< See LeastMemberFilter.

  Tally& operator+=(const Tally& other) {
    count += other.count;
    digest += other.digest;
    for (const auto& [statistic, part] : other.by) by[statistic] += part;
    nodes += other.nodes;
    work += other.work;
    surplus += other.surplus;
    return *this;
  }
};

}  // namespace census::detail
