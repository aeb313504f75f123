#pragma once

#include <census/base/count.hpp>
#include <census/base/solution.hpp>

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

// States and counts as layered methods handle them: as 64-bit words, the lowest first.
namespace census::detail {

static_assert(std::endian::native == std::endian::little, "layers are stored lowest byte first");

using Word = std::uint64_t;
using Words = std::vector<Word>;
/// A count.
using Limbs = std::span<const Word>;

inline constexpr std::array<Word, 1> kOneWay{1};

constexpr std::size_t words_for(std::size_t bytes) {
  return (bytes + sizeof(Word) - 1) / sizeof(Word);
}

/// Layer files and the ranks of a cluster rely on it, so it must never change.
inline Word hash_of(const Word* state, std::size_t words) {
  Word hash = 0;
  for (std::size_t i = 0; i < words; ++i) hash = mix(hash ^ state[i]);
  return hash;
}

/// A hash of some bits of a state, of which only the top is well mixed. It must never change
/// either.
[[gnu::always_inline]] inline Word home_of(const Word* state, const Word* bits, std::size_t words) {
  Word hash = 0;
  for (std::size_t i = 0; i < words; ++i) {
    const Word part = state[i] & bits[i];
    hash = (std::rotl(hash, 29) + (part ^ part >> 31)) * kMixFirst;
  }
  return hash;
}

/// The states whose hashes begin with the same `bits` bits, which are `index`.
struct HashRange {
  unsigned bits = 0;
  Word index = 0;
};

/// Equal states must be equal bytes: a plain struct of integers with no padding.
template <class State>
concept Hashable =
    std::is_trivially_copyable_v<State> && std::has_unique_object_representations_v<State>;

template <class State>
inline constexpr std::size_t kWordsOf = words_for(sizeof(State));

template <Hashable State>
std::array<Word, kWordsOf<State>> pack(const State& state) {
  std::array<Word, kWordsOf<State>> words{};
  std::memcpy(words.data(), &state, sizeof(State));
  return words;
}

template <Hashable State>
Words words_of(const State& state) {
  const auto words = pack(state);
  return {words.begin(), words.end()};
}

template <Hashable State>
State unpack(const Word* words) {
  std::array<char, sizeof(State)> bytes;
  std::memcpy(bytes.data(), words, sizeof(State));
  return std::bit_cast<State>(bytes);
}

inline Count count_of(Limbs limbs) {
  if (limbs.size() <= 1) return limbs.empty() ? 0 : limbs[0];
  Integer value;
  mpz_import(value.get_mpz_t(), limbs.size(), -1, sizeof(Word), 0, 0, limbs.data());
  return Count(value);
}

/// Distinct states that lie side by side, each followed by its count.
struct States {
  /// Calls `visit(state, count)` for each.
  [[gnu::always_inline]] void for_each(auto&& visit) const {
    const Word* const end = first + size * stride;
    for (const Word* state = first; state != end; state += stride)
      visit(state, Limbs(state + state_words, count_words));
  }

  [[nodiscard]] Limbs count(std::size_t number) const {
    return {first + number * stride + state_words, count_words};
  }

  [[nodiscard]] States part(std::size_t from, std::size_t most) const {
    return {first + from * stride, std::min(most, size - from), stride, state_words, count_words};
  }

  const Word* first;
  std::size_t size;
  std::size_t stride;
  std::size_t state_words;
  std::size_t count_words;
};

}  // namespace census::detail
