// What makes this fast: a block of one list is turned on its side, so that each set is one bit of a
// vector. The sets that avoid each combination of five members are then tabulated (the method of
// Four Russians), and a set of the other list meets the whole block in a few loads.

#include <enumerators/puzzles/queens/queens_join_kernel.hpp>

#include <algorithm>
#include <utility>

#include <census/platform/vector_targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "enumerators/puzzles/queens/queens_join_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace census::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A row has a bit for each set of a block, and fills two vectors.
using Tag = hn::CappedTag<Bits, 8>;
constexpr std::size_t kRoomForRow = 2 * hn::MaxLanes(Tag());
using Row = Bits[kRoomForRow];

constexpr int kGroupBits = 5;
constexpr int kMostGroups = (63 + kGroupBits - 1) / kGroupBits;
constexpr int kPresent = 63;  // A member of every set in a block, and of none of its padding.

/// For each group of members and each subset of it, the sets of a block that avoid the subset.
using Avoiders = Row[kMostGroups][1 << kGroupBits];

HWY_INLINE std::size_t row_words() { return 2 * hn::Lanes(Tag()); }
HWY_INLINE std::size_t block_size() { return 64 * row_words(); }

/// Transposes a 64 x 64 matrix of bits in each lane, by swapping ever smaller squares.
HWY_INLINE void transpose(Row* rows) {
  const Tag tag;
  Bits mask = below(32);
  for (int step = 32; step > 0; step /= 2, mask ^= mask << step) {
    for (int row = 0; row < 64; row = (row + step + 1) & ~step) {
      for (std::size_t i = 0; i < row_words(); i += hn::Lanes(tag)) {
        const auto low = hn::Load(tag, rows[row] + i);
        const auto high = hn::Load(tag, rows[row + step] + i);
        const auto swap = hn::And(hn::Xor(hn::ShiftRightSame(low, step), high), hn::Set(tag, mask));
        hn::Store(hn::Xor(low, hn::ShiftLeftSame(swap, step)), tag, rows[row] + i);
        hn::Store(hn::Xor(high, swap), tag, rows[row + step] + i);
      }
    }
  }
}

HWY_INLINE void tabulate(std::span<const Bits> block, int groups, Avoiders& avoiders) {
  const Tag tag;
  alignas(64) Row holders[kMostGroups * kGroupBits]{};
  for (std::size_t i = 0; i < block.size(); ++i)
    holders[i / row_words()][i % row_words()] = block[i] | only(kPresent);
  transpose(holders);
  for (int group = 0; group < groups; ++group) {
    Row* const table = avoiders[group];
    std::copy_n(holders[kPresent], row_words(), table[0]);
    for (int bit = 0; bit < kGroupBits; ++bit) {
      for (std::size_t i = 0; i < row_words(); i += hn::Lanes(tag)) {
        const auto holds = hn::Load(tag, holders[group * kGroupBits + bit] + i);
        for (int subset = 0; subset < 1 << bit; ++subset) {
          hn::Store(hn::AndNot(holds, hn::Load(tag, table[subset] + i)), tag,
                    table[subset | 1 << bit] + i);
        }
      }
    }
  }
}

/// The number of groups is fixed, so that the loop over them is unrolled.
template <int Groups>
std::uint64_t count_in_block(std::span<const Bits> some, std::span<const Bits> block) {
  constexpr std::size_t kBatch = 64;
  const Tag tag;
  alignas(64) Avoiders avoiders;
  tabulate(block, Groups, avoiders);

  std::uint64_t count = 0;
  for (std::size_t first = 0; first < some.size(); first += kBatch) {
    // Most rows come out empty. The others are kept, with no branch, to be counted afterwards.
    alignas(64) Bits kept[kBatch * kRoomForRow];
    Bits* end = kept;
    for (const Bits set : some.subspan(first, std::min(kBatch, some.size() - first))) {
      auto low = hn::Set(tag, ~Bits{0});
      auto high = low;
      for (int group = 0; group < Groups; ++group) {
        const Bits* const row = avoiders[group][set >> group * kGroupBits & below(kGroupBits)];
        low = hn::And(low, hn::Load(tag, row));
        high = hn::And(high, hn::Load(tag, row + hn::Lanes(tag)));
      }
      hn::Store(low, tag, end);
      hn::Store(high, tag, end + hn::Lanes(tag));
      end += row_words() * !hn::AllTrue(tag, hn::Eq(hn::Or(low, high), hn::Zero(tag)));
    }
    for (const Bits* row = kept; row < end; row += row_words()) {
      for (std::size_t i = 0; i < row_words(); ++i) count += size_of(row[i]);
    }
  }
  return count;
}

template <int Groups = 6>
std::uint64_t count_in_block(std::span<const Bits> some, std::span<const Bits> block, int width) {
  if constexpr (Groups < kMostGroups) {
    if (width > Groups * kGroupBits) return count_in_block<Groups + 1>(some, block, width);
  }
  return count_in_block<Groups>(some, block);
}

/// Moves the sets that have a member, or those that lack it, to the front, and counts them.
HWY_INLINE std::size_t bring_forward(std::span<Bits> sets, int member, bool has) {
  std::size_t front = 0;
  for (Bits& place : sets) {
    const Bits set = std::exchange(place, sets[front]);
    sets[front] = set;
    front += ((set >> member & 1) != 0) == has ? 1 : 0;
  }
  return front;
}

/// Whole blocks of the others that have some member need only meet the sets that lack it. Members
/// take turns at that from the middle outwards, for as long as they fill a block.
std::uint64_t count_pairs(std::span<Bits> some, std::span<Bits> others, int width, int turn) {
  std::uint64_t count = 0;
  for (; turn < width && others.size() > 2 * block_size(); ++turn) {
    const int member = width / 2 + (turn % 2 == 0 ? turn / 2 : -1 - turn / 2);
    const std::size_t having = bring_forward(others, member, true) / block_size() * block_size();
    if (having == 0) continue;
    count += count_pairs(some.first(bring_forward(some, member, false)), others.first(having),
                         width, turn + 1);
    others = others.subspan(having);
  }
  for (std::size_t first = 0; first < others.size(); first += block_size()) {
    const std::size_t size = std::min(block_size(), others.size() - first);
    count += count_in_block(some, others.subspan(first, size), width);
  }
  return count;
}

}  // namespace
}  // namespace census::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::uint64_t census::detail::count_disjoint(std::span<Bits> some, std::span<Bits> others,
                                             int width, Simd simd) {
  return CENSUS_KERNEL(count_pairs, simd)(some, others, width, 0);
}
#endif
