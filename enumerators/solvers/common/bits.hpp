#pragma once

#include <bit>
#include <cstdint>

// Sets of small numbers, a bit each.
namespace census::detail {

using Bits = std::uint64_t;
using WideBits = __uint128_t;

template <class Set = Bits>
constexpr Set only(int member) {
  return Set{1} << member;
}

/// The numbers below `bound`, which may be the set's whole width.
template <class Set = Bits>
constexpr Set below(int bound) {
  return bound >= static_cast<int>(8 * sizeof(Set)) ? ~Set{0} : only<Set>(bound) - 1;
}

constexpr int size_of(Bits set) { return std::popcount(set); }
constexpr int least_of(Bits set) { return std::countr_zero(set); }
constexpr int greatest_of(Bits set) { return 63 - std::countl_zero(set); }

constexpr int size_of(WideBits set) { return size_of(Bits(set)) + size_of(Bits(set >> 64)); }
constexpr int least_of(WideBits set) {
  return Bits(set) != 0 ? least_of(Bits(set)) : 64 + least_of(Bits(set >> 64));
}

/// `for (int member : members(set))`, rising.
template <class Set>
struct Members {
  Set rest;

  [[nodiscard]] Members begin() const { return *this; }
  [[nodiscard]] Members end() const { return {0}; }
  int operator*() const { return least_of(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(const Members&) const = default;
};

template <class Set>
constexpr Members<Set> members(Set set) {
  return {set};
}

/// Every subset, from the whole down to the empty one.
void for_subsets(Bits set, auto&& visit) {
  for (Bits subset = set;; subset = (subset - 1) & set) {
    visit(subset);
    if (subset == 0) return;
  }
}

}  // namespace census::detail
