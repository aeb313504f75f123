// What the engine costs where a node is one SHA-1: the same hash under a bare recursion.

#include "compare.hpp"

#include <census/base/error.hpp>
#include <enumerators/puzzles/uts/uts_node.hpp>

#include <cmath>

namespace census::bench {
namespace {

using detail::UtsNode;

std::uint64_t t3l_below(const UtsNode& node, int children) {
  std::uint64_t nodes = 1;
  for (int i = 0; i < children; ++i) {
    const UtsNode child = node.child(i);
    nodes += child.draw() < 0.200014 * 0x1p31 ? t3l_below(child, 5) : 1;
  }
  return nodes;
}

std::uint64_t t1l_below(const UtsNode& node, int levels) {
  if (levels == 0) return 1;
  const int children = std::min<int>(100, std::log(1 - node.draw() / 0x1p31) / std::log(0.8));
  std::uint64_t nodes = 1;
  for (int i = 0; i < children; ++i) nodes += t1l_below(node.child(i), levels - 1);
  return nodes;
}

void register_tree(const std::string& tree, std::uint64_t nodes, const Work& bare) {
  const std::string line = "count uts --tree " + tree;
  on_one_thread("visiting", line, static_cast<double>(nodes), "a bare loop", [=] {
    if (bare() != nodes) throw Disagreement("the bare loop miscounts {}", tree);
    return nodes;
  });
  on_two_threads(line, static_cast<double>(nodes));
}

const bool kRegistered = [] {
  register_tree("T3L", 111'345'631, [] { return t3l_below(UtsNode::root(7), 2000); });
  register_tree("T1L", 102'181'082, [] { return t1l_below(UtsNode::root(29), 13); });
  return true;
}();

}  // namespace
}  // namespace census::bench
