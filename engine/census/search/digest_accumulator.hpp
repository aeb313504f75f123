#pragma once

#include <census/platform/machine.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace census {

/// Digests solutions that are products of independent choices, a vector of them at a time.
/// Each choice is given by the sum of its pairs' keys.
class DigestAccumulator {
 public:
  using Keys = std::span<const std::uint64_t>;

  explicit DigestAccumulator(Simd simd) : simd_(simd) {}

  /// Mixes `base` plus one key from each list, in every way. It may reorder the lists.
  void product(std::uint64_t base, std::span<Keys> lists);

  /// Mixes `base` plus one key from each row of `table`, in every way in which the columns never
  /// fall from one row to the next. That is how items are laid in order along a line.
  void staircase(std::uint64_t base, Keys table, std::size_t columns);

  /// Room to build lists in, kept by this thread. It is valid until the next call.
  static std::span<std::uint64_t> scratch(std::size_t words) {
    thread_local std::vector<std::uint64_t> room;
    constexpr std::size_t kLine = 8;  // Vectors load quickest from the start of a cache line.
    if (room.size() < words + kLine) room.resize(words + kLine);
    return {room.data() +
                -reinterpret_cast<std::uintptr_t>(room.data()) / sizeof(std::uint64_t) % kLine,
            words};
  }

  [[nodiscard]] std::uint64_t digest() const { return digest_; }
  [[nodiscard]] std::uint64_t mixed() const { return mixed_; }

 private:
  Simd simd_;
  std::uint64_t digest_ = 0;
  std::uint64_t mixed_ = 0;
};

}  // namespace census
