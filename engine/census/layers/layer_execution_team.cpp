// How a layered execution is shared between MPI ranks.

#include <census/layers/layer_execution.hpp>

namespace census::detail {

/// The leader works alone while the layers are small, since an exchange costs more than they do.
void LayerExecution::recruit_if_large(std::uint64_t records) {
  constexpr std::uint64_t kWorthDividing = 1 << 12;
  if (!communicator_ || team_ || records < kWorthDividing) return;
  if (!communicator_->summon()) return communicator_.reset();
  Team& team = team_.emplace(*communicator_);
  try {
    const Value::List all = team.gather(identity());
    if (std::count(all.begin(), all.end(), all[0]) != std::ssize(all))
      throw ResourceError("its states mean other things on other ranks");
  } catch (const Error& error) {
    if (error.code() == ExitCode::disagreement) throw;
    team_.reset();
    communicator_.reset();
    return runtime_.tell(fmt::format("this search runs on rank 0 alone; {}", error.what()));
  }

  is_sound_ = false;
  store_.require_bits(team.bits());
  for (LayerPtr* slot : slots()) {
    if (!*slot || (*slot)->bits() >= team.bits()) continue;
    const LayerPtr coarse = std::exchange(*slot, empty_layer(team.bits()));
    coarse->pour_into(**slot);
  }
  command("adopt", description());
  team.redistribute(layers());
  is_sound_ = true;
}

void LayerExecution::command(const char* what, const Value& argument) {
  if (team_) team_->broadcast(Value::List{what, argument});
}

/// What the other ranks do in place of the driver. It ends with Team::Dismissed.
void LayerExecution::follow() {
  Team& team = team_.emplace(*communicator_);
  store_.require_bits(team.bits());
  try {
    team.gather(identity());
    if (!runtime_.scratch().empty()) Scratch::require_usable(runtime_.scratch());
    while (true) {
      const Value order = team.broadcast();
      Items items(order);
      const std::string& what = items.text();
      within_budget([&] {
        if (what == "adopt") adopt(items.value());
        while ((what == "adopt" || what == "load") && team.redistribute(layers())) {
        }
        if (what == "step") step(Clock::now() + std::chrono::nanoseconds(items.word()));
        if (what != "save") return;
        team.collect(layers(), {});
        require_balance(balances());
      });
    }
  } catch (const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    team.resign(error != nullptr ? error->code() : ExitCode::resources, failure.what());
    throw Team::Dismissed();
  }
}

}  // namespace census::detail
