#pragma once

#include <census/layers/store/block.hpp>

namespace census::detail {

/// The sum of count times hash(state) over some records, modulo 2^64 - 1. Merging equal states
/// leaves it as it is, and nearly any other change to them does not.
class LayerChecksum {
 public:
  LayerChecksum() = default;
  explicit LayerChecksum(Word value) : sum_(value) {}

  [[gnu::always_inline]] void add(Word hash, Limbs count) {
    // Each limb's weight is a power of 2^64, which is 1.
    Word folded = count[0];
    for (std::size_t i = 1; i < count.size(); ++i) folded = plus(folded, count[i]);
    sum_ = plus(sum_, __uint128_t{folded} * hash);
  }
  void add(const States& states) {
    LayerChecksum own;  // It stays in registers.
    if (states.state_words == 1) {
      states.for_each([&](const Word* state, Limbs count) { own.add(hash_of(state, 1), count); });
    } else {
      states.for_each([&](const Word* state, Limbs count) {
        own.add(hash_of(state, states.state_words), count);
      });
    }
    *this += own;
  }
  void add(const Records& records) {
    records.for_each([&, words = words_for(records.state_bytes)](const Word* state, Limbs count) {
      add(hash_of(state, words), count);
    });
  }

  LayerChecksum& operator+=(const LayerChecksum& other) {
    sum_ = plus(sum_, other.sum_);
    return *this;
  }
  LayerChecksum operator-() const { return LayerChecksum(~value()); }

  [[nodiscard]] Word value() const {
    const Word folded = plus(static_cast<Word>(sum_), static_cast<Word>(sum_ >> 64));
    return folded == ~Word{0} ? 0 : folded;
  }

 private:
  /// A carry goes round to the lowest bit.
  template <class Unsigned>
  [[gnu::always_inline]] static Unsigned plus(Unsigned a, Unsigned b) {
    const bool carries = __builtin_add_overflow(a, b, &a);
    return a + static_cast<Unsigned>(carries);
  }

  __uint128_t sum_ = 0;
};

LayerChecksum checksum_of(const auto& states_or_records) {
  LayerChecksum checksum;
  checksum.add(states_or_records);
  return checksum;
}

}  // namespace census::detail
