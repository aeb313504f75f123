#include <census/search/span_codec.hpp>

#include <census/io/codec.hpp>

#include <unordered_map>

namespace census::detail {

Value spans_value(const std::vector<Span>& spans) {
  std::unordered_map<const Node*, std::uint64_t> ids{{nullptr, 0}};
  Value::List nodes;
  Value::List runs;
  for (const Span& span : spans) {
    std::vector<const Node*> unseen;
    for (const Node* node = span.parent.get(); !ids.contains(node); node = node->parent.get())
      unseen.push_back(node);
    for (auto node = unseen.rbegin(); node != unseen.rend(); ++node) {
      nodes.insert(nodes.end(), {ids.at((*node)->parent.get()), (*node)->number});
      ids.emplace(*node, ids.size());
    }
    runs.insert(runs.end(), {ids.at(span.parent.get()), span.from, span.to, span.shallow ? 1 : 0});
  }
  return Value::List{nodes, runs};
}

std::vector<Span> spans_from(const Value& value, const Tree& tree) {
  Items items(value);
  std::vector<NodePtr> nodes{nullptr};
  const auto node = [&](std::uint64_t id) -> NodePtr {
    if (id >= nodes.size()) refuse_stored_value();
    return nodes[id];
  };
  for (Items stored = items.list(); !stored.empty();) {
    const NodePtr parent = node(stored.word());
    nodes.push_back(tree.child(parent, stored.word()));
  }
  std::vector<Span> spans;
  for (Items runs = items.list(); !runs.empty();)
    spans.push_back({node(runs.word()), runs.word(), runs.word(), runs.word() != 0});
  return spans;
}

}  // namespace census::detail
