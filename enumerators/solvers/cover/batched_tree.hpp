#pragma once

#include <census/search/search.hpp>
#include <enumerators/solvers/cover/batch_search.hpp>

#include <mutex>

namespace census::detail {

/// The tree of a cover problem, in which a count offers each subtree to a BatchSearch before it
/// walks it. Both visit the same nodes, so nothing but the time depends on which of them does.
/// This is not a `count_below`, because units are planned by where that answers, and whether a
/// subtree is small enough shows only when it is tried.
template <class P>
class BatchedTree final : public Tree {
 public:
  BatchedTree(const P& problem, Marks marks, double bytes, const Job& job, const Runtime& runtime)
      : Tree(job, runtime, sizeof(NodeOf<StateOf<P>>), false),
        problem_(problem),
        plain_(problem, job, runtime),
        marks_(std::move(marks)),
        memory_(runtime, "the batches of each thread", bytes) {}

  std::vector<Span> tally(const Span& span, Slice slice, Tally& into) const override {
    // Probes and samples need a walk that ends after just so many nodes.
    if (span.shallow || slice.nodes != Slice().nodes) return plain_.tally(span, slice, into);
    std::unique_ptr<BatchSearch> search = borrow();
    Walk walk(problem_, slice, Visitor{*search, into.count});
    walk.run(span);
    give_back(std::move(search));
    into.nodes += walk.budget().work();
    into.work += walk.budget().work();
    return remainder(span, walk.budget().refusals());
  }

  std::vector<Span> list(const Span& span, Slice slice, const Receiver& receive,
                         std::uint64_t& nodes) const override {
    return plain_.list(span, slice, receive, nodes);
  }
  [[nodiscard]] std::vector<NodePtr> nodes(const NodePtr& parent,
                                           std::span<const std::uint64_t> numbers) const override {
    return plain_.nodes(parent, numbers);
  }
  [[nodiscard]] std::uint64_t fanout(const Node& node) const override {
    return plain_.fanout(node);
  }
  [[nodiscard]] bool is_bulk(const Node& node) const override { return plain_.is_bulk(node); }

 private:
  struct Visitor {
    static void push(Pair) {}
    static void pop() {}
    static std::int64_t depth() { return 0; }

    bool visit(const P& problem, const StateOf<P>& state, WalkBudget& budget,
               WalkBudget::Fuel& fuel) {
      if (problem.solved(state)) count += 1;
      int children = 0;
      problem.children(state, [&](const StateOf<P>&, Pair) { ++children; });
      // An only child has as large a tree, so there is no use in trying both.
      if (children < 2) return children > 0;
      problem.describe(state, search.problem());
      const std::optional<BatchSearch::Found> found = search.count();
      if (!found) return true;
      count += found->solutions;
      budget.charge(fuel, found->nodes);
      return false;
    }

    BatchSearch& search;
    Count& count;
  };

  std::unique_ptr<BatchSearch> borrow() const {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return std::make_unique<BatchSearch>(marks_, runtime());
    std::unique_ptr<BatchSearch> search = std::move(idle_.back());
    idle_.pop_back();
    return search;
  }

  void give_back(std::unique_ptr<BatchSearch> search) const {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(search));
  }

  P problem_;
  ProblemTree<P> plain_;
  Marks marks_;
  Reservation memory_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<BatchSearch>> idle_;
};

/// The plain tree instead, if the job looks at each solution, or if batches would be slow or take
/// too much memory.
template <class P>
std::unique_ptr<Tree> batched_tree(P problem, const CoverInstance& instance, const Job& job,
                                   const Runtime& runtime) {
  const bool suits = !job.digest && !job.filters_classes() &&
                     instance.entries.size() <= cover_tuning::kMostMeanEntries * instance.options();
  if (std::optional<Marks> marks = suits ? Marks::of(instance) : std::nullopt) {
    const std::uint64_t bytes = BatchSearch::bytes_for(*marks) * runtime.threads();
    if (bytes <= runtime.memory() / 4)
      return std::make_unique<BatchedTree<P>>(problem, std::move(*marks), bytes, job, runtime);
  }
  return tree_of(std::move(problem), job, runtime);
}

}  // namespace census::detail
