#include <enumerators/solvers/cover/item_order.hpp>

#include <enumerators/solvers/common/vertex_order.hpp>

#include <cmath>
#include <numeric>

namespace census::detail {
namespace {

using Order = VertexOrder;

/// The logarithm of the states that all layers could have, if the frontier took every value.
double log_cost(const CoverInstance& instance, const Order& order) {
  std::vector<std::uint32_t> place(instance.items.size(), ~0U);
  for (std::uint32_t i = 0; i < order.size(); ++i) place[order[i]] = i;
  std::vector<std::uint32_t> first = place;
  std::vector<std::uint32_t> last(place.size());
  for (std::uint32_t option = 0; option < instance.options(); ++option) {
    std::uint32_t stage = ~0U;
    for (const auto& entry : instance.option(option)) stage = std::min(stage, place[entry.item]);
    if (stage == ~0U) continue;
    for (const auto& entry : instance.option(option)) {
      first[entry.item] = std::min(first[entry.item], stage);
      last[entry.item] = std::max(last[entry.item], stage);
    }
  }
  std::vector<double> bits(order.size() + 1);
  for (std::uint32_t item = 0; item < place.size(); ++item) {
    if (first[item] == ~0U) continue;
    const double own = std::log2(1.0 + instance.items[item].most);
    bits[first[item]] += own;
    bits[item < instance.primaries ? place[item] : last[item]] -= own;
  }
  std::partial_sum(bits.begin(), bits.end(), bits.begin());
  const double widest = *std::max_element(bits.begin(), bits.end());
  double sum = 0;
  for (const double each : bits) sum += std::exp2(each - widest);
  return widest + std::log2(sum);
}

}  // namespace

Order narrow_order(const CoverInstance& instance, const Runtime& runtime) {
  constexpr double kMostPairs = 2e8;
  constexpr double kWorthChanging = 0.6;  // In bits: one and a half times fewer states.
  Order best(instance.primaries);
  std::iota(best.begin(), best.end(), 0);
  double pairs = 0;
  for (std::uint32_t option = 0; option < instance.options(); ++option)
    pairs += std::pow(instance.option(option).size(), 2);
  double least = log_cost(instance, best) - kWorthChanging;
  // No order can save more than the search for it would cost.
  if (best.size() < 3 || pairs > kMostPairs || least < std::log2(4 * pairs)) return best;

  const double edges = std::min(pairs, std::pow(instance.items.size(), 2));
  const Reservation memory(runtime, "choosing the order of the items",
                           32 * edges + 8.0 * static_cast<double>(instance.entries.size()) +
                               128.0 * static_cast<double>(instance.items.size()));
  const auto consider = [&](Order order) {
    for (int direction = 0; direction < 2; ++direction, std::reverse(order.begin(), order.end())) {
      runtime.check();
      const double cost = log_cost(instance, order);
      // The margin keeps the choice from depending on how a processor rounds.
      if (cost > least - 0.001) continue;
      least = cost;
      best = order;
    }
  };
  consider(best);
  // Two items are neighbours if some option has both.
  VertexOrder items;
  const auto items_of = [&](std::uint32_t option) -> const VertexOrder& {
    items.clear();
    for (const auto& entry : instance.option(option)) items.push_back(entry.item);
    return items;
  };
  propose_orders(neighbours_in(instance.items.size(), instance.options(), items_of, runtime),
                 instance.primaries, runtime, consider);
  return best;
}

}  // namespace census::detail
