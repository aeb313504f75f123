#pragma once

#include <census/layers/layer.hpp>

namespace census::detail {

/// One thread's way into a layer. It has an open page in each partition, and what those hold
/// arrives when they are full or are flushed.
class LayerWriter {
 public:
  /// What a record costs, in nodes' worth.
  static constexpr std::uint64_t kWorkPerRecord = 4;

  /// `count_bytes` is a guess: it makes counts longer when one must be. The runtime is charged
  /// `work_per_record`, which is zero where records only move.
  explicit LayerWriter(Layer& layer, std::size_t count_bytes = 1,
                       std::uint64_t work_per_record = 0);

  template <std::size_t Size>
  [[gnu::always_inline]] void add(const std::array<Word, Size>& state, Limbs count,
                                  Word times = 1) {
    add(state.data(), Size, count, times);
  }

  /// `words` is that of the layer's states. Neither `count` nor `times` may be zero.
  [[gnu::always_inline]] void add(const Word* state, std::size_t words, Limbs count,
                                  Word times = 1) {
    put<true>(state, words, count, times);
  }

  /// These only move records, and so leave the layer's balance alone.
  void copy(const Records& records);
  void copy(const States& states);
  void flush();

  /// For work that writes nothing.
  void charge(std::uint64_t work) { layer_.store().charge(work); }

 private:
  /// The rest of the hash divides each home, so that partitions stay small. Saved layers rely on
  /// it.
  static constexpr Word kBitsOfHome = ~Word{0} << 56;

  /// A page may last have been read by a far core, which a plain prefetch would leave with a copy.
  [[gnu::always_inline]] static void prefetch_to_write(const char* address) {
#ifdef __x86_64__
    asm("prefetchw (%0)" : : "r"(address));  // A portable build gets a plain one from the builtin.
#else
    __builtin_prefetch(address, 1);
#endif
  }

  template <bool IsNew>
  [[gnu::always_inline]] void put(const Word* state, std::size_t words, Limbs count, Word times) {
    if (times != 1 || count.size() != count_words_ || (count.back() & excess_) != 0) [[unlikely]]
      count = fitted(count, times);
    Word hash = hash_of(state, words);
    if (home_ != nullptr)
      hash = (hash & ~kBitsOfHome) | (home_of(state, home_, words) & kBitsOfHome);
    Cursor& cursor = cursors_[hash << skipped_bits_ >> 1 >> shift_];
    if (cursor.next >= cursor.end) [[unlikely]]
      turn_page(cursor);
    char* const record = cursor.next;
    char* const limbs = record + state_bytes_;
    cursor.next = record + record_bytes_;
    // The processor cannot follow so many streams by itself.
    prefetch_to_write(record + 96);
    for (std::size_t i = 0; i < words; ++i) {
      // The state was just stored word by word. A wider load would wait for every earlier store.
      Word word = state[i];
      asm("" : "+r"(word));
      store_word(record + i * sizeof(Word), word);
    }
    Word folded = count[0];
    store_word(limbs, folded);
    for (std::size_t i = 1; i < count.size(); ++i) {
      const Word limb = count[i];
      store_word(limbs + i * sizeof(Word), limb);
      folded = LayerChecksum::plus(folded, limb);
      asm("");  // Keeps this short loop from becoming a call.
    }
    if constexpr (IsNew) written_.add(state, words, folded);
  }

  /// Both are null while the partition has no open page. A record may start anywhere before `end`.
  struct Cursor {
    char* next = nullptr;
    char* end = nullptr;
  };

  Limbs fitted(Limbs count, Word times);
  void set_count_bytes(std::size_t bytes);
  void turn_page(Cursor& cursor);
  [[nodiscard]] Records records_in(std::size_t partition) const;
  void close_page(std::size_t partition);
  void close_short_pages(std::span<const std::uint32_t> partitions, std::size_t bytes);

  Layer& layer_;
  const Word* home_;
  std::uint64_t work_per_record_;
  unsigned skipped_bits_;
  unsigned shift_;
  std::size_t state_bytes_;
  std::size_t record_bytes_ = 0;
  std::size_t count_words_ = 0;
  Word excess_ = 0;  // The bits of a count's last word that do not fit.
  std::vector<Cursor> cursors_;
  std::vector<MemoryBudget::Buffer> pages_;
  std::vector<std::uint32_t> open_;  // The partitions that have a page.
  Words product_;
  LayerChecksum written_;  // Since the last flush.
};

}  // namespace census::detail
