#pragma once

#include <census/problem/job.hpp>

// The second way to the least two steps. It shares nothing with halves.hpp, so that each checks
// the other.

namespace census::detail {

/// For each step from `first_step` on, the `pairs` of twice as many who stay longest, as a bit for
/// each place from 0. There may be up to 32 pairs.
void last_halves(int pairs, std::uint64_t first_step, std::span<std::uint64_t> stayers);

Answer two_steps_by_sorting(const Job& job, const Runtime& runtime);

}  // namespace census::detail
