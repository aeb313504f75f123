#include <census/search/probe.hpp>

namespace census::detail {

void ProbeResult::add(const Tally& tally, double weight) {
  nodes += weight * static_cast<double>(tally.nodes);
  work += weight * static_cast<double>(tally.work);
  if (!tally.count.at_most(0)) count += weight * tally.count.value().get_d();
}

ProbeResult& ProbeResult::operator+=(const ProbeResult& other) {
  return *this = {nodes + other.nodes, work + other.work, count + other.count, cost + other.cost};
}

ProbeResult probe(const Tree& tree, Span span, std::mt19937_64& random, const Runtime& runtime) {
  constexpr Slice kGlance{.nodes = 128, .dry = true};
  ProbeResult guess;
  for (double weight = 1; span.size() > 0;) {
    runtime.check();
    guess.cost += kGlance.nodes + span.size();
    Tally all;
    const bool is_small = tree.tally(span, kGlance, all).empty();
    if (!tree.mixes()) guess.cost += all.work - all.nodes;
    if (is_small) {
      guess.add(all, weight);
      break;
    }
    weight *= static_cast<double>(span.size());
    const std::uint64_t number = span.from + random() % span.size();
    Tally itself;
    tree.tally({span.parent, number, number + 1, true}, kGlance, itself);
    guess.add(itself, weight);
    const NodePtr node = tree.child(span.parent, number);
    span = {node, 0, span.shallow || tree.is_bulk(*node) ? 0 : tree.fanout(*node)};
  }
  return guess;
}

}  // namespace census::detail
