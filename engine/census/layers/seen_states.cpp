#include <census/layers/layer_writer.hpp>
#include <census/layers/seen_states.hpp>

namespace census::detail {

void SeenStates::clear() {
  layer_ = nullptr;
  table_.reset();
}

void SeenStates::prepare(const Layer& pending) {
  constexpr std::uint64_t kNarrow = 16;
  constexpr std::uint64_t kMostInTable = 1U << 30;
  if (!layer_) layer_ = std::make_unique<Layer>(store_, pending.bits());
  const std::uint64_t states = layer_->records();
  const std::uint64_t table_bytes = states * (3 * (store_.state_bytes() + 16) + 24);
  const bool wants_table = kNarrow * pending.records() < states && states < kMostInTable &&
                           table_bytes < store_.budget().limit() / 4;
  if (!wants_table) {
    table_.reset();
    const unsigned bits = std::max(pending.bits(), store_.bits_for(static_cast<double>(states)));
    if (layer_->bits() >= bits) return;
    const LayerPtr coarse = std::exchange(layer_, std::make_unique<Layer>(store_, bits));
    coarse->pour_into(*layer_);
  } else if (!table_) {
    table_.emplace(store_.budget(), store_.state_bytes()).reset(1, 1);
    layer_->read({}, [&](const Records& records) {
      store_.charge(0);
      table_->add(records);
    });
  }
}

void SeenStates::remove_from(StateTable& table, HashRange slice) const {
  if (table_) return table.remove(*table_);
  layer_->read(slice, [&](const Records& records) { table.remove(records); });
}

void SeenStates::add(Layer& visited, Layer* copy) {
  const std::size_t words = store_.state_words();
  Layer plain(store_, visited.bits());
  LayerWriter writer(table_ ? plain : *layer_);
  for (std::size_t i = 0; i < visited.partitions(); ++i) {
    visited.take(i, [&](const Records& records) {
      records.for_each([&](const Word* state, Limbs) { writer.add(state, words, kOneWay); });
      if (copy != nullptr) copy->add(records, visited.slice(i));
    });
    writer.flush();
    plain.take(i, [&](const Records& records) {
      if (table_) table_->add(records);
      layer_->add(records, plain.slice(i));
    });
  }
  layer_->credit(plain.balance());
  if (copy != nullptr) copy->credit(visited.balance());
}

}  // namespace census::detail
