#include <census/layers/layer_writer.hpp>

#include <algorithm>

namespace census::detail {
namespace {

/// Its budget also pays for keeping track of the blocks in it.
class SharedBuffer : public MemoryBudget::Buffer {
 public:
  SharedBuffer(MemoryBudget& budget, std::size_t bytes, std::size_t blocks)
      : Buffer(budget.take(bytes + kSlack)), owner_(budget), bookkeeping_(blocks * sizeof(Block)) {
    budget.charge(bookkeeping_);
  }
  SharedBuffer(const SharedBuffer&) = delete;
  SharedBuffer& operator=(const SharedBuffer&) = delete;
  ~SharedBuffer() { owner_.refund(bookkeeping_); }

 private:
  MemoryBudget& owner_;
  std::size_t bookkeeping_;
};

}  // namespace

LayerWriter::LayerWriter(Layer& layer, std::size_t count_bytes, std::uint64_t work_per_record)
    : layer_(layer),
      home_(layer.home().empty() ? nullptr : layer.home().data()),
      work_per_record_(work_per_record),
      skipped_bits_(layer.range().bits),
      shift_(63 - layer.bits()),
      state_bytes_(layer.store().state_bytes()),
      cursors_(layer.partitions()),
      pages_(layer.partitions()) {
  set_count_bytes(count_bytes);
}

void LayerWriter::set_count_bytes(std::size_t bytes) {
  CENSUS_ASSERT(bytes > 0);
  record_bytes_ = state_bytes_ + bytes;
  count_words_ = words_for(bytes);
  excess_ = ~last_word_mask(bytes);
}

/// The product, in as many words as records now have room for.
Limbs LayerWriter::fitted(Limbs count, Word times) {
  assert(times != 0 && !count.empty());
  const std::size_t words = std::max(count.size() + 1, count_words_);
  if (product_.size() < words) product_.resize(words);
  __uint128_t carry = 0;
  std::size_t last = 0;
  for (std::size_t i = 0; i < words; ++i, carry >>= 64) {
    if (i < count.size()) carry += __uint128_t{count[i]} * times;
    product_[i] = static_cast<Word>(carry);
    if (product_[i] != 0) last = i;
  }
  const std::size_t bytes = last * sizeof(Word) + (std::bit_width(product_[last]) + 7) / 8;
  if (state_bytes_ + bytes > record_bytes_) {
    flush();
    set_count_bytes(bytes);
  }
  return {product_.data(), count_words_};
}

void LayerWriter::copy(const Records& records) {
  const std::size_t words = words_for(state_bytes_);
  records.for_each([&](const Word* state, Limbs count) { put<false>(state, words, count, 1); });
}

void LayerWriter::copy(const States& states) {
  if (states.state_words == 1)
    return states.for_each([&](const Word* state, Limbs count) { put<false>(state, 1, count, 1); });
  states.for_each(
      [&](const Word* state, Limbs count) { put<false>(state, states.state_words, count, 1); });
}

void LayerWriter::turn_page(Cursor& cursor) {
  const std::size_t partition = &cursor - cursors_.data();
  const bool is_first = cursor.next == nullptr;
  if (is_first) {
    open_.push_back(partition);
  } else {
    close_page(partition);
  }
  LayerStore& store = layer_.store();
  store.make_room();
  // Among many workers, few records go from any one of them to any one partition.
  constexpr unsigned kManyWorkers = 32;
  const std::size_t page =
      MemoryBudget::page_bytes() / (is_first && store.most_workers() >= kManyWorkers ? 16 : 1);
  const std::size_t bytes = 8 * record_bytes_ <= page ? page : 4 * record_bytes_ + kSlack;
  pages_[partition] = store.budget().take(bytes);
  cursor.next = pages_[partition].data();
  cursor.end = cursor.next + (bytes - kSlack - record_bytes_ + 1);
}

Records LayerWriter::records_in(std::size_t partition) const {
  const char* const data = pages_[partition].data();
  assert((cursors_[partition].next - data) % record_bytes_ == 0);
  return {data, static_cast<std::uint32_t>((cursors_[partition].next - data) / record_bytes_),
          static_cast<std::uint32_t>(state_bytes_),
          static_cast<std::uint32_t>(record_bytes_ - state_bytes_)};
}

void LayerWriter::close_page(std::size_t partition) {
  const Records records = records_in(partition);
  cursors_[partition] = {};
  written_ += {};  // Folds the sum, which would otherwise overflow at last.
  layer_.append(partition, {records, std::move(pages_[partition])});
  charge(work_per_record_ * records.size);
}

/// Among many threads most pages end short, and a buffer for each would cost more than its records.
void LayerWriter::close_short_pages(std::span<const std::uint32_t> partitions, std::size_t bytes) {
  if (partitions.empty()) return;
  const auto shared =
      std::make_shared<SharedBuffer>(layer_.store().budget(), bytes, partitions.size());
  char* out = shared->data();
  for (const std::uint32_t partition : partitions) {
    Records records = records_in(partition);
    std::memcpy(out, records.data, records.bytes());
    records.data = std::exchange(out, out + records.bytes());
    cursors_[partition] = {};
    pages_[partition] = {};
    layer_.append(partition, {records, {}, shared});
  }
  CENSUS_ASSERT(out == shared->data() + bytes);
  charge(work_per_record_ * bytes / record_bytes_);
}

void LayerWriter::flush() {
  layer_.credit(std::exchange(written_, {}));
  // Neighbours share a buffer, since a pass frees them at about the same time.
  std::sort(open_.begin(), open_.end());
  std::vector<std::uint32_t> short_ones;
  std::size_t short_bytes = 0;
  for (const std::uint32_t partition : std::exchange(open_, {})) {
    const std::size_t bytes = cursors_[partition].next - pages_[partition].data();
    if (2 * bytes >= std::max(pages_[partition].size(), MemoryBudget::page_bytes())) {
      close_page(partition);
      continue;
    }
    short_ones.push_back(partition);
    short_bytes += bytes;
    if (short_bytes >= MemoryBudget::page_bytes())
      close_short_pages(std::exchange(short_ones, {}), std::exchange(short_bytes, 0));
  }
  close_short_pages(short_ones, short_bytes);
}

}  // namespace census::detail
