#pragma once

#include <census/base/integer.hpp>

#include <bit>
#include <random>

namespace census {

/// Exactly uniform numbers, the same for a seed on every platform. A bound must be positive.
class Random {
 public:
  explicit Random(std::uint64_t seed) : words_(seed) {}

  std::uint64_t below(std::uint64_t bound) {
    while (true) {
      const std::uint64_t number = words_() >> std::countl_zero((bound - 1) | 1);
      if (number < bound) return number;
    }
  }

  Integer below(const Integer& bound) {
    const std::size_t bits = bit_length(bound);
    while (true) {
      Integer number;
      for (std::size_t i = 0; i <= bits / 64; ++i) number = (number << 64) + words_();
      number >>= 64 - bits % 64;
      if (number < bound) return number;
    }
  }

 private:
  std::mt19937_64 words_;
};

}  // namespace census
