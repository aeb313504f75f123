#pragma once

#include <census/problem/method.hpp>

namespace census::detail {

/// The method `join`. One step takes at most about `part_size` orders of each half's columns, which
/// bounds its time and its memory on any board.
Method queens_by_join(std::uint64_t part_size = 1 << 22);

}  // namespace census::detail
