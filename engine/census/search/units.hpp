#pragma once

#include <census/search/scheduler.hpp>

namespace census::detail {

/// How many units suit a tree: more for a larger one, so that storing them costs little of its
/// time.
std::uint32_t units_for(const Tree& tree, const Runtime& runtime);

/// Cuts spans into at most `wanted` units, numbered from 0 with no gaps, and returns their tasks
/// in that order. The cut depends on the spans alone: never on threads, vectors or the clock.
std::vector<Task> plan_units(const Tree& tree, const std::vector<Span>& roots, std::uint32_t wanted,
                             const Runtime& runtime);

}  // namespace census::detail
