#include <census/layers/layer.hpp>

#include <census/base/error.hpp>
#include <census/runtime/critical_path.hpp>
#include <census/text/parse.hpp>

#include <algorithm>

namespace census::detail {
namespace {

/// What an insertion costs, in nodes' worth.
constexpr std::uint64_t kWorkPerRecord = 4;

std::size_t partitions_for(std::size_t states, unsigned threads) {
  if (states < 256) return 1;
  return std::bit_ceil(std::clamp<std::size_t>(states / 4096, 16, std::max(256U, 4 * threads)));
}

}  // namespace

Count count_of(Limbs limbs) {
  if (limbs.size() <= 1) return limbs.empty() ? 0 : limbs[0];
  Integer value;
  mpz_import(value.get_mpz_t(), limbs.size(), -1, sizeof(Word), 0, 0, limbs.data());
  return Count(value);
}

Layer::Writer::Writer(Layer& layer, std::size_t count_words)
    : layer_(layer),
      width_(layer.state_words_ + count_words + 1),  // The spare word is for `times`.
      records_(layer.budget_->take(layer.partitions_.size() * kBatch * width_)),
      filled_(layer.partitions_.size()),
      pacer_(*layer.runtime_) {}

void Layer::Writer::flush(std::size_t partition) {
  const std::size_t records = std::exchange(filled_[partition], 0);
  layer_.partitions_[partition]->add(
      records_.subspan(partition * kBatch * width_, records * width_), width_);
  pacer_.step(kWorkPerRecord * records);
}

void Layer::Writer::flush() {
  for (std::size_t partition = 0; partition < filled_.size(); ++partition) {
    if (filled_[partition] > 0) flush(partition);
  }
  pacer_.settle();
}

Layer::Layer(MemoryBudget& budget, const Runtime& runtime, std::size_t state_words,
             std::size_t expected)
    : budget_(&budget),
      runtime_(&runtime),
      state_words_(state_words),
      partitions_(partitions_for(expected, runtime.threads())) {
  for (auto& partition : partitions_) {
    partition =
        std::make_unique<Partition>(budget, state_words, expected / partitions_.size() * 4 / 5);
  }
}

Layer Layer::next(const Expander& expand, bool keep) {
  Layer following(*budget_, *runtime_, state_words_, size());
  pour_into(following, keep, expand);
  return following;
}

void Layer::add(std::span<const Word> state) {
  std::vector<Word> record(state.begin(), state.end());
  record.push_back(1);
  partitions_[hash_of(state.data(), state_words_) & (partitions_.size() - 1)]->add(record,
                                                                                   record.size());
}

void Layer::clear() {
  partitions_.resize(1);
  partitions_[0]->clear();
}

void Layer::pour_into(Layer& target, bool keep, const Expander& expand, std::size_t count_words) {
  const std::size_t words = std::max(count_words, this->count_words());
  std::atomic<std::size_t> taken = 0;
  const Runtime runtime = workers();
  // A writer's buffers must be worth their filling, so a small layer gets few.
  const std::size_t writers =
      std::min<std::size_t>({runtime.threads(), partitions_.size(), 1 + size() / 1024});
  runtime.parallel_for(writers, [&](std::uint64_t) {
    try {
      Writer writer(target, words);
      ParallelSteps steps(*runtime_);
      for (std::size_t index = taken++; index < partitions_.size(); index = taken++) {
        runtime_->check();
        steps.branch([&] {
          expand(*partitions_[index], writer);
          if (!keep) partitions_[index]->clear();
        });
      }
      writer.flush();
    } catch (...) {
      taken = partitions_.size();
      throw;
    }
  });
}

Runtime Layer::workers() const {
  constexpr std::uint64_t kStatesPerThread = 1 << 15;
  return size() < kStatesPerThread * runtime_->threads() ? on_cores(*runtime_) : *runtime_;
}

std::uint64_t Layer::size() const {
  std::uint64_t states = 0;
  for (const auto& partition : partitions_) states += partition->size();
  return states;
}

std::size_t Layer::count_words() const {
  std::size_t words = 1;
  for (const auto& partition : partitions_) words = std::max(words, partition->count_words());
  return words;
}

}  // namespace census::detail
