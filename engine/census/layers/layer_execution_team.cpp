// How a layered execution is shared between MPI ranks.

#include <census/layers/layer_execution.hpp>

#include <future>

namespace census::detail {

/// The leader works alone while the layers are small, since an exchange costs more than they do.
void LayerExecution::recruit_if_large(std::uint64_t records) {
  constexpr std::uint64_t kWorthDividing = 1 << 12;
  if (!seat_.communicator || seat_.team || records < kWorthDividing) return;
  seat_.recruit(identity(), runtime_);
  if (!seat_.team) return;

  Team& team = *seat_.team;
  is_sound_ = false;
  store_.require_bits(team.bits());
  for (LayerPtr* slot : slots()) {
    if (!*slot || (*slot)->bits() >= team.bits()) continue;
    const LayerPtr coarse = std::exchange(*slot, empty_layer(team.bits(), (*slot)->home()));
    coarse->pour_into(**slot);
  }
  command("adopt", description());
  team.redistribute(layers());
  is_sound_ = true;
}

Value LayerExecution::decided(const std::function<Value()>& decide) {
  if (!seat_.team) return decide();
  return seat_.team->broadcast(seat_.team->leads() ? decide() : Value());
}

/// The pass runs beside this thread, which sends on its full pages as they come. So the cores do
/// not wait for the network, unless that falls behind.
std::uint64_t LayerExecution::while_exchanging(
    const std::vector<Layer*>& targets, const Pass& pass,
    const std::function<std::uint64_t(const Pass&)>& visit) {
  constexpr auto kBetweenExchanges = std::chrono::milliseconds(10);
  Team& team = *seat_.team;
  const auto bytes_of_targets = [&] {
    std::uint64_t bytes = 0;
    for (const Layer* target : targets) bytes += target->bytes();
    return bytes;
  };
  const std::uint64_t backlog = team.backlog_bytes(store_);
  std::atomic<std::uint64_t> most_bytes = bytes_of_targets() + backlog;
  Pass own = pass;
  own.must_pause = [&] { return pass.must_pause() || bytes_of_targets() >= most_bytes; };
  std::future<std::uint64_t> visited = std::async(std::launch::async, visit, std::cref(own));
  try {
    while (team.redistribute(targets,
                             visited.wait_for(kBetweenExchanges) != std::future_status::ready))
      most_bytes = bytes_of_targets() + backlog;
  } catch (...) {
    most_bytes = 0;
    throw;
  }
  return visited.get();
}

void LayerExecution::command(const char* what, const Value& argument) {
  if (seat_.team) seat_.team->broadcast(Value::List{what, argument});
}

void LayerExecution::follow() {
  Team& team = *seat_.team;
  store_.require_bits(team.bits());
  const auto prepare = [&] {
    if (!runtime_.scratch().empty()) Scratch::require_usable(runtime_.scratch());
  };
  seat_.follow(identity(), prepare, [&](Items order) {
    const std::string& what = order.text();
    within_budget([&] {
      if (what == "adopt") adopt(order.value());
      while ((what == "adopt" || what == "load") && team.redistribute(layers())) {
      }
      if (what == "step") step(Clock::now() + std::chrono::nanoseconds(order.word()));
      if (what != "save") return;
      team.collect(layers(), {});
      require_balance(balances());
    });
  });
}

}  // namespace census::detail
