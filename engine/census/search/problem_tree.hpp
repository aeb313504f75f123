#pragma once

#include <census/search/lister.hpp>
#include <census/search/walk.hpp>
#include <census/search/worker_pool.hpp>

namespace census::detail {

/// The tree of one problem, of either form, walked as one job asks.
template <class P>
class ProblemTree : public Tree {
 public:
  using Nodes = std::conditional_t<Problem<P>, StoredStates<P>, WorkerPool<P>>;
  using View = typename Nodes::View;
  using State = StateOf<View>;

  ProblemTree(P problem, const Job& job, const Runtime& runtime)
      : Tree(job, runtime, sizeof(NodeOf<State>), HasStatistic<View>),
        nodes_(std::move(problem), runtime.threads()) {}

  std::vector<Span> tally(const Span& span, Slice slice, Tally& into) const override {
    return job().digest || job().filters_classes()
               ? add_up(span, slice,
                        SolutionVisitor(path_for(span), job(), runtime().simd(), slice.dry), into)
               : add_up(span, slice, Counter(!job().by.empty()), into);
  }

  std::vector<Span> list(const Span& span, Slice slice, const Receiver& receive,
                         std::uint64_t& nodes) const override {
    std::vector<std::uint64_t> refusals;
    nodes_.walk(span, [&](const View& problem) {
      Walk walk(problem, slice, Lister(path_for(span), !span.shallow, job(), receive));
      walk.run(span);
      nodes += walk.budget().work();
      refusals = walk.budget().refusals();
    });
    return remainder(span, refusals);
  }

  [[nodiscard]] std::vector<NodePtr> nodes(const NodePtr& parent,
                                           std::span<const std::uint64_t> numbers) const override {
    return nodes_.nodes(parent, numbers);
  }

  [[nodiscard]] std::uint64_t fanout(const Node& node) const override {
    std::uint64_t count = 0;
    nodes_.inspect(node, [&](const View& problem, const State& state) {
      if constexpr (ChangesInPlace<View>) {
        count = problem.branches();
      } else {
        for_children(problem, state, node.depth,
                     [&](const State&, Pair, std::uint64_t) { ++count; });
      }
    });
    return count;
  }

  [[nodiscard]] bool is_bulk(const Node& node) const override {
    bool result = false;
    nodes_.inspect(node, [&](const View& problem, const State& state) {
      result = takes_at_once(problem, state, node);
    });
    return result;
  }

 protected:
  [[nodiscard]] const Nodes& pool() const { return nodes_; }

 private:
  /// A worker that makes its own solutions never reads the path, which may be very long.
  static std::vector<Pair> path_for(const Span& span) {
    if constexpr (ChangesInPlace<View> && BuildsSolutions<View>) return {};
    return path_to(span.parent.get());
  }

  [[nodiscard]] bool takes_at_once(const View& problem, const State& state,
                                   const Node& node) const {
    if (job().filters_classes()) {
      if constexpr (!PrunesClasses<View>) return false;
      const Canonical least = ClassFilter(job()).below(problem, state, path_to(&node));
      if (least != Canonical::all) return least == Canonical::none;
    }
    if constexpr (WorksInBulk<View>) {
      if (!job().digest) return problem.bulk_work(state) > 0;
    }
    return job().digest ? batch_size(problem, state).has_value()
                        : bulk_count(problem, state).has_value();
  }

  template <class Visitor>
  std::vector<Span> add_up(const Span& span, Slice slice, Visitor visitor, Tally& into) const {
    std::vector<std::uint64_t> refusals;
    nodes_.walk(span, [&](const View& problem) {
      Walk walk(problem, slice, std::move(visitor));
      walk.run(span);
      into += walk.visitor().tally();
      into.nodes += walk.budget().nodes();
      into.work += walk.budget().work();
      refusals = walk.budget().refusals();
      if constexpr (std::is_same_v<Visitor, SolutionVisitor>)
        note_digested(walk.visitor().digested());
    });
    return remainder(span, refusals);
  }

  Nodes nodes_;
};

}  // namespace census::detail
