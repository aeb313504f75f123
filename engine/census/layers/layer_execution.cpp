#include <census/layers/layer_execution.hpp>

#include <census/platform/hardware.hpp>
#include <census/problem/driver.hpp>
#include <census/text/words.hpp>

#include <algorithm>
#include <set>

namespace census::detail {

void LayerExecution::run(Seat seat) {
  seat_ = std::move(seat);
  if (seat_.team) follow();
  drive(*this, runtime_, {.saving = seat_.saving ? &*seat_.saving : nullptr});
  seat_.team.reset();
  seat_.communicator.reset();
}

bool LayerExecution::advance(Clock::time_point until) {
  // Only the leader hears of a stop, so the others must come back to it often.
  constexpr std::chrono::nanoseconds kLongestTeamStep = std::chrono::milliseconds(250);
  bool goes_on = true;
  within_budget([&] {
    if (!std::exchange(has_started_, true)) start();
    do {
      recruit_if_large(source_records_);
      has_changed_ = true;
      is_sound_ = false;
      if (seat_.team) command("step", kLongestTeamStep.count());
      goes_on = step(seat_.team ? std::min(until, Clock::now() + kLongestTeamStep) : until);
      is_sound_ = true;
      if (goes_on) deepen_probe();
      if (goes_on && !shortage_.empty()) throw OutOfMemory("{}", shortage_);
    } while (goes_on && Clock::now() < until && !runtime_.stop_requested());
  });
  has_changed_ = goes_on;
  return !goes_on;
}

std::optional<Progress> LayerExecution::progress() {
  const Scratch* scratch = store_.scratch();
  const bool has_spilled = scratch != nullptr && scratch->bytes() > 0;
  return Progress{
      .text = fmt::format("{}, {} states so far, {} in memory{}", whereabouts(), states_,
                          size_text(store_.budget().held()),
                          has_spilled ? " and " + size_text(scratch->bytes()) + " on disk" : "")};
}

void LayerExecution::begin_layer(std::uint64_t records) {
  constexpr double kFastestGrowth = 32;
  growth_ = std::clamp(static_cast<double>(records) / static_cast<double>(source_records_), 1.0,
                       kFastestGrowth);
  source_records_ = std::max<std::uint64_t>(records, 1);
  merged_records_ = 0;
  states_when_full_.reset();
}

LayerPtr LayerExecution::following_layer(const Words& home) {
  return empty_layer(store_.bits_for(static_cast<double>(source_records_) * growth_), home);
}

LayerPtr LayerExecution::first_layer(const Words& state) {
  LayerPtr layer = empty_layer(store_.bits_for(1));
  if (!seat_.team || seat_.team->leads()) layer->add(state);
  if (seat_.team) seat_.team->redistribute({layer.get()});
  begin_layer(1);
  return layer;
}

/// Where many states have the same child, a target must be merged before its own pass.
std::uint64_t LayerExecution::records_worth_merging() const {
  constexpr std::uint64_t kFewRecords = 1 << 19;
  return 4 * std::max({source_records_, merged_records_, kFewRecords});
}

bool LayerExecution::tidy(Layer& source, const std::vector<Layer*>& targets) {
  MemoryBudget& budget = store_.budget();
  const bool was_full = was_stuck_.exchange(false) || store_.is_stuck();
  for (Layer* target : targets) {
    if (!was_full && target->records() <= records_worth_merging()) continue;
    merge_records(*target);
    merged_records_ = std::max(merged_records_, target->records());
  }
  if (!was_full) return true;
  merge_records(source);
  // A small gain, or one that lasted for only a few states, would have to be made again at once.
  const bool is_crawling =
      states_when_full_ && states_ - *states_when_full_ <= source_records_ / 64;
  states_when_full_ = states_;
  return (!is_crawling && budget.held() < budget.limit() - budget.limit() / 10) ||
         runtime_.stop_requested();
}

LayerExecution::Round LayerExecution::run_pass(Layer& source, const std::vector<Layer*>& targets,
                                               Pass pass, const std::function<Value()>& findings) {
  const bool has_room = tidy(source, targets);
  pass.must_pause = [&] {
    if (store_.is_stuck()) was_stuck_ = true;
    return was_stuck_ || std::any_of(targets.begin(), targets.end(), [&](const Layer* target) {
             return target->records() > records_worth_merging();
           });
  };
  const auto visit = [&](const Pass& own) { return has_room ? drain(source, own) : 0; };
  Round round{.states = seat_.team ? while_exchanging(targets, pass, visit) : visit(pass),
              .findings = {findings()}};
  round.is_complete = source.records() == 0;
  for (const Layer* target : targets) round.records.push_back(target->records());

  if (seat_.team) {
    Value::List mine{has_room ? "" : shortage_text(), round.is_complete, round.states,
                     round.findings[0]};
    mine.insert(mine.end(), round.records.begin(), round.records.end());
    round = {.records = std::vector<std::uint64_t>(targets.size())};
    for (const Value& report : seat_.team->gather(mine)) {
      Items items(report);
      if (const std::string& text = items.text(); !text.empty()) shortage_ = text;
      round.is_complete &= items.value() == Value(true);
      round.states += items.word();
      round.findings.push_back(items.value());
      for (std::uint64_t& records : round.records) records += items.word();
    }
  } else if (!has_room) {
    shortage_ = shortage_text();
  }
  if (round.is_complete) require_balance({source.balance()});
  return round;
}

void LayerExecution::require_balance(const std::vector<LayerChecksum>& own) {
  std::vector<LayerChecksum> sums = own;
  std::set<std::string> hosts;
  if (seat_.team) {
    Value::List mine{host_name()};
    for (LayerChecksum& sum : sums) mine.emplace_back(std::exchange(sum, {}).value());
    for (const Value& report : seat_.team->gather(mine)) {
      Items items(report);
      hosts.insert(items.text());
      for (LayerChecksum& sum : sums) sum += LayerChecksum(items.word());
    }
    if (!seat_.team->leads()) return;
  }
  if (std::ranges::all_of(sums, [](const LayerChecksum& sum) { return sum.value() == 0; })) return;
  is_sound_ = false;
  refuse_damaged_layer(fmt::format("layer {}", depth()),
                       hosts.empty() ? host_name() : join({hosts.begin(), hosts.end()}, " or "));
}

std::string LayerExecution::shortage_text() {
  std::uint64_t largest = 0;
  for (const Layer* layer : layers())
    largest = std::max(largest, layer != nullptr ? layer->records() : 0);
  return fmt::format(
      "out of memory in layer {}, with {} used{}; {}{}", depth() + 1,
      size_text(store_.budget().peak()),
      largest > 0 ? fmt::format(" and {} states in the largest layer so far", largest) : "",
      runtime_.memory_limit_text(),
      store_.scratch() == nullptr ? message(", and <<scratch DIR>> lets layers spill to disk")
                                  : "");
}

void LayerExecution::within_budget(const std::function<void()>& work) {
  try {
    work();
  } catch (const MemoryBudget::Exhausted&) {
    is_sound_ = false;
    throw OutOfMemory("{}", shortage_text());
  }
}

std::vector<Layer*> LayerExecution::layers() {
  std::vector<Layer*> all;
  for (const LayerPtr* slot : slots()) all.push_back(slot->get());
  return all;
}

}  // namespace census::detail
