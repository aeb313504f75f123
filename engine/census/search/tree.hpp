#pragma once

#include <census/problem/job.hpp>
#include <census/problem/listing.hpp>
#include <census/problem/tally.hpp>
#include <census/search/walk_budget.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace census::detail {

/// That a variable of a problem is from `least` to `most`. See decisions.hpp.
struct Decision {
  std::int64_t variable;
  std::int64_t least;
  std::int64_t most;
};

/// A node kept between walks. It shares its ancestors, so a deep one costs no more than any other.
struct Node {
  Node(std::shared_ptr<const Node> above, std::uint64_t child_number, Pair move_here);
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  virtual ~Node();

  /// Set for a node that is no child of its parent, but follows from it by this decision.
  [[nodiscard]] virtual const Decision* assumption() const { return nullptr; }

  std::shared_ptr<const Node> parent;  ///< Null for the root.
  std::uint64_t number;                ///< Its place among its parent's children.
  std::int64_t depth;
  Pair move;
};

using NodePtr = std::shared_ptr<const Node>;

/// The subtrees of a run of siblings. The default is the whole tree: the root has a null parent.
struct Span {
  NodePtr parent;
  std::uint64_t from = 0;
  std::uint64_t to = 1;
  bool shallow = false;  ///< The siblings themselves, without their children.

  [[nodiscard]] std::uint64_t size() const { return to - from; }
};

/// Bounds on some values and on zero.
struct ValueRange {
  std::int64_t least = 0;
  std::int64_t greatest = 0;
};

/// A problem with its type erased: all that the schedulers know of it.
class Tree {
 public:
  /// Takes the next solutions, and says whether the walk should go on.
  using Receiver = std::function<bool(const SolutionRun&)>;

  virtual ~Tree() = default;

  // Each walks `span` for one slice and returns what is left of it, in depth-first order.
  virtual std::vector<Span> tally(const Span& span, Slice slice, Tally& into) const = 0;
  virtual std::vector<Span> list(const Span& span, Slice slice, const Receiver& receive,
                                 std::uint64_t& nodes) const = 0;

  /// The children with these numbers, which must rise. The root is the one child of null.
  [[nodiscard]] virtual std::vector<NodePtr> nodes(
      const NodePtr& parent, std::span<const std::uint64_t> numbers) const = 0;
  [[nodiscard]] virtual std::uint64_t fanout(const Node& node) const = 0;
  /// Whether `tally` takes the node's whole subtree in one step.
  [[nodiscard]] virtual bool is_bulk(const Node& node) const = 0;

  [[nodiscard]] NodePtr child(const NodePtr& parent, std::uint64_t number) const;

  /// About what one node takes on the heap.
  [[nodiscard]] std::size_t node_bytes() const { return node_bytes_ + 32; }

  /// Whether the work in bulk is mixing, which a dry walk skips.
  [[nodiscard]] bool mixes() const { return job_.digest; }

 protected:
  Tree(Job job, Runtime runtime, std::size_t node_bytes, bool has_statistic);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Runtime& runtime() const { return runtime_; }
  /// What a walk of `span` left, found by retracing its open frames; see `WalkBudget::refusals`.
  [[nodiscard]] std::vector<Span> remainder(const Span& span,
                                            const std::vector<std::uint64_t>& refusals) const;
  /// Throws UsageError once values have been digested that could collide.
  void note_digested(ValueRange values) const;

 private:
  Job job_;
  Runtime runtime_;
  std::size_t node_bytes_;
  mutable std::atomic<std::int64_t> least_digested_ = 0;
  mutable std::atomic<std::int64_t> greatest_digested_ = 0;
};

/// For a node whose children are not those that it had at an earlier visit.
[[noreturn]] void refuse_changed_tree();

/// The moves from the root to `node`.
std::vector<Pair> path_to(const Node* node);

}  // namespace census::detail
