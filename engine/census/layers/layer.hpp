#pragma once

#include <census/base/count.hpp>
#include <census/layers/partition.hpp>

#include <array>
#include <cstring>
#include <type_traits>

namespace census::detail {

/// Equal states must be equal bytes: a plain struct of integers with no padding.
template <class State>
concept Hashable =
    std::is_trivially_copyable_v<State> && std::has_unique_object_representations_v<State>;

template <class State>
inline constexpr std::size_t kWordsOf = (sizeof(State) + sizeof(Word) - 1) / sizeof(Word);

template <Hashable State>
std::array<Word, kWordsOf<State>> pack(const State& state) {
  std::array<Word, kWordsOf<State>> words{};
  std::memcpy(words.data(), &state, sizeof(State));
  return words;
}

template <Hashable State>
State unpack(const Word* words) {
  std::array<char, sizeof(State)> bytes;
  std::memcpy(bytes.data(), words, sizeof(State));
  return std::bit_cast<State>(bytes);
}

Count count_of(Limbs limbs);

/// Distinct states, each with the number of ways to it.
class Layer {
 public:
  /// One thread's way into a layer. What it holds arrives when it is flushed.
  class Writer {
   public:
    /// No count that it is given may be longer than `count_words`.
    Writer(Layer& layer, std::size_t count_words);
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { layer_.budget_->give_back(records_); }

    template <std::size_t Words>
    void add(const std::array<Word, Words>& state, Limbs count, Word times = 1) {
      add(state.data(), Words, count, times);
    }

    [[gnu::always_inline]] void add(const Word* state, std::size_t words, Limbs count, Word times) {
      const std::size_t partition = hash_of(state, words) & (filled_.size() - 1);
      Word* record = &records_[(partition * kBatch + filled_[partition]) * width_];
      for (std::size_t i = 0; i < words; ++i) record[i] = state[i];
      __uint128_t carry = 0;
      for (std::size_t i = 0; words + i < width_; ++i, carry >>= 64) {
        if (i < count.size()) carry += __uint128_t{count[i]} * times;
        record[words + i] = static_cast<Word>(carry);
      }
      if (++filled_[partition] == kBatch) flush(partition);
    }

    void flush();

   private:
    void flush(std::size_t partition);

    Layer& layer_;
    std::size_t width_;
    std::span<Word> records_;
    std::vector<std::uint32_t> filled_;
    Pacer pacer_;
  };

  /// Writes the successors of a partition's states. It is called on all threads.
  using Expander = std::function<void(const Partition&, Writer&)>;

  /// An empty layer, sized for about `expected` states.
  Layer(MemoryBudget& budget, const Runtime& runtime, std::size_t state_words,
        std::size_t expected);

  /// The layer that `expand` writes. This one is kept, or else is freed piece by piece meanwhile.
  [[nodiscard]] Layer next(const Expander& expand, bool keep = false);

  /// The same, into a given layer. The counts written may be `count_words` long, if that is more
  /// than here.
  void pour_into(Layer& target, bool keep, const Expander& expand, std::size_t count_words = 1);
  /// Adds one way to a state.
  void add(std::span<const Word> state);
  void clear();

  /// Empty if the state is absent.
  [[nodiscard]] Limbs find(const Word* state) const {
    const Word hash = hash_of(state, state_words_);
    return partitions_[hash & (partitions_.size() - 1)]->find(state, hash);
  }
  /// The threads worth waking to go through this layer.
  [[nodiscard]] Runtime workers() const;
  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] std::size_t state_words() const { return state_words_; }
  [[nodiscard]] std::size_t count_words() const;
  [[nodiscard]] const std::vector<std::unique_ptr<Partition>>& partitions() const {
    return partitions_;
  }

 private:
  MemoryBudget* budget_;
  const Runtime* runtime_;
  std::size_t state_words_;
  std::vector<std::unique_ptr<Partition>> partitions_;  // A power of two of them.
};

}  // namespace census::detail
