// What makes these fast: the sums of the short lists are laid out once, in cache, so the inner loop
// is a load, an add and the mix, on full vectors, with no branch but its own.

#include <census/search/digest_accumulator.hpp>

#include <census/base/solution.hpp>

#include <algorithm>
#include <memory>
#include <numeric>

#include <census/platform/vector_targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "census/search/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef CENSUS_KERNELS_SHARED
#define CENSUS_KERNELS_SHARED
namespace census::detail {
namespace {

using Word = std::uint64_t;
using Keys = DigestAccumulator::Keys;

constexpr std::size_t kMostSums = 1 << 15;  // Two such lists stay in the second-level cache.
constexpr std::size_t kSlack = 64;          // Whole vectors run past both ends of a list.

struct Mixed {
  Word digest = 0;
  Word count = 0;
};

bool is_shorter(Keys a, Keys b) { return a.size() < b.size(); }

/// A thread's two lists of sums: each is extended into the other.
struct Workspace {
  Word* sums(int which) { return room[which] + kSlack; }

  alignas(64) Word room[2][kSlack + kMostSums + kSlack]{};
  std::vector<std::size_t> ends;
};

[[gnu::noinline]] Workspace& workspace() {
  thread_local const auto mine = std::make_unique<Workspace>();
  return *mine;
}

}  // namespace
}  // namespace census::detail
#endif

HWY_BEFORE_NAMESPACE();
namespace census::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<Word>;
using Vector = hn::Vec<Tag>;

/// One turn of a software pipeline for `mix`, less its first addition. It takes in `x`, and moves
/// the two vectors before it on by a multiplication each, so that no step waits for the one before.
/// Zero stays zero throughout, which is how the pipeline starts empty and how lanes are left out.
HWY_INLINE void turn(Vector x, Vector& once, Vector& twice, Vector& total) {
  total = hn::Add(total, hn::Xor(twice, hn::ShiftRight<31>(twice)));
  twice = hn::Mul(hn::Xor(once, hn::ShiftRight<27>(once)), hn::Set(Tag(), kMixSecond));
  once = hn::Mul(hn::Xor(x, hn::ShiftRight<30>(x)), hn::Set(Tag(), kMixFirst));
}

/// The total of the mixes of `base + sums[i]`, over all the calls `add(offset, sums)` that `runs`
/// makes, where each lane of `offset` is `base + kMixOffset`. The last vector of a run ends where
/// the sums do, so a run that is shorter than a vector must be in the workspace.
template <class Runs>
HWY_INLINE Word mix_runs(Runs runs) {
  const Tag tag;
  const std::size_t lanes = hn::Lanes(tag);
  const Vector zero = hn::Zero(tag);
  // Three pipelines take turns. Arm's vectors cannot be members of an array or a struct.
  Vector once_a = zero;
  Vector once_b = zero;
  Vector once_c = zero;
  Vector twice_a = zero;
  Vector twice_b = zero;
  Vector twice_c = zero;
  Vector total = zero;
  runs([&](Vector offset, Keys sums) HWY_ATTR {
    const auto sums_at = [&](const Word* from)
                             HWY_ATTR { return hn::Add(offset, hn::LoadU(tag, from)); };
    const Word* next = sums.data();
    std::size_t left = sums.size();
    for (; left >= 3 * lanes; left -= 3 * lanes, next += 3 * lanes) {
      turn(sums_at(next), once_a, twice_a, total);
      turn(sums_at(next + lanes), once_b, twice_b, total);
      turn(sums_at(next + 2 * lanes), once_c, twice_c, total);
    }
    if (left == 0) return;
    if (left >= lanes) turn(sums_at(next), once_a, twice_a, total);
    if (left >= 2 * lanes) turn(sums_at(next + lanes), once_b, twice_b, total);
    if (left % lanes == 0) return;
    const auto is_done = hn::FirstN(tag, lanes - left % lanes);
    turn(hn::IfThenZeroElse(is_done, sums_at(next + left - lanes)), once_c, twice_c, total);
  });
  for (int i = 0; i < 2; ++i) {
    turn(zero, once_a, twice_a, total);
    turn(zero, once_b, twice_b, total);
    turn(zero, once_c, twice_c, total);
  }
  return hn::GetLane(hn::SumOfLanes(tag, total));
}

HWY_INLINE Word* append_shifted(Word* out, Word shift, const Word* sums, std::size_t size) {
  const Tag tag;
  for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
    hn::StoreU(hn::Add(hn::Set(tag, shift), hn::Load(tag, sums + i)), tag, out + i);
  }
  return out + size;
}

