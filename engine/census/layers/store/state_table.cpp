#include <census/layers/store/state_table.hpp>

#include <census/base/error.hpp>

#include <algorithm>

namespace census::detail {
namespace {

/// In place of a number of words: it is not known until run time.
constexpr std::size_t kAnyWords = 0;
/// A sparse index has few collisions, and each of those is a mispredicted branch.
constexpr std::size_t kSlotsPerState = 3;

[[gnu::always_inline]] inline bool are_equal(const Word* a, const Word* b, std::size_t words) {
  Word difference = 0;
  for (std::size_t i = 0; i < words; ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

/// Calls `use` with `words` as a constant if it is at most `Most`, and else with kAnyWords.
template <std::size_t Most>
void with_constant(std::size_t words, const auto& use) {
  if constexpr (Most != kAnyWords) {
    if (words != Most) return with_constant<Most - 1>(words, use);
  }
  use(std::integral_constant<std::size_t, Most>());
}

}  // namespace

void StateTable::reset(std::uint64_t records, std::size_t count_bytes) {
  constexpr std::size_t kFirstGuess = 1 << 12;
  expected_ = std::min<std::uint64_t>(records, std::max(size_ + size_ / 8, kFirstGuess));
  given_words_ = words_for(count_bytes);
  count_words_ = words_for(count_bytes + (std::bit_width(records) + 7) / 8);
  top_words_ = 0;
  size_ = 0;
  slots_ = 0;
  has_holes_ = false;
}

std::size_t StateTable::bytes_with(std::size_t more) const {
  return (size_ + more) * (stride() * sizeof(Word) + 2 * kSlotsPerState * sizeof(std::uint32_t));
}

void StateTable::reserve(std::size_t states) {
  CENSUS_ASSERT(states >> 32 == 0);
  // Entry 0 is a sentinel, and the one after the last is kept clear.
  const std::size_t entry_bytes = stride() * sizeof(Word);
  if (entries_.size() < (states + 2) * entry_bytes) {
    MemoryBudget::Buffer larger =
        budget_.take((std::max(states + states / 2, expected_) + 2) * entry_bytes);
    if (size_ > 0) std::memcpy(larger.data(), entries_.data(), (size_ + 1) * entry_bytes);
    entries_ = std::move(larger);
  }
  if (slots_ >= 2 * states) return;
  slots_ = std::bit_ceil(kSlotsPerState * std::max(states, expected_));
  if (index_.size() < slots_ * sizeof(std::uint32_t)) {
    index_ = {};
    index_ = budget_.take(slots_ * sizeof(std::uint32_t));
  }
  std::fill_n(index_.data<std::uint32_t>(), slots_, 0);
  for (std::uint32_t number = 1; number <= size_; ++number)
    index_.data<std::uint32_t>()[slot_of(entry(number), state_words_)] = number;
}

/// The slot that holds the state, or else the empty one where it belongs.
[[gnu::always_inline]] inline std::size_t StateTable::slot_of(const Word* state,
                                                              std::size_t words) const {
  const auto* index = index_.data<std::uint32_t>();
  std::size_t slot = hash_of(state, words) & (slots_ - 1);
  while (index[slot] != 0 && !are_equal(entry(index[slot]), state, words))
    slot = (slot + 1) & (slots_ - 1);
  return slot;
}

void StateTable::add(const Records& records) {
  assert(words_for(records.state_bytes) == state_words_ &&
         words_for(records.count_bytes) <= count_words_);
  reserve(size_ + records.size);
  with_constant<2>(state_words_, [&](auto state_words) {
    with_constant<4>(count_words_,
                     [&](auto count_words) { add_as<state_words(), count_words()>(records); });
  });
}

/// Whether a state is new cannot be predicted, so no branch depends on it. The sentinel holds the
/// state that is sought, so that an empty slot ends the probing as a match does.
template <std::size_t StateWords, std::size_t CountWords>
void StateTable::add_as(const Records& records) {
  constexpr std::size_t kAhead = 32;
  const std::size_t state_words = StateWords != kAnyWords ? StateWords : state_words_;
  const std::size_t count_words = CountWords != kAnyWords ? CountWords : count_words_;
  const std::size_t stride = state_words + count_words;
  const std::size_t record_bytes = records.record_bytes();
  const std::size_t state_bytes = records.state_bytes;
  const Word state_mask = last_word_mask(state_bytes);
  const std::size_t last_limb = words_for(records.count_bytes) - 1;
  const Word count_mask = last_word_mask(records.count_bytes);
  const std::size_t slot_mask = slots_ - 1;
  auto* const index = index_.data<std::uint32_t>();
  Word* const entries = entries_.data<Word>();
  std::size_t size = size_;
  Word top_words = top_words_;

  const auto state_word = [&](const char* record, std::size_t i) {
    return load_word(record + i * sizeof(Word)) & (i + 1 == state_words ? state_mask : ~Word{0});
  };
  for (std::size_t first = 0; first < records.size; first += kAhead) {
    const std::size_t some = std::min<std::size_t>(kAhead, records.size - first);
    const char* record = records.data + first * record_bytes;
    std::array<std::size_t, kAhead> homes;
    for (std::size_t k = 0; k < some; ++k) {
      Word hash = 0;
      for (std::size_t i = 0; i < state_words; ++i)
        hash = mix(hash ^ state_word(record + k * record_bytes, i));
      homes[k] = hash & slot_mask;
      __builtin_prefetch(index + homes[k]);
    }
    for (std::size_t k = 0; k < some; ++k, record += record_bytes) {
      Word* const fresh = entries + (size + 1) * stride;
      for (std::size_t i = 0; i < state_words; ++i) fresh[i] = entries[i] = state_word(record, i);
      for (std::size_t i = state_words; i < stride; ++i) fresh[i] = 0;
      std::size_t slot = homes[k];
      while (!are_equal(entries + index[slot] * stride, fresh, state_words))
        slot = (slot + 1) & slot_mask;
      const std::size_t is_new = index[slot] == 0 ? 1 : 0;
      size += is_new;
      const std::size_t number = index[slot] | (size & -is_new);
      index[slot] = static_cast<std::uint32_t>(number);

      Word* const count = entries + number * stride + state_words;
      Word carry = 0;
      for (std::size_t i = 0; i < count_words; ++i) {
        Word limb = i <= last_limb ? load_word(record + state_bytes + i * sizeof(Word)) : 0;
        if (i == last_limb) limb &= count_mask;
        const __uint128_t sum = __uint128_t{count[i]} + limb + carry;
        count[i] = static_cast<Word>(sum);
        carry = static_cast<Word>(sum >> 64);
      }
      assert(carry == 0);
      top_words |= count[count_words - 1];
    }
  }
  size_ = size;
  top_words_ = top_words;
}

void StateTable::remove(const Records& records) {
  if (size_ == 0) return;
  has_holes_ = true;
  with_constant<2>(state_words_, [&](auto state_words) { remove_as<state_words()>(records); });
}

void StateTable::remove(const StateTable& others) {
  has_holes_ = true;
  for (std::size_t number = 1; number <= size_; ++number) {
    if (!others.find(entry(number)).empty())
      std::fill_n(entry(number) + state_words_, count_words_, 0);
  }
}

template <std::size_t StateWords>
void StateTable::remove_as(const Records& records) {
  const std::size_t words = StateWords != kAnyWords ? StateWords : state_words_;
  Word* const sought = entry(0);
  for (std::size_t k = 0; k < records.size; ++k) {
    load_field(records.data + k * records.record_bytes(), records.state_bytes, sought);
    // For an absent state this clears the sentinel's count, which means nothing.
    Word* const count = entry(index_.data<std::uint32_t>()[slot_of(sought, words)]) + words;
    count[0] = 0;
    if (count_words_ > 1) std::fill_n(count + 1, count_words_ - 1, 0);
  }
}

Limbs StateTable::find(const Word* state) const {
  const std::uint32_t number =
      size_ > 0 ? index_.data<std::uint32_t>()[slot_of(state, state_words_)] : 0;
  return number != 0 ? Limbs(entry(number) + state_words_, count_words_) : Limbs();
}

States StateTable::states() {
  std::size_t kept = size_;
  if (std::exchange(has_holes_, false)) {
    kept = 0;
    for (const Word *from = entry(1), *end = entry(size_ + 1); from != end; from += stride()) {
      Word* const to = entry(kept + 1);
      Word any = 0;
      for (std::size_t i = 0; i < stride(); ++i) {
        to[i] = from[i];
        any |= i < state_words_ ? 0 : from[i];
      }
      kept += any != 0 ? 1 : 0;
    }
  }
  return {size_ > 0 ? entry(1) : nullptr, kept, stride(), state_words_,
          top_words_ != 0 ? count_words_ : std::max(given_words_, count_words_ - 1)};
}

}  // namespace census::detail
