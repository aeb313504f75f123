#pragma once

#include <census/platform/machine.hpp>
#include <enumerators/solvers/common/bits.hpp>

#include <span>

namespace census::detail {

/// The pairs of a set from each list that have no member in common. All members are below `width`,
/// which is below 64, and those in the middle should be the commonest. It reorders both lists.
std::uint64_t count_disjoint(std::span<Bits> some, std::span<Bits> others, int width, Simd simd);

}  // namespace census::detail