/// The last two lists are loops, and any before them a recursion.
Word mix_product(Word base, std::span<const Keys> outer, Keys sums) {
  if (outer.size() > 2) {
    Word digest = 0;
    for (const Word key : outer[0]) digest += mix_product(base + key, outer.subspan(1), sums);
    return digest;
  }
  static constexpr Word kNoChoice[] = {0};
  const Keys firsts = outer.size() > 1 ? outer.front() : kNoChoice;
  const Keys seconds = outer.empty() ? kNoChoice : outer.back();
  return mix_runs([&](auto add) HWY_ATTR {
    for (const Word first : firsts) {
      // A key is spread over a vector as it is loaded, which is cheaper than from a register.
      const Vector start = hn::Set(Tag(), base + first + kMixOffset);
      for (const Word second : seconds) add(hn::Add(start, hn::Set(Tag(), second)), sums);
    }
  });
}

/// Whether a loop over so many sums loses much time to its start and to a part of a vector.
HWY_INLINE bool is_short(std::size_t size) {
  return size < (size % hn::Lanes(Tag()) == 0 ? 64 : 128);
}

/// While the sums are few, they take in the shortest of the outer lists, as long as they fit.
Word product(Word base, Keys sums, std::span<Keys> outer) {
  if (sums.size() < hn::Lanes(Tag()) || (is_short(sums.size()) && outer.size() > 1)) {
    Workspace& space = workspace();
    Word* begin = space.sums(0);
    Word* spare = space.sums(1);
    sums = {begin, std::copy(sums.begin(), sums.end(), begin)};
    for (; is_short(sums.size()) && outer.size() > 1; outer = outer.subspan(1)) {
      std::iter_swap(outer.begin(), std::min_element(outer.begin(), outer.end(), is_shorter));
      if (sums.size() * outer[0].size() > kMostSums) break;
      Word* end = spare;
      for (const Word key : outer[0]) end = append_shifted(end, key, begin, sums.size());
      sums = {spare, end};
      std::swap(begin, spare);
    }
  }
  return mix_product(base, outer, sums);
}

/// The first `ends[c]` sums are those whose last column is at most c.
Mixed mix_staircase(Word base, const Word* table, std::size_t rows, std::size_t stride,
                    std::size_t columns, const Word* sums, const std::size_t* ends) {
  Mixed mixed;
  const Word* last_row = table + (rows - 1) * stride;
  if (rows > 1) {
    for (std::size_t c = 0; c < columns; ++c) {
      const Mixed part =
          mix_staircase(base + last_row[c], table, rows - 1, stride, c + 1, sums, ends);
      mixed.digest += part.digest;
      mixed.count += part.count;
    }
    return mixed;
  }
  mixed.digest = mix_runs([&](auto add) HWY_ATTR {
    for (std::size_t c = 0; c < columns; ++c) {
      add(hn::Set(Tag(), base + last_row[c] + kMixOffset), {sums, ends[c]});
      mixed.count += ends[c];
    }
  });
  return mixed;
}

Mixed staircase(Word base, Keys table, std::size_t columns) {
  Workspace& space = workspace();
  if (space.ends.size() < columns) space.ends.resize(columns);
  std::size_t* ends = space.ends.data();
  Word* sums = space.sums(0);
  Word* spare = space.sums(1);
  sums[0] = 0;
  std::fill_n(ends, columns, 1);
  const Word* row = table.data();
  std::size_t rows = table.size() / columns;
  for (std::size_t next_size = columns; rows > 1 && next_size <= kMostSums;
       --rows, row += columns) {
    Word* end = spare;
    next_size = 0;
    for (std::size_t c = 0; c < columns; ++c) {
      end = append_shifted(end, row[c], sums, ends[c]);
      next_size += ends[c] = end - spare;
    }
    std::swap(sums, spare);
  }
  return mix_staircase(base, row, rows, columns, columns, sums, ends);
}

}  // namespace
}  // namespace census::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace census {
namespace detail {
namespace {

auto product_kernel(Simd simd) { return CENSUS_KERNEL(product, simd); }
auto staircase_kernel(Simd simd) { return CENSUS_KERNEL(staircase, simd); }

}  // namespace
}  // namespace detail

void DigestAccumulator::product(std::uint64_t base, std::span<Keys> lists) {
  if (lists.empty()) return staircase(base, {}, 1);
  std::uint64_t count = 1;
  for (const Keys& list : lists) count *= list.size();
  mixed_ += count;
  std::iter_swap(lists.begin(), std::max_element(lists.begin(), lists.end(), detail::is_shorter));
  for (Keys rest = lists[0]; !rest.empty();) {
    const Keys part = rest.first(std::min(rest.size(), detail::kMostSums));
    digest_ += detail::product_kernel(simd_)(base, part, lists.subspan(1));
    rest = rest.subspan(part.size());
  }
}

void DigestAccumulator::staircase(std::uint64_t base, Keys table, std::size_t columns) {
  const detail::Mixed mixed = table.empty() ? detail::Mixed{mix(base), 1}
                                            : detail::staircase_kernel(simd_)(base, table, columns);
  digest_ += mixed.digest;
  mixed_ += mixed.count;
}

}  // namespace census
#endif
