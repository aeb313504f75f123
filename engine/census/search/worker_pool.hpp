#pragma once

#include <census/problem/problem.hpp>
#include <census/search/tree.hpp>

#include <atomic>
#include <mutex>
#include <thread>

namespace census::detail {

/// Shows a do/undo worker to the walk as a Problem. A state is only the branch that leads to a
/// node; the walk calls `enter` before it asks about the node, and `leave` afterwards.
template <class Worker>
class WorkerView {
 public:
  struct State {
    int branch;  ///< Negative for the node at which the worker stands.
  };
  static constexpr bool kChangesInPlace = true;

  explicit WorkerView(Worker& worker) : worker_(worker) {}

  [[nodiscard]] const Worker& worker() const { return worker_; }

  [[nodiscard]] bool enter(State s) const { return s.branch < 0 || worker_.descend(s.branch); }
  void leave(State s) const {
    if (s.branch >= 0) worker_.backtrack();
  }

  [[nodiscard]] State root() const { return {-1}; }
  [[nodiscard]] bool solved(State) const { return worker_.solved(); }
  [[nodiscard]] int branches() const { return worker_.branches(); }
  void children(State, auto&& visit) const {
    for (int branch = 0, end = branches(); branch < end; ++branch) visit(State{branch});
  }

  void solution(State, SearchPath, Solution& out) const requires requires(Worker& w) {
    w.solution(out);
  }
  { worker_.solution(out); }
  [[nodiscard]] std::int64_t statistic(State) const requires requires(Worker& w) { w.statistic(); }
  { return worker_.statistic(); }
  [[nodiscard]] std::optional<Count> count_below(State) const requires requires(Worker& w) {
    w.count_below();
  }
  { return worker_.count_below(); }

 private:
  Worker& worker_;
};

/// The nodes of a do/undo problem, which hold no state. Each thread has a worker, and brings it to
/// a node by backtracking to the part of the path that they share and descending from there.
template <class P>
class WorkerPool {
 public:
  using Worker = decltype(std::declval<const P&>().worker());
  using View = WorkerView<Worker>;

  WorkerPool(P problem, unsigned threads) : problem_(std::move(problem)), unmade_(threads) {}

  /// Calls `use(problem)` so that it can walk the span.
  void walk(const Span& span, const auto& use) const {
    const bool is_reached = at(span.parent.get(), [&](const View& view) {
      if (span.parent && std::cmp_less(view.branches(), span.to)) refuse_changed_tree();
      use(view);
    });
    if (!is_reached) refuse_changed_tree();
  }

  /// Calls `use(problem, state)`, unless the branch to the node fails.
  void inspect(const Node& node, const auto& use) const {
    (void)at(&node, [&](const View& view) { use(view, view.root()); });
  }

  [[nodiscard]] std::vector<NodePtr> nodes(const NodePtr& parent,
                                           std::span<const std::uint64_t> numbers) const {
    std::vector<NodePtr> found;
    for (const std::uint64_t branch : numbers)
      found.push_back(std::make_shared<NumberedNode>(parent, branch, ++serials_));
    return found;
  }

  /// For a worker that has `bool assume(const Decision&)`, which `backtrack` undoes too.
  [[nodiscard]] NodePtr assume(const NodePtr& parent, Decision decision) const {
    return std::make_shared<AssumedNode>(parent, decision, ++serials_);
  }

 private:
  struct NumberedNode : Node {
    NumberedNode(const NodePtr& above, std::uint64_t branch, std::uint64_t serial_number)
        : Node(above, branch, {above ? above->depth : 0, static_cast<std::int64_t>(branch)}),
          serial(serial_number) {}

    std::uint64_t serial;  // Unlike an address, it is never used again.
  };

  struct AssumedNode final : NumberedNode {
    AssumedNode(const NodePtr& above, Decision made, std::uint64_t serial_number)
        : NumberedNode(above, 0, serial_number), decision(made) {}

    [[nodiscard]] const Decision* assumption() const override { return &decision; }

    Decision decision;
  };

  struct Slot {
    explicit Slot(const P& problem) : worker(problem.worker()) {}

    Worker worker;
    std::vector<std::uint64_t> path;  // The serials of the nodes below the root that it is in.
    std::thread::id last_user;
  };

  static std::uint64_t serial_of(const Node* node) {
    return static_cast<const NumberedNode*>(node)->serial;
  }

  /// If `use` throws, the worker may be anywhere, and so it is not used again.
  [[nodiscard]] bool at(const Node* node, const auto& use) const {
    std::unique_ptr<Slot> slot = take_slot();
    const bool is_reached = move_to(*slot, node);
    if (is_reached) use(View(slot->worker));
    slot->last_user = std::this_thread::get_id();
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(slot));
    return is_reached;
  }

  /// A thread's own worker is nearest to its next task.
  [[nodiscard]] std::unique_ptr<Slot> take_slot() const {
    std::unique_lock lock(mutex_);
    auto found = std::find_if(idle_.begin(), idle_.end(), [](const auto& slot) {
      return slot->last_user == std::this_thread::get_id();
    });
    if (found == idle_.end() && unmade_ <= 0) found = idle_.begin();
    if (found == idle_.end()) {
      --unmade_;
      lock.unlock();
      return std::make_unique<Slot>(problem_);
    }
    std::unique_ptr<Slot> slot = std::move(*found);
    idle_.erase(found);
    return slot;
  }

  static bool move_to(Slot& slot, const Node* node) {
    std::vector<const Node*> ahead;
    for (; node != nullptr && node->depth > 0 &&
           (node->depth > std::ssize(slot.path) || slot.path[node->depth - 1] != serial_of(node));
         node = node->parent.get())
      ahead.push_back(node);
    for (; std::ssize(slot.path) > (node != nullptr ? node->depth : 0); slot.path.pop_back())
      slot.worker.backtrack();
    for (; !ahead.empty(); ahead.pop_back()) {
      if (!step_to(slot.worker, *ahead.back())) return false;
      slot.path.push_back(serial_of(ahead.back()));
    }
    return true;
  }

  static bool step_to(Worker& worker, const Node& node) {
    if constexpr (requires { worker.assume(Decision()); }) {
      if (const Decision* decision = node.assumption()) return worker.assume(*decision);
    }
    if (std::cmp_less_equal(worker.branches(), node.number)) refuse_changed_tree();
    return worker.descend(static_cast<int>(node.number));
  }

  P problem_;
  mutable std::atomic<std::uint64_t> serials_ = 0;
  mutable std::mutex mutex_;  // Guards what follows.
  mutable std::vector<std::unique_ptr<Slot>> idle_;
  mutable std::int64_t unmade_;
};

}  // namespace census::detail
