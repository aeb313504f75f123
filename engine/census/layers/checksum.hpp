#pragma once

#include <census/layers/store/block.hpp>

#include <numeric>

namespace census::detail {

/// The sum of count times hash(state) over some records, modulo 2^64 - 1. Merging equal states
/// leaves it as it is, and nearly any other change to them does not.
class LayerChecksum {
 public:
  LayerChecksum() = default;
  explicit LayerChecksum(Word value) : sum_(value) {}

  /// `folded` is the count modulo 2^64 - 1. At most 2^31 may be added between two uses of `+=`.
  [[gnu::always_inline]] void add(const Word* state, std::size_t words, Word folded) {
    // One product for each word is mixing enough, and a short hash spares the sum a carry.
    Word hash = 0;
    for (std::size_t i = 0; i < words; ++i) hash = (std::rotl(hash, 29) + state[i]) * kMixFirst;
    sum_ += __uint128_t{folded} * ((hash >> 32) + 1);
  }
  /// Takes one more limb into a folded count. Each limb's weight is a power of 2^64, which is 1.
  [[gnu::always_inline]] static Word plus(Word a, Word b) {
    const bool carries = __builtin_add_overflow(a, b, &a);
    return a + static_cast<Word>(carries);
  }

  void add(const States& states) {
    if (states.state_words == 1) return add_with<1>(states);
    states.state_words == 2 ? add_with<2>(states) : add_with<0>(states);
  }
  void add(const Records& records) {
    records.for_each([&, words = words_for(records.state_bytes)](const Word* state, Limbs count) {
      add(state, words, std::accumulate(count.begin(), count.end(), Word{0}, plus));
    });
  }

  LayerChecksum& operator+=(const LayerChecksum& other) {
    sum_ = plus(value(), other.value());
    return *this;
  }
  LayerChecksum operator-() const { return LayerChecksum(~value()); }

  [[nodiscard]] Word value() const {
    const Word folded = plus(static_cast<Word>(sum_), static_cast<Word>(sum_ >> 64));
    return folded == ~Word{0} ? 0 : folded;
  }

 private:
  /// 0 stands for a number of words that is not known until run time.
  template <std::size_t StateWords, std::size_t CountWords = 3>
  void add_with(const States& states) {
    if constexpr (CountWords > 0) {
      if (states.count_words != CountWords) return add_with<StateWords, CountWords - 1>(states);
    }
    LayerChecksum own;  // It stays in registers.
    states.for_each([&](const Word* state, Limbs count) {
      Word folded = count[0];
      for (std::size_t i = 1; i < (CountWords > 0 ? CountWords : count.size()); ++i)
        folded = plus(folded, count[i]);
      own.add(state, StateWords > 0 ? StateWords : states.state_words, folded);
    });
    *this += own;
  }

  __uint128_t sum_ = 0;
};

LayerChecksum checksum_of(const auto& states_or_records) {
  LayerChecksum checksum;
  checksum.add(states_or_records);
  return checksum;
}

}  // namespace census::detail
