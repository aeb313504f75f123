#pragma once

// A worker walks a span for a slice of time, and stacks what is left. Whenever nothing of its own
// is waiting to be stolen, it offers half of its stack. Nothing else is shared.

#include <census/base/error.hpp>
#include <census/runtime/task_graph.hpp>
#include <census/search/idle_workers.hpp>
#include <census/search/scheduler.hpp>

namespace census::detail {

// Slices grow until splitting is free. They start short, and are short again whenever a thread has
// nothing left to be stolen. While each offer is taken at once they shrink further, since a deep
// and narrow tree spreads only as fast as slices end.
inline constexpr Clock::duration kShortestSlice = std::chrono::microseconds(6);
inline constexpr Clock::duration kFirstSlice = std::chrono::microseconds(100);
inline constexpr Clock::duration kLongestSlice = std::chrono::milliseconds(4);

inline Clock::duration next_slice(Clock::duration last, Clock::duration elapsed, bool is_wanted,
                                  bool has_offered) {
  if (has_offered) return std::clamp(last / 2, kShortestSlice, kFirstSlice);
  // At the end, threads wait for one another's slices, so those stay a small part of the round.
  const Clock::duration longest = std::clamp(elapsed / 32, kFirstSlice, kLongestSlice);
  return std::min(2 * last, is_wanted ? kFirstSlice : longest);
}

/// One round. `Threads` is oneTBB, except under ThreadSanitizer, which cannot see into that. It
/// has:
///
///     void run(work);              // at some time, on any thread
///     void run_and_wait(work);     // until all work is done, and throws what any has thrown
///     bool has_failed();           // whether any has thrown
///     PerThread<T>                 // a range of T, in which `local()` is the calling thread's
template <class Threads>
class Scheduler {
 public:
  Scheduler(const Tree& tree, const std::vector<Task>& tasks, const Runtime& runtime,
            Clock::time_point until, std::uint64_t slice_nodes, unsigned cores)
      : tree_(tree), tasks_(tasks), runtime_(runtime), until_(until), slice_nodes_(slice_nodes) {
    if (runtime.threads() > cores) idle_.emplace(runtime.threads(), cores);
  }

  Round run() {
    if (TaskGraph* graph = context_of(runtime_).task_graph) {
      record(*graph);
    } else {
      threads_.run_and_wait([this] { serve(); });
    }
    Round round;
    const std::size_t started = std::min(next_task_.load(), tasks_.size());
    auto unaccounted = static_cast<std::int64_t>(started);
    for (ThreadTotals& totals : thread_totals_) {
      for (const auto& [unit, tally] : totals.round.tallies) round.tallies[unit] += tally;
      round.open.insert(round.open.end(), totals.round.open.begin(), totals.round.open.end());
      unaccounted += totals.spawned_less_walked - std::ssize(totals.round.open);
    }
    CENSUS_ASSERT(unaccounted == 0);
    round.open.insert(round.open.end(), tasks_.begin() + static_cast<std::ptrdiff_t>(started),
                      tasks_.end());
    return round;
  }

 private:
  struct Entry {
    Task task;
    TaskGraph::Task origin = 0;  // The walk that left it, if the run is recorded.
  };
  using Stack = std::vector<Entry>;

  struct ThreadTotals {
    Round round;
    std::int64_t spawned_less_walked = 0;
    std::atomic<bool> has_offer = false;
  };

  [[nodiscard]] bool ending() {
    return threads_.has_failed() || Clock::now() >= until_ || runtime_.stop_requested();
  }

  /// Given tasks start in order as threads come free, so few units are open at a time.
  void serve() {
    if (idle_) idle_->arrive();
    try {
      if (next_task_ + 1 < tasks_.size() || (idle_ && next_task_ > 0)) recruit();
      while (next_task_ < tasks_.size() && (next_task_ == 0 || !ending())) {
        if (const std::size_t index = next_task_++; index < tasks_.size())
          work({{tasks_[index]}}, kFirstSlice);
      }
      while (std::optional<Stack> stack = idle_ ? idle_->wait() : std::nullopt)
        work(std::move(*stack), kFirstSlice);
    } catch (...) {
      if (idle_) idle_->close();
      throw;
    }
  }

  /// Each recruit brings two more, until every thread serves.
  void recruit() {
    for (int i = 0; i < 2 && !ending() && ++recruits_ < runtime_.threads(); ++i)
      threads_.run([this] { serve(); });
  }

