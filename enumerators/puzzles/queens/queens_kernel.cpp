// What makes this fast: each lane is another board, and every step places one queen on all of them.
// Boards that have run out are squeezed from the vectors, so no branch depends on a board.

#include <enumerators/puzzles/queens/queens_kernel.hpp>

#include <algorithm>
#include <array>
#include <bit>

#include <census/platform/vector_targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "enumerators/puzzles/queens/queens_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace census::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kBlock = 128;
constexpr std::size_t kSlack = HWY_MAX_BYTES / 4;  // Whole vectors run past the end of a list.

/// Boards with the same number of rows left, and on each the squares of the next row not yet tried.
struct Boards {
  enum Field { free, rising, falling, untried };

  alignas(64) std::uint32_t fields[4][2 * kBlock + kSlack];
  std::size_t size;
};

[[maybe_unused]] alignas(32) constexpr auto kKeptLanes = [] {
  std::array<std::array<std::int32_t, 8>, 256> lanes{};
  for (unsigned mask = 0; mask < 256; ++mask) {
    for (unsigned rest = mask, kept = 0; rest != 0; rest &= rest - 1)
      lanes[mask][kept++] = std::countr_zero(rest);
  }
  return lanes;
}();

template <class Mask, class Vector>
HWY_INLINE void append(Boards& boards, std::size_t& size, Mask keep, Vector free, Vector rising,
                       Vector falling, Vector untried) {
  const hn::ScalableTag<std::uint32_t> tag;
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0's own Compress builds its table afresh at each call.
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, keep, bits.data());
  const auto order = hn::SetTableIndices(tag, kKeptLanes[bits[0]].data());
  const auto squeeze = [&](Vector values) HWY_ATTR { return hn::TableLookupLanes(values, order); };
#else
  const auto squeeze = [&](Vector values) HWY_ATTR { return hn::Compress(values, keep); };
#endif
  hn::StoreU(squeeze(free), tag, boards.fields[Boards::free] + size);
  hn::StoreU(squeeze(rising), tag, boards.fields[Boards::rising] + size);
  hn::StoreU(squeeze(falling), tag, boards.fields[Boards::falling] + size);
  hn::StoreU(squeeze(untried), tag, boards.fields[Boards::untried] + size);
  size += hn::CountTrue(tag, keep);
}

/// Places one more queen on each of the last boards. With no `next`, returns how many can then
/// finish.
HWY_INLINE std::uint64_t step(Boards& boards, Boards* next) {
  const hn::ScalableTag<std::uint32_t> tag;
  const auto zero = hn::Zero(tag);
  const std::size_t end = boards.size;
  std::size_t kept = end - std::min(end, kBlock);
  std::size_t made = next != nullptr ? next->size : 0;
  hn::StoreU(zero, tag, boards.fields[Boards::untried] + end);
  for (std::size_t i = kept; i < end; i += hn::Lanes(tag)) {
    const auto free = hn::LoadU(tag, boards.fields[Boards::free] + i);
    const auto rising = hn::LoadU(tag, boards.fields[Boards::rising] + i);
    const auto falling = hn::LoadU(tag, boards.fields[Boards::falling] + i);
    const auto untried = hn::LoadU(tag, boards.fields[Boards::untried] + i);
    const auto queen = hn::And(untried, hn::Sub(zero, untried));
    append(boards, kept, hn::Ne(untried, queen), free, rising, falling, hn::Xor(untried, queen));

    const auto free_below = hn::Xor(free, queen);
    const auto rising_below = hn::ShiftLeft<1>(hn::Or(rising, queen));
    const auto falling_below = hn::ShiftRight<1>(hn::Or(falling, queen));
    const auto safe = hn::AndNot(hn::Or(rising_below, falling_below), free_below);
    const auto goes_on = hn::Not(hn::Or(hn::Eq(safe, zero), hn::Eq(queen, zero)));
    if (next != nullptr) {
      append(*next, made, goes_on, free_below, rising_below, falling_below, safe);
    } else {
      made += hn::CountTrue(tag, goes_on);
    }
  }
  boards.size = kept;
  if (next == nullptr) return made;
  next->size = made;
  return 0;
}

/// Not inlined, since the compiler would look up the thread's address again within the loops.
HWY_NOINLINE Boards* thread_levels() {
  thread_local Boards levels[kMostKernelRows];
  return levels;
}

std::uint64_t count(QueensRow row) {
  Boards* const levels = thread_levels();
  const int last = std::popcount(row.free) - 2;
  int field = 0;
  for (const std::uint32_t value : {row.free, row.rising, row.falling, row.safe()})
    levels[0].fields[field++][0] = value;
  levels[0].size = 1;

  // The deepest level with a full block goes first, and else the shallowest with any board.
  std::uint64_t total = 0;
  for (int top = 0, level = 0; top <= last;) {
    if (level == last) {
      total += step(levels[level], nullptr);
    } else if (step(levels[level], &levels[level + 1]); levels[level + 1].size >= kBlock) {
      ++level;
      continue;
    }
    while (level > top && levels[level].size < kBlock) --level;
    while (top <= last && levels[top].size == 0 && level == top) level = ++top;
  }
  return total;
}

}  // namespace
}  // namespace census::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::uint64_t census::detail::count_queens(QueensRow row, Simd simd) {
  return CENSUS_KERNEL(count, simd)(row);
}
#endif
