// States the problem to the method `recount`.

#include <enumerators/solvers/cover/instance.hpp>

#include <enumerators/solvers/cover/item_order.hpp>
#include <enumerators/solvers/recount/method.hpp>
#include <enumerators/solvers/recount/rules.hpp>

#include <ranges>

namespace census::detail {
namespace {

/// What some options do together: how often they take each primary item, and for each secondary one
/// its code in an Agreement.
using Effect = std::map<std::uint32_t, recount::Int>;

/// Nothing if they clash.
std::optional<Effect> effect_of(const CoverInstance& instance,
                                const std::vector<std::uint32_t>& options) {
  Effect effect;
  for (const std::uint32_t option : options) {
    for (const auto& [item, colour] : instance.option(option)) {
      recount::Int& amount = effect[item];
      if (item >= instance.primaries && amount != 0 && (colour == 0 || amount != colour + 1))
        return {};
      amount = item < instance.primaries ? amount + 1 : colour + 1;
    }
  }
  return effect;
}

/// A variable takes one of the orbits that start with an item, or none. If that item may be taken
/// more than once, each has a variable to itself.
recount::Rules rules_of(const CoverInstance& instance, const Permutation& symmetry,
                        const Runtime& runtime) {
  const VertexOrder order = narrow_order(instance, runtime);
  const std::vector<std::uint32_t> places = places_in(order, instance.items.size());
  Reservation memory(runtime, "the rules of recount",
                     100 * static_cast<double>(instance.entries.size()));
  std::vector<std::vector<Effect>> starting(order.size());
  for (const std::vector<std::uint32_t>& orbit : cycles_of(symmetry)) {
    runtime.charge(16 * static_cast<double>(instance.option(orbit[0]).size()));
    std::uint32_t first = kNoPlace;
    std::optional<Effect> effect = effect_of(instance, orbit);
    for (const auto& [item, amount] : effect.value_or(Effect()))
      first = std::min(first, places[item]);
    if (effect && first != kNoPlace) starting[first].push_back(std::move(*effect));
  }

  recount::Rules rules{.orders = {{}}};
  std::vector<std::vector<recount::Term>> terms(instance.items.size());
  const auto add_variable = [&](std::span<const Effect> effects) {
    const recount::Var var = rules.orders[0].emplace_back(rules.add(effects.size() + 1));
    for (std::size_t i = 0; i < effects.size(); ++i) {
      for (const auto& [item, amount] : effects[i]) {
        if (terms[item].empty() || terms[item].back().var != var) {
          memory.grow(8 * static_cast<double>(effects.size()));
          runtime.charge(static_cast<double>(effects.size()));
          terms[item].push_back({var, std::vector<recount::Int>(effects.size() + 1)});
        }
        terms[item].back().amounts[i + 1] = amount;
      }
    }
  };
  // An order cannot change a count. This is the reverse of that of `dp`.
  for (const std::uint32_t item : std::views::reverse(order)) {
    const std::vector<Effect>& effects = starting[places[item]];
    const std::size_t together = instance.items[item].most <= 1 ? effects.size() : 1;
    for (std::size_t i = 0; i < effects.size(); i += together)
      add_variable(std::span(effects).subspan(i, together));
  }
  for (std::uint32_t item = 0; item < terms.size(); ++item) {
    const CoverInstance::Item& bounds = instance.items[item];
    if (item < instance.primaries) {
      rules.sums.push_back(
          {std::move(terms[item]), recount::Set::between(bounds.least, bounds.most)});
    } else {
      rules.agreements.push_back({std::move(terms[item])});
    }
  }
  return rules;
}

}  // namespace

Method cover_recount() {
  return recount::method([](const Job& job, std::size_t motion, const Runtime& runtime) {
    const auto model = job.params.model<CoverModel>();
    const Permutation symmetry =
        motion == 0 ? identity_on(model->instance.options()) : model->symmetries.element(motion);
    return recount::Problem{rules_of(model->instance, symmetry, runtime)};
  });
}

}  // namespace census::detail
