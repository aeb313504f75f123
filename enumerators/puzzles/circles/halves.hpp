#pragma once

#include <census/problem/job.hpp>
#include <enumerators/solvers/common/bits.hpp>

#include <memory>

// Who leaves a small circle first, as a set of places from 0.

namespace census::detail {

/// Plainly, by taking people out of a list. The count starts at place `from`.
Bits first_to_leave(int people, int leavers, std::uint64_t step, int from);

/// The first `pairs` of twice as many, from place 0, for each step from `first_step` on.
void first_halves(int pairs, std::uint64_t first_step, std::span<Bits> halves);

/// A set of halves that many threads fill at once. A half and its opposite share a slot of one
/// word.
class HalfSet {
 public:
  static constexpr int kMostPairs = 31;

  HalfSet(int pairs, const Runtime& runtime) : pairs_(pairs), runtime_(runtime) {}

  /// Makes room for so many in all. No thread may insert meanwhile.
  void reserve(std::uint64_t halves);
  /// Returns those whose opposites are in the set.
  std::vector<Bits> insert(std::span<const Bits> halves);

 private:
  struct Unmap {
    void operator()(Bits* slots) const;
    std::size_t size;
  };

  [[nodiscard]] std::size_t size() const { return slots_ ? slots_.get_deleter().size : 0; }
  [[nodiscard]] std::size_t home(Bits entry) const {
    return WideBits{mix(entry >> 2)} * size() >> 64;
  }
  [[nodiscard]] Bits entry_of(Bits half) const;
  /// Returns what the slot then holds.
  Bits add(Bits entry);

  int pairs_;
  const Runtime& runtime_;
  std::unique_ptr<Bits[], Unmap> slots_{nullptr, {0}};
};

}  // namespace census::detail
