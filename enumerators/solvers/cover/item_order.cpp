#include <enumerators/solvers/cover/item_order.hpp>

#include <enumerators/solvers/common/vertex_order.hpp>
#include <enumerators/solvers/cover/tuning.hpp>

#include <cmath>
#include <numeric>

namespace census::detail {
namespace {

using Order = VertexOrder;

/// The logarithm of the states that all layers could have, if the frontier took every value.
double log_cost(const CoverInstance& instance, const Order& order) {
  const std::vector<std::uint32_t> place = places_in(order, instance.items.size());
  std::vector<std::uint32_t> first = place;
  std::vector<std::uint32_t> last(place.size());
  for (std::uint32_t option = 0; option < instance.options(); ++option) {
    std::uint32_t stage = kNoPlace;
    for (const auto& entry : instance.option(option)) stage = std::min(stage, place[entry.item]);
    if (stage == kNoPlace) continue;
    for (const auto& entry : instance.option(option)) {
      first[entry.item] = std::min(first[entry.item], stage);
      last[entry.item] = std::max(last[entry.item], stage);
    }
  }
  std::vector<double> bits(order.size() + 1);
  for (std::uint32_t item = 0; item < place.size(); ++item) {
    if (first[item] == kNoPlace) continue;
    const double own = std::log2(1.0 + instance.items[item].most);
    bits[first[item]] += own;
    bits[item < instance.primaries ? place[item] : last[item]] -= own;
  }
  std::partial_sum(bits.begin(), bits.end(), bits.begin());
  return log_total(bits);
}

}  // namespace

Order narrow_order(const CoverInstance& instance, const Runtime& runtime) {
  Order given = identity_on(instance.primaries);
  double pairs = 0;
  for (std::uint32_t option = 0; option < instance.options(); ++option)
    pairs += std::pow(instance.option(option).size(), 2);
  const double to_beat = log_cost(instance, given) - kWorthChanging;
  if (given.size() < 3 || pairs > cover_tuning::kMostPairs ||
      to_beat < std::log2(cover_tuning::kOrderingCostPerPair * pairs))
    return given;

  const double edges = std::min(pairs, std::pow(instance.items.size(), 2));
  const Reservation memory(runtime, "choosing the order of the items",
                           32 * edges + 8.0 * static_cast<double>(instance.entries.size()) +
                               128.0 * static_cast<double>(instance.items.size()));
  using Chooser = OrderChooser<Order>;
  const auto assess = [&](const Order& order) {
    return Chooser::Candidate{log_cost(instance, order), order};
  };
  Chooser chooser{runtime, kRoundingMargin, assess, {{to_beat, given}}};
  chooser.consider(given);
  // Two items are neighbours if some option has both.
  VertexOrder items;
  const auto items_of = [&](std::uint32_t option) -> const VertexOrder& {
    items.clear();
    for (const auto& entry : instance.option(option)) items.push_back(entry.item);
    return items;
  };
  chooser.consider_proposals(
      neighbours_in(instance.items.size(), instance.options(), items_of, runtime),
      instance.primaries);
  return std::move(chooser.best->plan);
}

}  // namespace census::detail