  /// Walks at least one slice, so that every round makes progress.
  void work(Stack stack, Clock::duration length) {
    ThreadTotals& totals = thread_totals_.local();
    do {
      const Clock::duration elapsed = Clock::now() - began_;
      if (idle_ && elapsed > kLongestSlice && recruits_ == 0) recruit();
      const bool is_wanted =
          idle_ ? idle_->wants_work() : runtime_.threads() > 1 && !totals.has_offer;
      const bool offers = is_wanted && stack.size() > 1;
      length = next_slice(length, elapsed, is_wanted, offers);
      if (offers) offer(half_of(stack), length, totals);
      walk_top(stack, length, totals);
    } while (!stack.empty() && !ending());
    leave(stack, totals);
  }

  /// Walks the tasks as many threads would, a slice at a time, in the order of their own clocks.
  void record(TaskGraph& graph) {
    struct Worker {
      Stack stack;
      Clock::duration length = kFirstSlice;
    };
    ThreadTotals& totals = thread_totals_.local();
    std::multimap<Clock::duration, Worker> workers;
    const TaskGraph::Task first = graph.running();
    for (Clock::duration now{0}; graph.running() == first || !ending();) {
      while (workers.size() < TaskGraph::kThreads && next_task_ < tasks_.size())
        workers.emplace(now, Worker{{{tasks_[next_task_++], first}}});
      if (workers.empty()) break;
      const bool is_wanted = workers.size() < TaskGraph::kThreads;
      auto turn = workers.extract(workers.begin());
      now = turn.key();
      auto& [stack, length] = turn.mapped();
      const bool offers = is_wanted && stack.size() > 1;
      length = next_slice(length, now, is_wanted, offers);
      if (offers) workers.emplace(now, Worker{half_of(stack), length});
      walk_top(stack, length, totals, graph.start(stack.back().origin));
      turn.key() += std::chrono::duration_cast<Clock::duration>(graph.time_so_far());
      if (!stack.empty()) workers.insert(std::move(turn));
    }
    for (auto& [time, worker] : workers) leave(worker.stack, totals);
    graph.join(first);
  }

  /// Every other span goes, since those nearer the root tend to be the larger.
  static Stack half_of(Stack& stack) {
    std::array<Stack, 2> halves;
    for (std::size_t i = 0; i < stack.size(); ++i) halves[i % 2].push_back(std::move(stack[i]));
    stack = std::move(halves[1]);
    return std::move(halves[0]);
  }

  void offer(Stack stack, Clock::duration length, ThreadTotals& totals) {
    if (idle_) return idle_->give(std::move(stack));
    assert(!stack.empty() && !totals.has_offer);
    totals.has_offer = true;
    threads_.run([this, &totals, length, offered = std::move(stack)] {
      totals.has_offer = false;
      // An offer that comes back shows that no thread is idle.
      work(offered, &totals == &thread_totals_.local() ? kFirstSlice : length);
    });
  }

  void walk_top(Stack& stack, Clock::duration length, ThreadTotals& totals,
                TaskGraph::Task walk = 0) {
    assert(!stack.empty());
    const Task task = std::move(stack.back().task);
    stack.pop_back();
    Tally& tally = totals.round.tallies[task.unit];
    const std::uint64_t before = tally.work;
    std::vector<Span> rest = tree_.tally(task.span, {Clock::now() + length, slice_nodes_}, tally);
    runtime_.spend(static_cast<double>(tally.work - before));

    totals.spawned_less_walked += std::ssize(rest) - 1;
    for (auto span = rest.rbegin(); span != rest.rend(); ++span)
      stack.push_back({{task.unit, std::move(*span)}, walk});
  }

  static void leave(Stack& stack, ThreadTotals& totals) {
    for (Entry& entry : stack) totals.round.open.push_back(std::move(entry.task));
  }

  const Tree& tree_;
  const std::vector<Task>& tasks_;
  const Runtime& runtime_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point until_;
  std::uint64_t slice_nodes_;
  std::atomic<std::size_t> next_task_ = 0;
  std::atomic<unsigned> recruits_ = 0;
  std::optional<IdleWorkers<Stack>> idle_;  // Set if there are more threads than cores.

  typename Threads::template PerThread<ThreadTotals> thread_totals_;
  Threads threads_{runtime_.threads()};
};

}  // namespace census::detail
