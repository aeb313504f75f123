#pragma once

#include <census/search/tree.hpp>

#include <unordered_map>

// Child numbers mean something only in the tree that gave them. Decisions describe the solutions
// themselves, so any other tree of the same problem can take over work that is named by them.
namespace census::detail {

/// What a tree also is if its branches are decisions. Its solutions must lie only at its leaves and
/// at the nodes that it takes in bulk.
class Decider {
 public:
  virtual ~Decider() = default;

  /// Among the solutions below the span's parent, it holds for those of the span alone.
  [[nodiscard]] virtual Decision decision_for(const Span& span) const = 0;

  /// A tree with the same solutions that can assume decisions on these variables, which are rising.
  [[nodiscard]] virtual std::shared_ptr<const Tree> able_to_assume(
      std::span<const std::int64_t> variables) const = 0;
  /// The variables that this tree was made so for.
  [[nodiscard]] virtual std::vector<std::int64_t> assumable() const = 0;
  /// A node whose children hold the solutions below `parent` that agree with the decision.
  [[nodiscard]] virtual NodePtr assume(const NodePtr& parent, Decision decision) const = 0;
};

bool makes_decisions(const Tree& tree);
/// Throws UsageError for any other tree, since only stored work can ask that of one.
const Decider& decider_of(const Tree& tree);

/// Names work by decisions. The text is a tree of them, and the work is at its leaves: in
/// `0:7=3 1:2=0..5`, variable 7 is 3 at the root, and below that first decision variable 2 is from
/// 0 to 5. The whole problem is `all`, and no work is `none`.
class DecisionWriter {
 public:
  explicit DecisionWriter(const Tree& tree) : tree_(tree) {}

  std::string text_of(const std::vector<Span>& spans);

 private:
  [[nodiscard]] std::vector<Span> without_shallow(const std::vector<Span>& spans) const;
  Decision decision_to(const NodePtr& node);

  const Tree& tree_;
  std::unordered_map<NodePtr, Decision> known_;  // Units share most of their paths.
};

/// A tree of the same problem in which the work that these texts name can be found.
std::shared_ptr<const Tree> tree_for_texts(const Tree& tree,
                                           const std::vector<std::string_view>& texts);
std::vector<Span> spans_of_text(std::string_view text, const Tree& tree);
/// Of how many texts the spans should be held at a time. Their paths share no nodes.
inline constexpr std::uint32_t kTextsAtATime = 1024;

}  // namespace census::detail
