#include <enumerators/solvers/model/network/labels.hpp>

namespace census::detail::csp {

void label_flat_variables(Network& network, std::span<const std::string_view> names) {
  network.labels.assign(network.variables(), 0);
  Label declared = 0;
  std::vector<Var> added;
  for (Var var = 0; var < network.variables(); ++var) {
    if (var < names.size() && !names[var].empty()) {
      network.labels[var] = ++declared;
    } else if (network.domains[var].size() > 1) {
      added.push_back(var);
    }
  }
  Label last = -(std::ssize(added) << 32);
  for (const Var var : added) network.labels[var] = --last;
}

void label_added_variables(Network& network, Var first) {
  network.labels.resize(first);
  for (Label label = -1; network.labels.size() < network.variables(); --label)
    network.labels.push_back(label);
}

bool freeze(Network& network, std::span<const Label> labels) {
  network.frozen.clear();
  for (Var var = 0; var < network.labels.size(); ++var) {
    if (std::ranges::binary_search(labels, network.labels[var]))
      network.frozen[network.labels[var]] = var;
  }
  return network.frozen.size() == labels.size();
}

}  // namespace census::detail::csp
