#include <census/layers/layer.hpp>

#include <census/base/error.hpp>
#include <census/layers/layer_writer.hpp>
#include <census/runtime/context.hpp>

namespace census::detail {
namespace {

void read_spilled(const Scratch::Extent& extent, const RecordsReceiver& receive) {
  Parcel::open(extent.read(), [&](const Records& records, Address) { receive(records); });
}

}  // namespace

Layer::Layer(LayerStore& store, unsigned bits, HashRange range, Words home)
    : store_(store),
      bits_(bits),
      range_(range),
      home_(std::move(home)),
      partitions_(std::size_t{1} << bits) {
  CENSUS_ASSERT(range.bits + bits < 64 && range.index >> range.bits == 0);
  CENSUS_ASSERT(home_.empty() || home_.size() == store.state_words());
  store.budget().charge(own_bytes());
  if (store.scratch() == nullptr) return;
  const std::lock_guard lock(store.mutex_);
  listed_ = store.layers_.insert(store.layers_.end(), this);
}

Layer::~Layer() {
  store_.budget().refund(own_bytes());
  if (store_.scratch() == nullptr) return;
  {
    const std::lock_guard lock(store_.mutex_);
    store_.layers_.erase(listed_);
  }
  // Another thread may still be spilling a partition.
  for (const Partition& partition : partitions_) const std::lock_guard wait(partition.mutex);
}

std::size_t Layer::own_bytes() const { return sizeof(Layer) + partitions() * sizeof(Partition); }

Layer::Size Layer::size_of(std::size_t partition) const {
  const std::shared_lock lock(partitions_[partition].mutex);
  return partitions_[partition].size;
}

void Layer::note_added(Partition& partition, Size size) {
  partition.size.records += size.records;
  partition.size.count_bytes = std::max(partition.size.count_bytes, size.count_bytes);
  records_ += size.records;
  for (std::size_t longest = count_bytes_;
       longest < size.count_bytes &&
       !count_bytes_.compare_exchange_weak(longest, size.count_bytes);) {
  }
}

void Layer::credit(LayerChecksum checksum) {
  for (Word old = balance_;
       !balance_.compare_exchange_weak(old, (LayerChecksum(old) += checksum).value());) {
  }
}

LayerChecksum Layer::checksum() const {
  std::vector<LayerChecksum> sums(partitions());
  without_stop(store_.runtime()).parallel_for(partitions(), [&](std::uint64_t i) {
    read(slice(i), [&](const Records& records) { sums[i] += checksum_of(records); });
  });
  LayerChecksum all;
  for (const LayerChecksum& sum : sums) all += sum;
  return all;
}

void refuse_damaged_layer(std::string_view layer, std::string_view hosts) {
  throw Disagreement(
      "the checksum of {} is wrong on {}, so states were lost or changed in memory, on disk or on "
      "their way; the machine may be at fault, and any checkpoint is from before this",
      layer, hosts);
}

void Layer::append(std::size_t partition, Block block) {
  assert(partition < partitions() && block.records.state_bytes == store_.state_bytes());
  Partition& into = partitions_[partition];
  const std::lock_guard lock(into.mutex);
  note_added(into, {block.records.size, block.records.count_bytes});
  // Partitions fill at one pace. If they also grew at one pace, one thread would move them all.
  if (const std::size_t size = into.blocks.size(); size == into.blocks.capacity())
    into.blocks.reserve(size + 1 + size * (32 + partition % 64) / 64);
  into.blocks.push_back(std::move(block));
}

void Layer::add(const Records& records, HashRange slice) {
  if (const unsigned bits = range_.bits + bits_; slice.bits >= bits) {
    store_.make_room();
    return append(slice.index >> (slice.bits - bits) & (partitions() - 1),
                  Block::copy_of(records, store_.budget()));
  }
  LayerWriter writer(*this, records.count_bytes);
  writer.copy(records);
  writer.flush();
}

void Layer::add(const Words& state) {
  CENSUS_ASSERT(state.size() == store_.state_words());
  LayerWriter writer(*this);
  writer.add(state.data(), state.size(), kOneWay);
  writer.flush();
}

Layer::Contents Layer::extract(std::size_t partition) {
  Partition& from = partitions_[partition];
  const std::lock_guard lock(from.mutex);
  assert(records_ >= from.size.records);
  records_ -= from.size.records;
  return std::exchange(static_cast<Contents&>(from), {});
}

void Layer::take(std::size_t partition, const RecordsReceiver& receive) {
  Contents contents = extract(partition);
  for (Block& block : contents.blocks) {
    receive(block.records);
    block = {};
  }
  for (Scratch::Extent& extent : contents.spilled) read_spilled(std::exchange(extent, {}), receive);
}

void Layer::read(HashRange slice, const RecordsReceiver& receive) const {
  CENSUS_ASSERT(range_.bits == 0);
  const unsigned finer = bits_ - std::min(bits_, slice.bits);
  const Word first = slice.index >> (slice.bits + finer - bits_) << finer;
  for (Word i = first; i < first + (Word{1} << finer); ++i) {
    const Partition& partition = partitions_[i];
    const std::shared_lock lock(partition.mutex);
    for (const Block& block : partition.blocks) receive(block.records);
    for (const Scratch::Extent& extent : partition.spilled) read_spilled(extent, receive);
  }
}

Words Layer::sample(std::size_t states) const {
  const std::size_t words = store_.state_words();
  Words found;
  for (Word turn = 0; found.size() < states * words && (turn < partitions() || !found.empty());
       ++turn) {
    // An odd stride meets every partition, and spreads the first ones.
    const Partition& partition = partitions_[turn * kMixFirst % partitions()];
    const std::shared_lock lock(partition.mutex);
    if (partition.blocks.empty()) continue;
    const Records& records = partition.blocks[mix(turn) % partition.blocks.size()].records;
    CENSUS_ASSERT(records.size > 0);
    found.resize(found.size() + words);
    load_field(records.data + mix(~turn) % records.size * records.record_bytes(),
               records.state_bytes, &found[found.size() - words]);
  }
  return found;
}

void Layer::absorb(Layer& other, std::size_t partition) {
  const HashRange own = slice(partition);
  CENSUS_ASSERT(other.home_ == home_);
  CENSUS_ASSERT(other.range_.bits >= own.bits &&
                other.range_.index >> (other.range_.bits - own.bits) == own.index);
  Partition& into = partitions_[partition];
  for (std::size_t i = 0; i < other.partitions(); ++i) {
    Contents contents = other.extract(i);
    const std::lock_guard lock(into.mutex);
    note_added(into, contents.size);
    std::move(contents.blocks.begin(), contents.blocks.end(), std::back_inserter(into.blocks));
    into.spilled.insert(into.spilled.end(), contents.spilled.begin(), contents.spilled.end());
  }
}

void Layer::pour_into(Layer& target) {
  CENSUS_ASSERT(&target != this);
  target.credit(LayerChecksum(balance_.exchange(0)));
  LayerWriter writer(target, count_bytes());
  for (std::size_t i = 0; i < partitions(); ++i) {
    take(i, [&](const Records& records) { writer.copy(records); });
    writer.flush();
  }
}

void Layer::spill(std::size_t partition, std::unique_lock<std::mutex>& store_lock) {
  Partition& from = partitions_[partition];
  {
    const std::unique_lock lock(from.mutex, std::try_to_lock);
    if (!lock || from.blocks.empty()) return;
    store_lock.unlock();
    Parcel parcel;
    for (const Block& block : from.blocks) {
      parcel.add(block.records);
      if (parcel.size() >= Parcel::kUsualBytes || &block == &from.blocks.back())
        from.spilled.push_back(store_.scratch()->write(parcel.take()));
    }
    from.blocks.clear();
  }
  store_lock.lock();
}

}  // namespace census::detail
