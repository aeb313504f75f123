#include <census/layers/partition.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <array>

namespace census::detail {
namespace {

// Larger blocks come straight from the kernel, so that what is given back is really free.
constexpr std::size_t kMappedBytes = 64 << 10;
// What the program, its stacks and its small blocks may need beside the layers.
constexpr std::uint64_t kReserve = 32 << 20;

}  // namespace

MemoryBudget::MemoryBudget(const Runtime& runtime)
    : limit_(runtime.memory() - std::min(kReserve, runtime.memory() / 4)) {}

std::span<Word> MemoryBudget::take(std::size_t words) {
  const std::size_t bytes = words * sizeof(Word);
  const std::uint64_t held = held_ += bytes;
  if (held > limit_) {
    held_ -= bytes;
    throw Exhausted();
  }
  for (std::uint64_t peak = peak_; peak < held && !peak_.compare_exchange_weak(peak, held);) {
  }
  if (bytes < kMappedBytes) return {new Word[words](), words};
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (block == MAP_FAILED) throw Exhausted();
  return {static_cast<Word*>(block), words};
}

void MemoryBudget::give_back(std::span<Word> words) {
  if (words.size_bytes() < kMappedBytes) {
    delete[] words.data();
  } else {
    munmap(words.data(), words.size_bytes());
  }
  held_ -= words.size_bytes();
}

inline Word* Partition::locate(const Word* state, Word hash) const {
  const std::size_t width = state_words_ + count_words_;
  Word* const end = slots_.data() + slots_.size();
  for (Word* slot = slots_.data() + home(hash) * width;;) {
    Word difference = 0;
    for (std::size_t i = 0; i < state_words_; ++i) difference |= slot[i] ^ state[i];
    if (difference == 0 || is_zero({slot + state_words_, count_words_})) return slot;
    if ((slot += width) == end) slot = slots_.data();
  }
}

Limbs Partition::find(const Word* state, Word hash) const {
  if (size_ == 0) return {};
  const Limbs count(locate(state, hash) + state_words_, count_words_);
  return is_zero(count) ? Limbs() : count;
}

inline void Partition::add_one(const Word* state, Word hash, Limbs count) {
  while (count.back() == 0) count = count.first(count.size() - 1);
  if (count.size() > count_words_) rebuild(capacity_, count.size());
  Word* const slot = locate(state, hash);
  Word* const total = slot + state_words_;
  size_ += is_zero({total, count_words_});
  for (std::size_t i = 0; i < state_words_; ++i) slot[i] = state[i];
  __uint128_t carry = 0;
  for (std::size_t i = 0; i < count_words_; ++i, carry >>= 64) {
    carry += __uint128_t{total[i]} + (i < count.size() ? count[i] : 0);
    total[i] = static_cast<Word>(carry);
  }
  if (carry == 0) return;
  // The slot must not look empty while the table is widened, so its low bit is set meanwhile.
  const Word low = std::exchange(total[0], 1);
  rebuild(capacity_, count_words_ + 1);
  Word* const wider = locate(state, hash) + state_words_;
  wider[0] = low;
  wider[count_words_ - 1] = 1;
}

void Partition::add(std::span<const Word> records, std::size_t width) {
  const std::size_t count = records.size() / width;
  std::array<Word, kBatch> hashes;
  for (std::size_t i = 0; i < count; ++i) hashes[i] = hash_of(&records[i * width], state_words_);

  const std::lock_guard lock(mutex_);
  if (const std::size_t most = size_ + count; 5 * most >= 4 * capacity_) {
    rebuild(7 * std::max(most, expected_) / 4 + 1, count_words_);
  }
  for (std::size_t i = 0; i < count; ++i) {
    __builtin_prefetch(&slots_[home(hashes[i]) * (state_words_ + count_words_)], 1);
  }
  for (std::size_t i = 0; i < count; ++i) {
    add_one(&records[i * width], hashes[i],
            records.subspan(i * width, width).subspan(state_words_));
  }
}

void Partition::rebuild(std::size_t capacity, std::size_t count_words) {
  const std::size_t width = state_words_ + count_words_;
  const std::span<Word> old =
      std::exchange(slots_, budget_.take(capacity * (state_words_ + count_words)));
  capacity_ = capacity;
  count_words_ = count_words;
  for (const Word* slot = old.data(); slot != old.data() + old.size(); slot += width) {
    if (is_zero({slot + state_words_, slot + width})) continue;
    Word* const target = locate(slot, hash_of(slot, state_words_));
    for (std::size_t i = 0; i < width; ++i) target[i] = slot[i];
  }
  budget_.give_back(old);
}

void Partition::clear() {
  budget_.give_back(std::exchange(slots_, {}));
  capacity_ = size_ = 0;
}

}  // namespace census::detail
