#include <census/search/tree.hpp>

#include <algorithm>
#include <stdexcept>

namespace census::detail {

Node::Node(NodePtr above, std::uint64_t child_number, Pair move_here)
    : parent(std::move(above)),
      number(child_number),
      depth(parent ? parent->depth + 1 : 0),
      move(move_here) {}

Node::~Node() {
  // Releasing a long chain by recursion would overflow the stack, so the outermost call loops.
  thread_local NodePtr* handed_up = nullptr;
  if (handed_up != nullptr && *handed_up == nullptr) {
    *handed_up = std::move(parent);
    return;
  }
  NodePtr next = std::move(parent);
  NodePtr* const outer = std::exchange(handed_up, &next);
  while (next) NodePtr(std::move(next)).reset();
  handed_up = outer;
}

NodePtr Tree::child(const NodePtr& parent, std::uint64_t number) const {
  std::vector<NodePtr> found = nodes({parent, number, number + 1});
  if (found.empty()) throw std::logic_error("a node's children changed between two visits");
  return std::move(found[0]);
}

std::vector<Span> Tree::remainder(const Span& span, const WalkBudget& budget) const {
  const std::vector<std::uint64_t>& refusals = budget.refusals();
  std::vector<Span> rest;
  NodePtr parent = span.parent;
  std::uint64_t end = span.to;
  for (std::size_t frame = refusals.size(); frame-- > 0;) {
    const std::uint64_t next = end - refusals[frame];
    // Halving the outermost run lets a flat tree spread over the threads as fast as a bushy one.
    const std::uint64_t middle = rest.empty() ? end - (end - next) / 2 : end;
    if (middle < end) rest.push_back({parent, middle, end, span.shallow});
    if (next < middle) rest.push_back({parent, next, middle, span.shallow});
    if (frame == 0) break;
    parent = child(parent, next - 1);
    end = fanout(*parent);
  }
  std::reverse(rest.begin(), rest.end());
  return rest;
}

std::vector<Pair> path_to(const Node* node) {
  std::vector<Pair> path(node == nullptr ? 0 : node->depth);
  for (std::size_t i = path.size(); i-- > 0; node = node->parent.get()) path[i] = node->move;
  return path;
}

}  // namespace census::detail
