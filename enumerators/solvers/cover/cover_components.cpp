// States the problem to the method `components`.

#include <enumerators/solvers/cover/instance.hpp>

#include <enumerators/solvers/model/components/method.hpp>

namespace census::detail {
namespace {

/// A Boolean for each option, and one for each colour of an item.
std::shared_ptr<const csp::Network> network_of(const Job& job, const Runtime& runtime) {
  const CoverInstance& instance = job.params.model<CoverModel>()->instance;
  const auto size = static_cast<double>(instance.entries.size() + instance.items.size());
  runtime.charge(20 * size);
  runtime.require_memory(500 * size, "the cover as a network");
  const auto network = std::make_shared<csp::Network>();
  std::vector<std::map<std::uint32_t, std::vector<csp::Var>>> takers(instance.items.size());
  for (std::uint32_t option = 0; option < instance.options(); ++option) {
    network->solution.push_back(network->add_variable({0, instance.is_ignored(option) ? 0 : 1}));
    for (const auto& [item, colour] : instance.option(option))
      takers[item][colour].push_back(option);
  }
  for (std::uint32_t item = 0; item < takers.size(); ++item) {
    // All the options that give it one colour count as one use.
    std::vector<csp::Var> uses = takers[item][0];
    for (const auto& [colour, options] : takers[item]) {
      if (colour != 0)
        uses.push_back(network->add_indicator(std::vector<csp::Int>(options.size(), 1), options,
                                              {1, csp::kInfinity}));
    }
    const CoverInstance::Item& bounds = instance.items[item];
    network->add_sum(
        std::vector<csp::Int>(uses.size(), 1), uses,
        item < instance.primaries ? csp::Domain(bounds.least, bounds.most) : csp::Domain(0, 1));
  }
  return network;
}

Solution solution_of(const Job&, const Solution& values) {
  Solution options;
  for (const auto& [index, value] : values) {
    if (value != 0) options.push_back({index + 1, 0});
  }
  return options;
}

}  // namespace

Method cover_components() { return components::method({network_of, solution_of}); }

}  // namespace census::detail
