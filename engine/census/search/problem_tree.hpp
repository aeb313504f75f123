#pragma once

#include <census/search/lister.hpp>
#include <census/search/walk.hpp>

namespace census::detail {

/// The tree of one problem, walked as one job asks.
template <Problem P>
class ProblemTree final : public Tree {
 public:
  ProblemTree(P problem, Job job, const Runtime& runtime)
      : problem_(std::move(problem)), job_(std::move(job)), runtime_(runtime) {
    if (!job_.by.empty() && !HasStatistic<P>)
      throw UsageError("this search has no statistic for --by");
  }

  std::vector<Span> tally(const Span& span, Slice slice, Tally& into) const override {
    return job_.digest || job_.sieves()
               ? add_up(span, slice, SolutionVisitor(span, job_, runtime_.simd(), slice.dry), into)
               : add_up(span, slice, Counter(!job_.by.empty()), into);
  }

  std::vector<Span> list(const Span& span, Slice slice, const Receiver& receive,
                         std::uint64_t& nodes) const override {
    Walk walk(problem_, slice, Lister(span, job_, receive));
    walk.run(span);
    nodes += walk.budget().work();
    return what_is_left(span, walk.budget());
  }

  [[nodiscard]] std::vector<NodePtr> nodes(const Span& span) const override {
    std::vector<NodePtr> found;
    for_siblings(problem_, span, [&](const State& state, Pair move, std::uint64_t number) {
      found.push_back(std::make_shared<NodeOf<State>>(span.parent, number, move, state));
    });
    return found;
  }

  [[nodiscard]] std::uint64_t fanout(const Node& node) const override {
    std::uint64_t count = 0;
    for_children(problem_, state_of<P>(node), node.depth,
                 [&](const State&, Pair, std::uint64_t) { ++count; });
    return count;
  }

  [[nodiscard]] bool is_bulk(const Node& node) const override {
    const State& state = state_of<P>(node);
    if (job_.sieves()) {
      const Canonical least = ClassFilter(job_).below(problem_, state, path_to(&node));
      if (least != Canonical::all) return least == Canonical::none;
    }
    if constexpr (WorksInBulk<P>) {
      if (!job_.digest) return problem_.bulk_work(state) > 0;
    }
    return job_.digest ? batch_size(problem_, state).has_value()
                       : bulk_count(problem_, state).has_value();
  }

  [[nodiscard]] bool mixes() const override { return job_.digest; }

 private:
  using State = StateOf<P>;

  /// Each core holds a path, and a tree may be endless.
  [[nodiscard]] std::vector<Span> what_is_left(const Span& span, const WalkBudget& budget) const {
    constexpr double kBytesPerLevel = sizeof(NodeOf<State>) + 2 * sizeof(Span) + 64;
    constexpr std::int64_t kDeep = 1000;
    if (span.parent && span.parent->depth > kDeep) {
      runtime_.require_memory(kBytesPerLevel * static_cast<double>(span.parent->depth) *
                                  std::min(runtime_.threads(), usable_cores()),
                              "a path this deep in the tree");
    }
    return remainder(span, budget);
  }

  template <class Visitor>
  std::vector<Span> add_up(const Span& span, Slice slice, Visitor visitor, Tally& into) const {
    Walk walk(problem_, slice, std::move(visitor));
    walk.run(span);
    into += walk.visitor().tally();
    into.nodes += walk.budget().nodes();
    into.work += walk.budget().work();
    return what_is_left(span, walk.budget());
  }

  P problem_;
  Job job_;
  Runtime runtime_;
};

}  // namespace census::detail
