#pragma once

#include <census/base/solution.hpp>
#include <census/runtime/runtime.hpp>

#include <mutex>
#include <span>

namespace census::detail {

using Word = std::uint64_t;
/// A positive count as words, the lowest first.
using Limbs = std::span<const Word>;

inline Word hash_of(const Word* state, std::size_t words) {
  Word hash = 0;
  for (std::size_t i = 0; i < words; ++i) hash = mix(hash ^ state[i]);
  return hash;
}

/// The memory that the layers of one job hold between them.
class MemoryBudget {
 public:
  struct Exhausted : std::exception {};

  explicit MemoryBudget(const Runtime& runtime);

  /// Zeroed words. Throws Exhausted.
  std::span<Word> take(std::size_t words);
  void give_back(std::span<Word> words);
  [[nodiscard]] std::uint64_t held() const { return held_; }
  [[nodiscard]] std::uint64_t peak() const { return peak_; }

 private:
  std::uint64_t limit_;
  std::atomic<std::uint64_t> held_ = 0;
  std::atomic<std::uint64_t> peak_ = 0;
};

/// A hash table from states to counts. A slot is a state's words and then its count's, with no
/// other overhead: a zero count marks it empty, and counts grow by a word only when one must.
class alignas(64) Partition {
 public:
  Partition(MemoryBudget& budget, std::size_t state_words, std::size_t expected)
      : budget_(budget), state_words_(state_words), expected_(expected) {}
  Partition(const Partition&) = delete;
  Partition& operator=(const Partition&) = delete;
  ~Partition() { clear(); }

  /// Adds records that are `width` words each, laid out as slots are. Any thread may call it.
  void add(std::span<const Word> records, std::size_t width);
  void clear();

  /// Empty if the state is absent.
  [[nodiscard]] Limbs find(const Word* state, Word hash) const;
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t count_words() const { return count_words_; }

  void for_each(auto&& visit) const {
    const std::size_t width = state_words_ + count_words_;
    for (const Word* slot = slots_.data(); slot != slots_.data() + slots_.size(); slot += width) {
      const Limbs count(slot + state_words_, count_words_);
      if (!is_zero(count)) visit(slot, count);
    }
  }

 private:
  static bool is_zero(Limbs count) {
    Word any = 0;
    for (const Word limb : count) any |= limb;
    return any == 0;
  }

  /// The hash's low bits chose the partition, so its high bits choose the slot.
  [[nodiscard]] std::size_t home(Word hash) const { return __uint128_t{hash} * capacity_ >> 64; }
  [[nodiscard]] Word* locate(const Word* state, Word hash) const;
  void add_one(const Word* state, Word hash, Limbs count);
  void rebuild(std::size_t capacity, std::size_t count_words);

  MemoryBudget& budget_;
  std::size_t state_words_;
  std::size_t expected_;
  std::size_t count_words_ = 1;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
  std::span<Word> slots_;
  std::mutex mutex_;
};

/// A writer hands a partition this many records at a time, so that their cache misses overlap.
inline constexpr std::size_t kBatch = 32;

}  // namespace census::detail
