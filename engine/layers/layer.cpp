#include <census/layers/layer.hpp>

#include <census/core/chain.hpp>
#include <census/core/error.hpp>
#include <census/core/parse.hpp>

#include <algorithm>

namespace census::detail {
namespace {

/// What an insertion costs, in nodes' worth.
constexpr std::uint64_t kWorkPerRecord = 4;

std::size_t shards_for(std::size_t states, unsigned threads) {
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
      records_(layer.account_->take(layer.shards_.size() * kBatch * width_)),
      filled_(layer.shards_.size()),
      pacer_(*layer.runtime_) {}

void Layer::Writer::flush(std::size_t shard) {
  const std::size_t records = std::exchange(filled_[shard], 0);
  layer_.shards_[shard]->add(records_.subspan(shard * kBatch * width_, records * width_), width_);
  pacer_.step(kWorkPerRecord * records);
}

void Layer::Writer::flush() {
  for (std::size_t shard = 0; shard < filled_.size(); ++shard) {
    if (filled_[shard] > 0) flush(shard);
  }
  pacer_.settle();
}

Layer::Layer(Account& account, const Runtime& runtime, std::size_t state_words,
             std::size_t expected)
    : account_(&account),
      runtime_(&runtime),
      state_words_(state_words),
      shards_(shards_for(expected, runtime.threads())) {
  for (auto& shard : shards_) {
    shard = std::make_unique<Shard>(account, state_words, expected / shards_.size() * 4 / 5);
  }
}

Layer Layer::next(const Expander& expand, bool keep) {
  Layer following(*account_, *runtime_, state_words_, size());
  pour_into(following, keep, expand);
  return following;
}

void Layer::add(std::span<const Word> state) {
  std::vector<Word> record(state.begin(), state.end());
  record.push_back(1);
  shards_[hash_of(state.data(), state_words_) & (shards_.size() - 1)]->add(record, record.size());
}

void Layer::clear() {
  shards_.resize(1);
  shards_[0]->clear();
}

void Layer::pour_into(Layer& target, bool keep, const Expander& expand, std::size_t count_words) {
  const std::size_t words = std::max(count_words, this->count_words());
  std::atomic<std::size_t> taken = 0;
  const Runtime runtime = workers();
  // A writer's buffers must be worth their filling, so a small layer gets few.
  const std::size_t writers =
      std::min<std::size_t>({runtime.threads(), shards_.size(), 1 + size() / 1024});
  runtime.parallel_for(writers, [&](std::uint64_t) {
    try {
      Writer writer(target, words);
      Fork fork(*runtime_);
      for (std::size_t index = taken++; index < shards_.size(); index = taken++) {
        runtime_->check();
        fork.branch([&] {
          expand(*shards_[index], writer);
          if (!keep) shards_[index]->clear();
        });
      }
      writer.flush();
    } catch (...) {
      taken = shards_.size();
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
  for (const auto& shard : shards_) states += shard->size();
  return states;
}

std::size_t Layer::count_words() const {
  std::size_t words = 1;
  for (const auto& shard : shards_) words = std::max(words, shard->count_words());
  return words;
}

void refuse_layer(std::uint64_t depth, const Account& account, const Runtime& runtime) {
  throw ResourceError("out of memory in layer {}, with {} used; the memory limit is {} (--memory)",
                      depth, size_text(account.peak()), size_text(runtime.memory()));
}

}  // namespace census::detail
