#pragma once

#include <census/search/scheduler.hpp>

namespace census::detail {

inline constexpr std::uint32_t kUnitsWanted = 4096;

/// Cuts a tree into at most `wanted` units, numbered from 0 with no gaps, and returns their spans
/// in that order. The cut depends on the tree alone: never on threads, vectors or the clock.
std::vector<Task> plan_units(const Tree& tree, std::uint32_t wanted = kUnitsWanted);

}  // namespace census::detail
