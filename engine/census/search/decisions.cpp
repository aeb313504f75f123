#include <census/search/decisions.hpp>

#include <census/base/error.hpp>
#include <census/io/codec.hpp>

#include <charconv>
#include <set>

namespace census::detail {
namespace {

constexpr std::string_view kAll = "all";
constexpr std::string_view kNone = "none";

/// A decision, and the number of the step above it. The root is step 0.
struct Step {
  std::size_t above;
  Decision decision;
};

std::vector<Step> steps_of(std::string_view text) {
  if (text == kAll || text == kNone) return {};
  const auto number_after = [&](std::string_view mark) {
    if (!text.starts_with(mark)) refuse_stored_value();
    std::int64_t number = 0;
    const auto [end, error] =
        std::from_chars(text.data() + mark.size(), text.data() + text.size(), number);
    if (error != std::errc()) refuse_stored_value();
    text.remove_prefix(end - text.data());
    return number;
  };
  std::vector<Step> steps;
  do {
    const auto above = static_cast<std::size_t>(number_after(steps.empty() ? "" : " "));
    if (above > steps.size()) refuse_stored_value();
    const std::int64_t variable = number_after(":");
    const std::int64_t least = number_after("=");
    steps.push_back({above, {variable, least, text.starts_with('.') ? number_after("..") : least}});
  } while (!text.empty());
  return steps;
}

}  // namespace

bool makes_decisions(const Tree& tree) { return dynamic_cast<const Decider*>(&tree) != nullptr; }

const Decider& decider_of(const Tree& tree) {
  if (!makes_decisions(tree)) refuse_stored_value();
  return dynamic_cast<const Decider&>(tree);
}

std::string DecisionWriter::text_of(const std::vector<Span>& spans) {
  std::string text;
  std::size_t steps = 0;
  const auto add_step = [&](std::size_t above, Decision decision) {
    text +=
        fmt::format("{}{}:{}={}", steps > 0 ? " " : "", above, decision.variable, decision.least);
    if (decision.most != decision.least) text += fmt::format("..{}", decision.most);
    return ++steps;
  };
  std::unordered_map<const Node*, std::size_t> step_of;
  for (const Span& span : without_shallow(spans)) {
    if (!span.parent) return std::string(kAll);
    std::vector<NodePtr> unwritten;
    NodePtr node = span.parent;
    for (; node->parent && !step_of.contains(node.get()); node = node->parent)
      unwritten.push_back(node);
    std::size_t above = step_of[node.get()];
    for (; !unwritten.empty(); unwritten.pop_back())
      above = step_of[unwritten.back().get()] = add_step(above, decision_to(unwritten.back()));
    add_step(above, decider_of(tree_).decision_for(span));
  }
  return text.empty() ? std::string(kNone) : text;
}

/// A node without its children is either all of its subtree, or holds nothing.
std::vector<Span> DecisionWriter::without_shallow(const std::vector<Span>& spans) const {
  std::vector<Span> whole;
  for (const Span& span : spans) {
    if (!span.shallow) whole.push_back(span);
    for (std::uint64_t number = span.from; span.shallow && number < span.to; ++number) {
      Tally found;
      tree_.tally({span.parent, number, number + 1, true}, {.dry = true}, found);
      if (!found.count.at_most(0) || found.surplus != 0)
        whole.push_back({span.parent, number, number + 1});
    }
  }
  return whole;
}

Decision DecisionWriter::decision_to(const NodePtr& node) {
  if (const Decision* assumed = node->assumption()) return *assumed;
  if (const auto found = known_.find(node); found != known_.end()) return found->second;
  const Decision made =
      decider_of(tree_).decision_for({node->parent, node->number, node->number + 1});
  return known_[node] = made;
}

std::shared_ptr<const Tree> tree_for_texts(const Tree& tree,
                                           const std::vector<std::string_view>& texts) {
  std::set<std::int64_t> variables;
  for (const std::string_view text : texts) {
    for (const Step& step : steps_of(text)) variables.insert(step.decision.variable);
  }
  return decider_of(tree).able_to_assume(std::vector(variables.begin(), variables.end()));
}

std::vector<Span> spans_of_text(std::string_view text, const Tree& tree) {
  if (text == kAll) return {Span()};
  std::vector<NodePtr> nodes{tree.child(nullptr, 0)};
  std::vector<bool> is_leaf{false};
  for (const auto& [above, decision] : steps_of(text)) {
    nodes.push_back(decider_of(tree).assume(nodes[above], decision));
    is_leaf[above] = false;
    is_leaf.push_back(true);
  }
  std::vector<Span> spans;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    // A stronger solver may see at once that a leaf holds nothing.
    if (const std::uint64_t children = is_leaf[i] ? tree.fanout(*nodes[i]) : 0; children > 0)
      spans.push_back({nodes[i], 0, children});
  }
  return spans;
}

}  // namespace census::detail
