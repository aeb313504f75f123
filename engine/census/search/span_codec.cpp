#include <census/search/span_codec.hpp>

#include <census/io/codec.hpp>
#include <census/search/decisions.hpp>

#include <unordered_map>

namespace census::detail {
namespace {

Value step_value(const Node& node) {
  const Decision* assumed = node.assumption();
  if (assumed == nullptr) return node.number;
  return Value::List{assumed->variable, assumed->least, assumed->most};
}

NodePtr node_after(const NodePtr& parent, const Value& step, const Tree& tree) {
  if (step.is<Integer>()) return tree.child(parent, step.as<Integer>().get_ui());
  Items items(step);
  const auto next = [&] { return items.integer().get_si(); };
  return decider_of(tree).assume(parent, {next(), next(), next()});
}

}  // namespace

Value spans_value(const std::vector<Span>& spans) {
  std::unordered_map<const Node*, std::uint64_t> ids{{nullptr, 0}};
  Value::List nodes;
  Value::List runs;
  for (const Span& span : spans) {
    std::vector<const Node*> unseen;
    for (const Node* node = span.parent.get(); !ids.contains(node); node = node->parent.get())
      unseen.push_back(node);
    for (auto node = unseen.rbegin(); node != unseen.rend(); ++node) {
      nodes.insert(nodes.end(), {ids.at((*node)->parent.get()), step_value(**node)});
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
    nodes.push_back(node_after(parent, stored.value(), tree));
  }
  std::vector<Span> spans;
  for (Items runs = items.list(); !runs.empty();)
    spans.push_back({node(runs.word()), runs.word(), runs.word(), runs.word() != 0});
  return spans;
}

}  // namespace census::detail
