// A worker walks a span for a slice of time, and stacks what is left. Whenever nothing of its own
// is waiting to be stolen, it offers half of its stack. Nothing else is shared.

#include <census/search/scheduler.hpp>

#include <census/runtime/critical_path.hpp>
#include <census/search/idle_workers.hpp>

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/task_group.h>

#include <stdexcept>

namespace census::detail {
namespace {

// Slices grow until splitting is free. They start short, and are short again whenever a thread has
// nothing left to be stolen, so that work spreads as fast as threads want it.
constexpr Clock::duration kFirstSlice = std::chrono::microseconds(100);
constexpr Clock::duration kLongestSlice = std::chrono::milliseconds(4);

class Scheduler {
 public:
  Scheduler(const Tree& tree, const std::vector<Task>& tasks, const Runtime& runtime,
            Clock::time_point until, std::uint64_t slice_nodes)
      : tree_(tree), tasks_(tasks), runtime_(runtime), until_(until), slice_nodes_(slice_nodes) {
    if (runtime.threads() > usable_cores()) idle_.emplace(runtime.threads(), usable_cores());
  }

  Round run() {
    const Clock::time_point began = Clock::now();
    group_.run_and_wait([this] { serve(); });
    if (CriticalPath* path = context_of(runtime_).critical_path)
      path->shorten(Clock::now() - began - thread_totals_.local().longest_chain);
    Round round;
    const std::size_t started = std::min(next_task_.load(), tasks_.size());
    auto unaccounted = static_cast<std::int64_t>(started);
    for (ThreadTotals& totals : thread_totals_) {
      for (const auto& [unit, tally] : totals.round.tallies) round.tallies[unit] += tally;
      round.open.insert(round.open.end(), totals.round.open.begin(), totals.round.open.end());
      unaccounted += totals.spawned_less_walked - std::ssize(totals.round.open);
    }
    if (unaccounted != 0) throw std::logic_error("the scheduler lost track of a task");
    round.open.insert(round.open.end(), tasks_.begin() + static_cast<std::ptrdiff_t>(started),
                      tasks_.end());
    return round;
  }

 private:
  struct Entry {
    Task task;
    Clock::duration chain{0};  // The time of the walks that had to come before it.
  };
  using Stack = std::vector<Entry>;

  struct ThreadTotals {
    Round round;
    std::int64_t spawned_less_walked = 0;
    std::atomic<bool> has_offer = false;
    Clock::duration longest_chain{0};
  };

  [[nodiscard]] bool ending() {
    return context_.is_group_execution_cancelled() || Clock::now() >= until_ ||
           runtime_.stop_requested();
  }

  /// Given tasks start in order as threads come free, so few units are open at a time.
  void serve() {
    if (idle_) idle_->arrive();
    try {
      if (next_task_ + 1 < tasks_.size() || (idle_ && next_task_ > 0)) recruit();
      while (next_task_ < tasks_.size() && (next_task_ == 0 || !ending())) {
        if (const std::size_t index = next_task_++; index < tasks_.size()) work({{tasks_[index]}});
      }
      while (std::optional<Stack> stack = idle_ ? idle_->wait() : std::nullopt)
        work(std::move(*stack));
    } catch (...) {
      if (idle_) idle_->close();
      throw;
    }
  }

  /// Each recruit brings two more, until every thread serves.
  void recruit() {
    for (int i = 0; i < 2 && !ending() && ++recruits_ < runtime_.threads(); ++i)
      group_.run([this] { serve(); });
  }

  /// Walks at least one slice, so that every round makes progress.
  void work(Stack stack) {
    ThreadTotals& totals = thread_totals_.local();
    Clock::duration length = kFirstSlice;
    do {
      if (idle_ && length == kLongestSlice && recruits_ == 0) recruit();
      if (idle_ ? idle_->wants_work() : runtime_.threads() > 1 && !totals.has_offer) {
        if (stack.size() > 1) offer_half(stack, totals);
        length = kFirstSlice;
      }
      walk_top(stack, length, totals);
      // A chain is measured as if every offer were taken.
      if (context_of(runtime_).critical_path == nullptr)
        length = std::min(2 * length, kLongestSlice);
    } while (!stack.empty() && !ending());
    for (Entry& entry : stack) totals.round.open.push_back(std::move(entry.task));
  }

  /// Every other span goes, since those nearer the root tend to be the larger.
  void offer_half(Stack& stack, ThreadTotals& totals) {
    std::array<Stack, 2> halves;
    for (std::size_t i = 0; i < stack.size(); ++i) halves[i % 2].push_back(std::move(stack[i]));
    stack = std::move(halves[1]);
    if (idle_) return idle_->give(std::move(halves[0]));
    totals.has_offer = true;
    group_.run([this, &totals, offer = std::move(halves[0])] {
      totals.has_offer = false;
      work(offer);
    });
  }

  void walk_top(Stack& stack, Clock::duration length, ThreadTotals& totals) {
    const Entry entry = std::move(stack.back());
    stack.pop_back();
    Tally& tally = totals.round.tallies[entry.task.unit];
    const std::uint64_t before = tally.work;
    const Clock::time_point began = Clock::now();
    std::vector<Span> rest = tree_.tally(entry.task.span, {began + length, slice_nodes_}, tally);
    const Clock::duration chain = entry.chain + (Clock::now() - began);
    totals.longest_chain = std::max(totals.longest_chain, chain);
    runtime_.spend(static_cast<double>(tally.work - before));

    totals.spawned_less_walked += std::ssize(rest) - 1;
    for (auto span = rest.rbegin(); span != rest.rend(); ++span)
      stack.push_back({{entry.task.unit, std::move(*span)}, chain});
  }

  const Tree& tree_;
  const std::vector<Task>& tasks_;
  const Runtime& runtime_;
  Clock::time_point until_;
  std::uint64_t slice_nodes_;
  std::atomic<std::size_t> next_task_ = 0;
  std::atomic<unsigned> recruits_ = 0;
  std::optional<IdleWorkers<Stack>> idle_;  // Set if there are more threads than cores.

  tbb::enumerable_thread_specific<ThreadTotals> thread_totals_;
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group group_{context_};
};

}  // namespace

Round run_round(const Tree& tree, const std::vector<Task>& tasks, const Runtime& runtime,
                Clock::time_point until, std::uint64_t slice_nodes) {
  Round round;
  runtime.execute([&] { round = Scheduler(tree, tasks, runtime, until, slice_nodes).run(); });
  return round;
}

}  // namespace census::detail
