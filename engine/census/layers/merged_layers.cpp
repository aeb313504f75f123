#include <census/layers/merged_layers.hpp>

#include <census/layers/home.hpp>

#include <cmath>

namespace census::detail {
namespace {

/// The states with counts of one word, from 1 to the modulus, since a count of 0 is no record.
States reduced(const States& states, Word modulus, Words& buffer) {
  const std::size_t words = states.state_words;
  buffer.resize(states.size * (words + 1));
  Word* next = buffer.data();
  states.for_each([&](const Word* state, Limbs count) {
    for (std::size_t i = 0; i < words; ++i) *next++ = state[i];
    const bool is_word = count.size() == 1 || (count.size() == 2 && count[1] == 0);
    const Word rest =
        is_word ? count[0] % modulus : mpn_mod_1(count.data(), std::ssize(count), modulus);
    *next++ = rest != 0 ? rest : modulus;
  });
  return {buffer.data(), states.size, words + 1, words, 1};
}

}  // namespace

Answer MergedLayers::count(bool is_split) { return count(is_split, 0, Seat(runtime_, kSuffix)); }

Answer MergedLayers::count(bool is_split, Word modulus, Seat seat) {
  is_split_ = is_split;
  modulus_ = modulus;
  run(std::move(seat));
  std::erase_if(parts_, [](const auto& part) { return part.second == 0; });
  return {.quantities = {{"count", total_}}, .by = std::move(parts_), .nodes = states_};
}

void MergedLayers::visit_all(const std::function<void(const Summary&)>& on_layer) {
  on_layer_ = on_layer;
  run({});
}

std::vector<LayerPtr> MergedLayers::keep_all() {
  keeps_all_ = true;
  run(Seat(runtime_, kSuffix, Seat::Uses::checkpoint));
  return std::move(kept_);
}

void MergedLayers::start() { source_ = first_layer(problem_.root()); }

bool MergedLayers::step(Clock::time_point until) {
  if (!next_) {
    next_ = following_layer(next_home());
    if (keeps_all_) kept_.push_back(empty_layer(source_->bits()));
  }
  std::mutex mutex;
  Value::List totals;
  const auto expand = [&](const Pass::Share& share) {
    LayerWriter writer(*next_, source_->count_bytes(), LayerWriter::kWorkPerRecord);
    Subtotals found{.is_split = is_split_, .allows_bulk = !keeps_all_};
    Words buffer;
    share([&](const States& states) {
      problem_.expand(depth_, modulus_ != 0 ? reduced(states, modulus_, buffer) : states, writer,
                      found);
    });
    writer.flush();
    const std::lock_guard lock(mutex);
    if (!found.total.at_most(0)) totals.insert(totals.end(), {0, found.total.value()});
    for (const auto& [statistic, count] : found.parts)
      totals.insert(totals.end(), {statistic, count.value()});
  };
  const Round round =
      run_pass(*source_, {next_.get()},
               {.work = expand, .keep = keeps_all_ ? kept_.back().get() : nullptr, .until = until},
               [&] { return std::move(totals); });
  for (const Value& each : round.findings) add_totals(Items(each));
  states_ += round.states;
  summary_.states += round.states;
  if (!round.is_complete) return true;

  CENSUS_ASSERT(source_->records() == 0);
  if (on_layer_) on_layer_(summary_);
  if (static_cast<double>(summary_.states) > 4 * milestone_.states) look_ahead();
  summary_ = {0, round.records[0], next_->count_bytes()};
  source_ = std::move(next_);
  begin_layer(round.records[0]);
  ++depth_;
  return round.records[0] > 0;
}

/// Layers that are kept are looked up by their plain hashes.
Words MergedLayers::next_home() {
  constexpr std::uint64_t kWorthChoosing = 1 << 18;
  constexpr std::size_t kSample = 1 << 10;
  constexpr double kClassesPerRank = 512;
  if (keeps_all_ || source_records() < kWorthChoosing) return {};
  // Each rank must come to the same choice, though some have joined or resumed since the last.
  const Value choice = decided([&] {
    const Home home = depth_ < home_ends_ ? Home{source_->home(), home_ends_ - depth_}
                                          : choose_home(problem_, depth_, source_->sample(kSample),
                                                        kClassesPerRank * ranks());
    home_ends_ = depth_ + home.steps;
    return Value::List(home.bits.begin(), home.bits.end());
  });
  return Items(choice).words();
}

/// Refuses a count whose layers are growing far beyond the memory. The states are taken to be a
/// power of the problem's bound. That is about right where few of the frontier's values can occur,
/// and too low where most can.
void MergedLayers::look_ahead() {
  constexpr double kMargin = 4;
  const std::vector<double> bounds = problem_.layer_bounds();
  const Milestone now{static_cast<double>(summary_.states),
                      depth_ < bounds.size() ? bounds[depth_] : 0};
  const Milestone before = std::exchange(milestone_, now);
  if (before.bound <= 0 || now.bound <= before.bound || on_layer_ || !has_only_own_memory()) return;
  const double exponent =
      std::min(std::log(now.states / before.states) / std::log(now.bound / before.bound),
               std::log(now.states));
  const double greatest = std::ranges::max(std::span(bounds).subspan(depth_));
  const double states = std::min(now.states * std::pow(greatest / now.bound, exponent), 1e100);
  const double bytes = states * static_cast<double>(problem_.state_bytes() + next_->count_bytes());
  // A job that fills a small memory says so soon enough.
  if (bytes < kMargin * std::max(static_cast<double>(runtime_.memory()), 0x1p32)) return;
  throw OutOfMemory(
      "this is hopeless in memory: the layers are growing towards {:.0e} states or more, in {:.0e} "
      "bytes, and {}; <<scratch DIR>> lets layers spill to disk",
      states, bytes, runtime_.memory_limit_text());
}

/// They come as a statistic and a count in turn.
void MergedLayers::add_totals(Items totals) {
  while (!totals.empty()) {
    const std::int64_t statistic = totals.integer().get_si();
    const Integer& count = totals.integer();
    total_ += count;
    if (is_split_) parts_[statistic] += count;
  }
}

std::string MergedLayers::whereabouts() const {
  const std::size_t layers = problem_.layer_bounds().size();
  return fmt::format("layer {}{}", depth_, layers > 0 ? fmt::format(" of {}", layers - 1) : "");
}

Value MergedLayers::identity() const {
  const Words root = problem_.root();
  return Value::List{"dp",
                     problem_.state_bytes(),
                     hash_of(root.data(), root.size()),
                     problem_.encoding(),
                     is_split_,
                     keeps_all_};
}

LayoutProbe MergedLayers::layout_probe() const {
  // So few states must not be what runs the job's own store out of memory.
  const auto store = std::make_shared<LayerStore>(runtime_, store_.state_bytes());
  const auto expand = [this, store](std::uint64_t depth, const std::vector<Words>& states,
                                    const LayoutProbe::Receiver& receive) {
    const std::size_t words = store_.state_words();
    Words parents;
    for (const Words& state : states) {
      parents.insert(parents.end(), state.begin(), state.end());
      parents.push_back(1);
    }
    Layer children(*store, 0);
    LayerWriter writer(children);
    Subtotals unused{.allows_bulk = !keeps_all_};
    problem_.expand(depth, {parents.data(), states.size(), words + 1, words, 1}, writer, unused);
    writer.flush();
    children.read({}, [&](const Records& records) {
      records.for_each([&](const Word* child, Limbs) { receive(Words(child, child + words)); });
    });
  };
  return {problem_.root(), expand};
}

Value MergedLayers::position() const {
  Value::List totals;
  if (!is_split_) totals = {0, total_};
  for (const auto& [statistic, count] : parts_) totals.insert(totals.end(), {statistic, count});
  return Value::List{depth_, kept_.size(), totals};
}

void MergedLayers::go_to(Items position) {
  depth_ = position.word();
  kept_.resize(position.word());
  add_totals(position.list());
}

std::vector<LayerPtr*> MergedLayers::slots() {
  std::vector<LayerPtr*> all{&source_, &next_};
  for (LayerPtr& layer : kept_) all.push_back(&layer);
  return all;
}

}  // namespace census::detail
