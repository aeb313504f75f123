#include <census/layers/layer_index.hpp>

#include <census/layers/pass.hpp>

#include <algorithm>
#include <numeric>

namespace census::detail {
namespace {

/// The hash's high bits chose the slice, so its low bits choose the bucket.
std::size_t bucket_of(Word hash, std::size_t buckets) {
  return (hash & 0xFFFF'FFFF) * buckets >> 32;
}

std::size_t longest_count(const States& states) {
  Words any(states.count_words);
  states.for_each([&](const Word*, Limbs count) {
    for (std::size_t i = 0; i < count.size(); ++i) any[i] |= count[i];
  });
  while (any.size() > 1 && any.back() == 0) any.pop_back();
  return (any.size() - 1) * sizeof(Word) + (std::bit_width(any.back()) + 7) / 8;
}

}  // namespace

LayerIndex::LayerIndex(Layer& layer)
    : state_bytes_(static_cast<std::uint32_t>(layer.store().state_bytes())) {
  std::mutex mutex;
  const auto add_part = [&](StateTable& table, HashRange slice) {
    Part part = part_of(table.states(), slice, layer.store());
    table.reset(0, 1);
    const std::lock_guard lock(mutex);
    parts_.push_back(std::move(part));
  };
  drain_all(layer, {.work = [](const Pass::Share& share) { share({}); }, .sift = add_part});
  std::sort(parts_.begin(), parts_.end(),
            [](const Part& a, const Part& b) { return a.last_hash < b.last_hash; });
}

LayerIndex::Part LayerIndex::part_of(const States& states, HashRange slice, LayerStore& store) {
  const std::size_t buckets = states.size / 2 + 1;
  const std::size_t count_bytes = longest_count(states);
  const std::size_t record_bytes = store.state_bytes() + count_bytes;
  CENSUS_ASSERT(count_bytes > 0);
  Part part{(slice.index << 1 << (63 - slice.bits)) | ~Word{0} >> slice.bits,
            static_cast<std::uint32_t>(buckets), static_cast<std::uint32_t>(count_bytes),
            store.budget().take((buckets + 1) * sizeof(std::uint32_t) + states.size * record_bytes +
                                kSlack)};
  const std::span starts(part.buffer.data<std::uint32_t>(), buckets + 1);
  const auto start_for = [&](const Word* state) -> std::uint32_t& {
    return starts[bucket_of(hash_of(state, states.state_words), buckets)];
  };
  std::fill(starts.begin(), starts.end(), 0);
  states.for_each([&](const Word* state, Limbs) { ++start_for(state); });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  states.for_each([&](const Word* state, Limbs count) {
    char* const record =
        part.buffer.data() + starts.size_bytes() + --start_for(state) * record_bytes;
    std::memcpy(record, state, store.state_bytes());
    std::memcpy(record + store.state_bytes(), count.data(), count_bytes);
  });
  CENSUS_ASSERT(starts.front() == 0 && starts.back() == states.size);
  return part;
}

Records LayerIndex::locate(const Word* state) const {
  const std::size_t last = words_for(state_bytes_) - 1;
  if (parts_.empty()) return {};
  const Word hash = hash_of(state, last + 1);
  const auto is_before = [&](const Part& each) { return each.last_hash < hash; };
  // The slices of a large layer are mostly equal, so the hash tells which it is.
  auto part = parts_.begin() + static_cast<std::ptrdiff_t>((hash >> 32) * parts_.size() >> 32);
  if (is_before(*part) || (part != parts_.begin() && !is_before(part[-1])))
    part = std::partition_point(parts_.begin(), parts_.end() - 1, is_before);
  const auto* starts = part->buffer.data<std::uint32_t>() + bucket_of(hash, part->buckets);
  const char* records = part->buffer.data() + (part->buckets + 1) * sizeof(std::uint32_t);
  for (std::size_t i = starts[0]; i < starts[1]; ++i) {
    const char* record = records + i * (state_bytes_ + part->count_bytes);
    if ((load_word(record + last * sizeof(Word)) & last_word_mask(state_bytes_)) == state[last] &&
        (last == 0 || std::memcmp(record, state, last * sizeof(Word)) == 0))
      return {record, 1, state_bytes_, part->count_bytes};
  }
  return {};
}

Limbs LayerIndex::find(const Word* state, Words& buffer) const {
  const Records found = locate(state);
  if (found.size == 0) return {};
  buffer.resize(words_for(found.count_bytes));
  load_field(found.data + found.state_bytes, found.count_bytes, buffer.data());
  return buffer;
}

Integer LayerIndex::ways_to(const Word* state) const {
  Words buffer;
  return count_of(find(state, buffer)).value();
}

}  // namespace census::detail
