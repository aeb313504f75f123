#pragma once

#include <census/runtime/runtime.hpp>
#include <enumerators/solvers/common/bits.hpp>
#include <enumerators/solvers/model/components/ways.hpp>

#include <span>
#include <vector>

namespace census::detail::components {

/// The counts of components by their whole keys, for all threads. When a part of it is full, that
/// forgets the half of its counts that took the least work.
class Cache {
 public:
  struct Key {
    explicit Key(std::span<const Bits> code);
    Key(std::span<const Bits> code, Bits known_hash) : words(code), hash(known_hash) {}

    std::span<const Bits> words;
    Bits hash;
  };

  /// It takes up to these bytes from the runtime, as it needs them.
  Cache(double most_bytes, unsigned threads, const Runtime& runtime);

  /// Whether it has the key. Throws Disagreement if the count has been damaged.
  bool multiply(Ways& product, const Key& key);
  void put(const Key& key, const Ways& ways, std::uint64_t work);

  // No other thread may use the cache during these.

  /// Hands over about so many bytes of entries, those that took the most work.
  void save(double bytes, const std::function<void(std::string_view)>& write) const;
  /// Takes one of those pieces back.
  void load(std::string_view piece);

  bool is_shared = false;  ///< Whether several threads are using it.

 private:
  class Entry;
  class Lock;
  struct alignas(64) Shard {
    std::atomic<bool> is_locked = false;
    std::vector<Bits> entries;
    /// Open addressing. A slot is 0, or has half of a hash and where its entry starts, plus 1.
    std::vector<Bits> slots;
    std::size_t size = 0;
  };

  Shard& shard_of(const Key& key) { return shards_[key.hash & (shards_.size() - 1)]; }
  static Bits& slot_of(Shard& shard, const Key& key);
  void insert(const Key& key, Bits shift, std::span<const Bits> limbs, unsigned worth);
  bool make_room(Shard& shard, std::size_t words);
  bool resize(Shard& shard, std::size_t words, std::size_t slots);
  static void forget(Shard& shard);

  std::vector<Shard> shards_;
  std::size_t most_words_;  // Of a shard, with its slots.
  Reservation memory_;
};

}  // namespace census::detail::components
