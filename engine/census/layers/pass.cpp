#include <census/layers/pass.hpp>

#include <census/platform/hardware.hpp>
#include <census/runtime/task_graph.hpp>

#include <algorithm>

namespace census::detail {
namespace {

using namespace std::chrono_literals;

/// What the threads of one pass share.
struct PassState {
  Layer& layer;
  const Pass& pass;
  std::size_t quota;  // The most partitions that one worker takes.
  std::atomic<std::size_t> next_partition = 0;
  std::atomic<std::uint64_t> visited = 0;
  std::atomic<bool> is_pausing = false;
};

/// One thread's part in a pass.
class Drainer {
 public:
  explicit Drainer(PassState& shared)
      : shared_(shared),
        pass_(shared.pass),
        store_(shared.layer.store()),
        table_(store_.borrow_table()) {}

  void run(const Pass::Visitor& visit) {
    visit_ = &visit;
    Layer& layer = shared_.layer;
    {
      ParallelSteps steps(store_.runtime());
      for (std::size_t taken = 0; taken < shared_.quota; ++taken) {
        const std::size_t partition = shared_.next_partition++;
        if (partition >= layer.partitions()) break;
        if (layer.size_of(partition).records == 0) continue;
        steps.branch([&] { work_on(layer, partition); });
        if (must_pause(0s)) break;
      }
    }
    layer.credit(-taken_);
    store_.return_table(std::move(table_));
  }

 private:
  /// A pause within a partition means merging it again, so `until` may be overrun by `patience`.
  bool must_pause(Clock::duration patience) {
    const bool is_due = store_.runtime().stop_requested() ||
                        (pass_.work && ((pass_.must_pause && pass_.must_pause()) ||
                                        Clock::now() - patience > pass_.until));
    if (is_due) shared_.is_pausing = true;
    return shared_.is_pausing;
  }

  void work_on(Layer& layer, std::size_t partition) {
    const Layer::Size size = layer.size_of(partition);
    table_->reset(size.records, size.count_bytes);
    std::optional<Layer> parts;
    std::optional<LayerWriter> into_parts;
    layer.take(partition, [&](const Records& records) {
      if (!parts && table_->size() > records.size &&
          table_->bytes_with(records.size) > store_.most_table_bytes()) {
        const auto excess = static_cast<unsigned>(std::bit_width(size.records / table_->size()));
        parts.emplace(store_, std::min(excess, store_.bits_for(1e18)), layer.slice(partition),
                      layer.home());
        into_parts.emplace(*parts, size.count_bytes).copy(table_->states());
      }
      into_parts ? into_parts->copy(records) : table_->add(records);
    });
    if (!into_parts || !parts) return visit_table(layer, partition);

    // The partition is too large for a table, and has been divided.
    into_parts->flush();
    for (std::size_t part = 0; part < parts->partitions(); ++part) {
      if (parts->size_of(part).records == 0) continue;
      work_on(*parts, part);
      if (must_pause(kPatience)) break;
    }
    layer.absorb(*parts, partition);
  }

  void visit_table(Layer& layer, std::size_t partition) {
    store_.make_room();
    const bool sifts = pass_.sift && table_->size() > 0;
    // What is sifted out leaves the layer too.
    if (sifts) taken_.add(table_->states());
    if (sifts) pass_.sift(*table_, layer.slice(partition));
    const States states = table_->states();
    std::size_t done = 0;
    while (*visit_ && done < states.size && (done == 0 || !must_pause(kPatience))) {
      const States batch = states.part(done, batch_size_);
      const Clock::time_point start = Clock::now();
      (*visit_)(batch);
      done += batch.size;
      const Clock::duration took = Clock::now() - start;
      if (took < 200us && batch.size == batch_size_)
        batch_size_ = std::min(4 * batch_size_, kLargestBatch);
      if (took > 2ms) batch_size_ = (batch_size_ + 1) / 2;
    }
    shared_.visited += done;
    const LayerChecksum visited =
        !sifts || pass_.keep != nullptr ? checksum_of(states.part(0, done)) : LayerChecksum();
    taken_ += sifts ? -checksum_of(states.part(done, states.size)) : visited;
    if (pass_.keep != nullptr && done > 0) {
      pass_.keep->credit(visited);
      if (!keeper_) keeper_.emplace(*pass_.keep, layer.count_bytes());
      keeper_->copy(states.part(0, done));
      keeper_->flush();
    }
    if (done == states.size) return;
    Layer rest(store_, 0, layer.slice(partition), layer.home());
    LayerWriter writer(rest, layer.count_bytes());
    writer.copy(states.part(done, states.size));
    writer.flush();
    layer.absorb(rest, partition);
  }

  static constexpr Clock::duration kPatience = 200ms;
  static constexpr std::size_t kLargestBatch = 4096;

  PassState& shared_;
  const Pass& pass_;
  LayerStore& store_;
  const Pass::Visitor* visit_ = nullptr;
  std::unique_ptr<StateTable> table_;
  std::optional<LayerWriter> keeper_;
  std::size_t batch_size_ = 16;
  LayerChecksum taken_;  // Of the merged states that have left the layer.
};

}  // namespace

std::uint64_t drain(Layer& layer, const Pass& pass) {
  constexpr std::uint64_t kRecordsPerThread = 1 << 15;
  constexpr std::uint64_t kRecordsPerWorker = 1 << 10;
  CENSUS_ASSERT(pass.keep != &layer);
  const Runtime& all = layer.store().runtime();
  const Runtime runtime = layer.records() < kRecordsPerThread * all.threads() ? on_cores(all) : all;
  // A worker's pages must be worth their filling, so a small layer gets few.
  const auto workers =
      std::min<std::uint64_t>({planned_threads(runtime), layer.store().most_workers(),
                               layer.partitions(), 1 + layer.records() / kRecordsPerWorker});
  // Recorded workers run one after another, so each must leave the others their part.
  const bool is_recorded = context_of(runtime).task_graph != nullptr;
  PassState shared{layer, pass, (layer.partitions() - 1) / (is_recorded ? workers : 1) + 1};
  const Pass::Share share = [&](const Pass::Visitor& visit) { Drainer(shared).run(visit); };
  layer.set_draining(true);
  without_stop(runtime).parallel_for(workers, [&](std::uint64_t) {
    try {
      pass.work ? pass.work(share) : share({});
    } catch (...) {
      shared.is_pausing = true;
      throw;
    }
  });
  layer.set_draining(false);
  return shared.visited;
}

std::uint64_t drain_all(Layer& layer, Pass pass) {
  LayerStore& store = layer.store();
  pass.must_pause = [&] { return store.is_stuck(); };
  const std::uint64_t visited = drain(layer, pass);
  store.runtime().check();
  if (layer.records() > 0) throw MemoryBudget::Exhausted();
  if (layer.balance().value() != 0) refuse_damaged_layer("a layer that was kept", host_name());
  return visited;
}
}  // namespace census::detail
