#pragma once

#include <census/layers/checksum.hpp>
#include <census/layers/store/layer_store.hpp>

#include <shared_mutex>

namespace census::detail {

/// States, each with a number of ways to it, as records that are partitioned by hash. Records are
/// only appended; equal states are merged when a pass takes their partition out. A partition may
/// lie in memory, in the scratch folder, or partly in each.
class Layer {
 public:
  struct Size {
    std::uint64_t records = 0;
    std::size_t count_bytes = 1;  ///< Of the longest count.
  };

  /// It divides the slice `range` into 2^bits partitions.
  Layer(LayerStore& store, unsigned bits, HashRange range = {}, Words home = {});
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  ~Layer();

  [[nodiscard]] LayerStore& store() const { return store_; }
  [[nodiscard]] unsigned bits() const { return bits_; }
  [[nodiscard]] HashRange range() const { return range_; }
  /// Unless it is empty, these bits of a state alone decide the top of the hash by which it is
  /// partitioned. A child that keeps them stays on its rank, and among few partitions.
  [[nodiscard]] const Words& home() const { return home_; }
  [[nodiscard]] std::size_t partitions() const { return partitions_.size(); }
  [[nodiscard]] HashRange slice(std::size_t partition) const {
    return {range_.bits + bits_, range_.index << bits_ | partition};
  }

  // Any thread may call the rest.

  [[nodiscard]] std::uint64_t records() const { return records_.load(std::memory_order_relaxed); }
  /// Of the longest count that it has been given.
  [[nodiscard]] std::size_t count_bytes() const { return count_bytes_; }
  /// What its records take when packed, at most.
  [[nodiscard]] std::uint64_t bytes() const {
    return records() * (store_.state_bytes() + count_bytes());
  }
  [[nodiscard]] Size size_of(std::size_t partition) const;

  /// The checksum of the children written, less that of the merged states read. Records that only
  /// move leave it alone, so over all ranks it must be that of the records in the layer.
  [[nodiscard]] LayerChecksum balance() const { return LayerChecksum(balance_); }
  void credit(LayerChecksum checksum);
  /// Goes through the records that it has.
  [[nodiscard]] LayerChecksum checksum() const;

  void append(std::size_t partition, Block block);
  /// Copies records whose states all lie in `slice`.
  void add(const Records& records, HashRange slice);
  /// Adds one way to a state.
  void add(const Words& state);

  /// Empties a partition, and frees each block once `receive` has seen it.
  void take(std::size_t partition, const RecordsReceiver& receive);
  /// Shows the partitions that overlap a slice. `receive` must not write to any layer.
  void read(HashRange slice, const RecordsReceiver& receive) const;
  /// So many of the states that are in memory, side by side, or none. Some may come twice.
  [[nodiscard]] Words sample(std::size_t states) const;
  /// Moves all of `other`, whose range must lie within this partition, into it.
  void absorb(Layer& other, std::size_t partition);
  /// Moves all its records into a layer that is partitioned otherwise.
  void pour_into(Layer& target);

  /// A hint that a pass is taking it apart.
  void set_draining(bool is_draining) { is_draining_ = is_draining; }

 private:
  friend class LayerStore;

  struct Contents {
    std::vector<Block> blocks;
    std::vector<Scratch::Extent> spilled;
    Size size;
  };
  struct Partition : Contents {
    mutable std::shared_mutex mutex;
  };

  Contents extract(std::size_t partition);
  void note_added(Partition& partition, Size size);
  /// `store_lock` is released while it writes.
  void spill(std::size_t partition, std::unique_lock<std::mutex>& store_lock);
  [[nodiscard]] std::size_t own_bytes() const;

  LayerStore& store_;
  unsigned bits_;
  HashRange range_;
  Words home_;
  std::vector<Partition> partitions_;
  std::list<Layer*>::iterator listed_;
  std::atomic<bool> is_draining_ = false;
  std::atomic<std::uint64_t> records_ = 0;
  std::atomic<std::size_t> count_bytes_ = 1;
  std::atomic<Word> balance_ = 0;
};

/// For a checksum that does not hold. It throws Disagreement.
[[noreturn]] void refuse_damaged_layer(std::string_view layer, std::string_view hosts);

/// Null where a layer is no longer needed.
using LayerPtr = std::unique_ptr<Layer>;

}  // namespace census::detail
