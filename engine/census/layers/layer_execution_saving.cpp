// How a layered execution is saved and resumed.

#include <census/layers/layer_execution.hpp>

#include <census/problem/driver.hpp>
#include <census/text/words.hpp>

namespace census::detail {

/// All but the records themselves.
Value LayerExecution::description() {
  const std::vector<Layer*> all = layers();
  Value::List shapes;
  Value::List homes;  // Format 2 lacks them.
  for (std::size_t slot = 0; slot < all.size(); ++slot) {
    if (all[slot] == nullptr) continue;
    shapes.insert(shapes.end(), {slot, all[slot]->bits()});
    homes.emplace_back(Value::List(all[slot]->home().begin(), all[slot]->home().end()));
  }
  return Value::List{states_, source_records_, position(), shapes, homes};
}

void LayerExecution::adopt(const Value& description) {
  Items items(description);
  states_ = items.word();
  source_records_ = items.word();
  go_to(items.list());
  const std::vector<LayerPtr*> places = slots();
  Items shapes = items.list();
  for (std::optional<Items> homes = items.empty() ? std::nullopt : std::optional(items.list());
       !shapes.empty();) {
    LayerPtr& place = *places.at(shapes.word());
    const auto bits = static_cast<unsigned>(shapes.word());
    place = empty_layer(std::clamp(bits, store_.bits_for(0), store_.bits_for(1e18)),
                        homes ? homes->list().words() : Words());
  }
  has_started_ = true;
}

void LayerExecution::restore(const Snapshot& snapshot) {
  path_ = snapshot.file;
  probe_ = layout_probe();
  within_budget([&] {
    const int format = LayerFileReader::format_of(path_);
    if (format > 1) load(LayerFileReader(path_));
    if (format != 1) return;
    LayerFileV1 file(path_);
    load(file);
    has_started_ = true;
  });
  has_file_ = has_started_;
  deepen_probe();
}

/// Each resumption repeats the probe, so it must stay a small part of the work that is saved.
void LayerExecution::deepen_probe() {
  constexpr std::uint64_t kFewestStates = 64;
  constexpr std::uint64_t kMostStates = 1 << 16;
  const std::uint64_t wanted = std::min(kFewestStates + states_ / 16, kMostStates);
  while (probe_ && !probe_->has_ended() && probe_->states() < wanted && !runtime_.stop_requested())
    probe_->descend();
}

bool LayerExecution::has_layout(const LayerFileHeader::Layout& saved) {
  LayoutProbe& probe = probe_.value();
  for (; probe.depth() < saved.depth && !probe.has_ended(); probe.descend()) runtime_.check();
  return probe.depth() == saved.depth && probe.fingerprint() == saved.fingerprint;
}

void LayerExecution::load(LayerFileV1&) { refuse_layer_file(path_); }

void LayerExecution::load(LayerFileReader file) {
  const LayerFileHeader& header = file.header();
  seat_.require_own(header);
  if (header.identity != identity() || (header.layout && !has_layout(*header.layout))) {
    if (runtime_.scope() != nullptr) runtime_.scope()->try_earlier_orders();
    return seat_.tell_of_fresh_start(runtime_);
  }
  adopt(header.position);
  recruit_if_large(states_ + source_records_);
  if (seat_.team) command("load");
  const std::vector<Layer*> all = layers();
  std::uint64_t waiting = 0;
  for (std::string parcel; !(parcel = file.next_parcel()).empty();) {
    runtime_.check();
    waiting += parcel.size();
    // The file has checksums of its own, and its records were checked as they were saved.
    Parcel::open(std::move(parcel), [&](const Records& records, Address address) {
      all.at(address.layer)->credit(checksum_of(records));
      all[address.layer]->add(records, address.slice);
    });
    if (!seat_.team || waiting < seat_.team->backlog_bytes(store_)) continue;
    seat_.team->redistribute(all, true);
    waiting = 0;
  }
  if (seat_.team) seat_.team->redistribute(all);
}

std::vector<LayerChecksum> LayerExecution::balances() {
  std::vector<LayerChecksum> all;
  for (const Layer* layer : layers())
    all.push_back(layer != nullptr ? layer->balance() : LayerChecksum());
  return all;
}

bool LayerExecution::snapshot(Snapshot& into) {
  constexpr std::uint64_t kSavedInAMoment = 128 << 20;
  if (!has_changed_ || !is_sound_ || (seat_.team && seat_.team->is_disbanded())) return has_file_;
  const std::vector<Layer*> all = layers();
  std::uint64_t bytes = 0;
  for (const Layer* layer : all) bytes += layer != nullptr ? layer->bytes() : 0;
  bool has_told = false;
  const auto tell_if_stopping = [&] {
    if (!runtime_.stop_requested() || bytes < kSavedInAMoment || std::exchange(has_told, true))
      return;
    runtime_.tell(fmt::format("saving about {} of layers{} before stopping", size_text(bytes),
                              seat_.team ? " from each rank" : ""));
  };

  const LayoutProbe& probe = probe_.value();
  is_sound_ = !seat_.team;  // A team that fails here is out of step.
  LayerFileWriter file(
      path_, {into.record.name, identity(), depth(), states_, whereabouts(), description(),
              seat_.part(), LayerFileHeader::Layout{probe.depth(), probe.fingerprint()}});
  std::vector<LayerChecksum> unsaved = balances();
  const auto write = [&](std::string parcel) {
    tell_if_stopping();
    file.add(parcel);
    Parcel::open(std::move(parcel), [&](const Records& records, Address address) {
      unsaved.at(address.layer) += -checksum_of(records);
    });
  };
  if (seat_.team) command("save");
  seat_.team ? seat_.team->collect(all, write) : for_each_parcel(all, write);
  require_balance(unsaved);  // Damaged layers must not replace the last good file.
  file.commit();
  is_sound_ = true;
  has_changed_ = false;
  return has_file_ = true;
}

}  // namespace census::detail
