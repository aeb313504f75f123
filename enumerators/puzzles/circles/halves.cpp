#include <enumerators/puzzles/circles/halves.hpp>

#include <census/base/error.hpp>

#include <sys/mman.h>

#include <numeric>

namespace census::detail {

Bits first_to_leave(int people, int leavers, std::uint64_t step, int from) {
  std::vector<int> circle(people);
  std::iota(circle.begin(), circle.end(), 0);
  Bits gone = 0;
  for (std::uint64_t at = from; size_of(gone) < leavers;) {
    at = (at + step - 1) % circle.size();
    gone |= only(circle[at]);
    circle.erase(circle.begin() + static_cast<std::ptrdiff_t>(at));
  }
  return gone;
}

// What makes it fast: no division and no search. The leavers' ranks among those still there are
// found for 16 steps at a time, in bytes. The leavers are then put back, last first, as one bits.
void first_halves(int pairs, std::uint64_t first_step, std::span<Bits> halves) {
  constexpr std::size_t kLanes = 16;
  using Bytes = std::int8_t __attribute__((vector_size(kLanes)));
  const auto wrapped = [](Bytes sum, std::int8_t size) { return sum - (size & (sum >= size)); };

  std::array<Bytes, HalfSet::kMostPairs> strides;  // The step less one, modulo each size.
  std::array<std::int8_t, HalfSet::kMostPairs> advances;
  for (int turn = 0; turn < pairs; ++turn) {
    const int size = 2 * pairs - turn;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      strides[turn][lane] = static_cast<std::int8_t>((first_step - 1 + lane) % size);
    advances[turn] = static_cast<std::int8_t>(kLanes % size);
  }
  for (std::size_t done = 0; done < halves.size(); done += kLanes) {
    std::array<Bytes, HalfSet::kMostPairs> ranks;
    Bytes rank{};
    for (int turn = 0; turn < pairs; ++turn) {
      const auto size = static_cast<std::int8_t>(2 * pairs - turn);
      ranks[turn] = rank = wrapped(rank + strides[turn], size);
      strides[turn] = wrapped(strides[turn] + advances[turn], size);
    }
    std::array<Bits, kLanes> gone{};
    for (int turn = pairs; turn-- > 0;) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const Bits leaver = only(ranks[turn][lane]);
        gone[lane] += (gone[lane] & -leaver) + leaver;
      }
    }
    std::copy_n(gone.begin(), std::min(kLanes, halves.size() - done), &halves[done]);
  }
}

void HalfSet::Unmap::operator()(Bits* slots) const { munmap(slots, size * sizeof(Bits)); }

/// The half without place 0, and under it a bit for whether that or its opposite was named.
Bits HalfSet::entry_of(Bits half) const {
  return (half & 1) == 0 ? half << 2 | 1 : (half ^ below(2 * pairs_)) << 2 | 2;
}

Bits HalfSet::add(Bits entry) {
  for (std::size_t at = home(entry);; at = at + 1 == size() ? 0 : at + 1) {
    const std::atomic_ref slot(slots_[at]);
    Bits held = slot.load(std::memory_order_relaxed);
    if (held == 0 && slot.compare_exchange_strong(held, entry)) return entry;
    if (held >> 2 == entry >> 2) return slot.fetch_or(entry) | entry;
  }
}

void HalfSet::reserve(std::uint64_t halves) {
  constexpr std::size_t kSlotsPerTask = 1 << 14;
  if (5 * halves <= 4 * size()) return;
  const std::size_t old_size = size();
  // The last growth takes what memory there is.
  const std::size_t room = runtime_.memory() / sizeof(Bits) / 8 * 7;
  const std::size_t wanted =
      std::clamp(room - std::min(room, old_size), 3 * halves / 2, 3 * halves);
  runtime_.require_memory(static_cast<double>(sizeof(Bits) * (old_size + wanted)),
                          fmt::format("remembering {} steps", halves));
  void* fresh = mmap(nullptr, wanted * sizeof(Bits), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (fresh == MAP_FAILED) throw std::bad_alloc();
  madvise(fresh, wanted * sizeof(Bits), MADV_HUGEPAGE);
  const auto old = std::exchange(slots_, {static_cast<Bits*>(fresh), {wanted}});
  runtime_.parallel_for((old_size + kSlotsPerTask - 1) / kSlotsPerTask, [&](std::uint64_t task) {
    for (std::size_t at = task * kSlotsPerTask; at < std::min(old_size, (task + 1) * kSlotsPerTask);
         ++at) {
      if (old[at] != 0) add(old[at]);
    }
  });
}

std::vector<Bits> HalfSet::insert(std::span<const Bits> halves) {
  constexpr std::size_t kAhead = 16;
  std::vector<Bits> matched;
  for (std::size_t i = 0; i < halves.size(); ++i) {
    if (i + kAhead < halves.size())
      __builtin_prefetch(&slots_[home(entry_of(halves[i + kAhead]))], 1);
    if ((add(entry_of(halves[i])) & 3) == 3) matched.push_back(halves[i]);
  }
  return matched;
}

}  // namespace census::detail
