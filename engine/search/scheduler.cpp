// A task walks its span for a slice of time and spawns what is left, shallowest first: its own
// thread goes on with the deepest piece, and thieves take the largest. Nothing else is shared.

#include <census/search/scheduler.hpp>

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/task_group.h>

#include <stdexcept>

namespace census::detail {
namespace {

// Slices start short, so that a small job spreads at once, and grow until splitting is free.
constexpr Clock::duration kFirstSlice = std::chrono::microseconds(100);
constexpr Clock::duration kLongestSlice = std::chrono::milliseconds(4);

class Scheduler {
 public:
  Scheduler(const Tree& tree, const std::vector<Task>& tasks, const Runtime& runtime,
            Clock::time_point until, std::uint64_t slice_nodes)
      : tree_(tree), tasks_(tasks), runtime_(runtime), until_(until), slice_nodes_(slice_nodes) {}

  Round run() {
    group_.run_and_wait([this] { start(0); });
    Round round;
    std::int64_t unaccounted = std::ssize(tasks_);
    for (Ledger& ledger : ledgers_) {
      for (const auto& [unit, tally] : ledger.round.tallies) round.tallies[unit] += tally;
      round.open.insert(round.open.end(), ledger.round.open.begin(), ledger.round.open.end());
      unaccounted += ledger.spawned_less_walked - std::ssize(ledger.round.open);
    }
    if (unaccounted != 0) throw std::logic_error("the scheduler lost track of a task");
    return round;
  }

 private:
  struct Ledger {
    Round round;
    std::int64_t spawned_less_walked = 0;
  };

  [[nodiscard]] bool ending() const { return Clock::now() >= until_ || runtime_.stop_requested(); }

  /// Given tasks start one by one as threads come free, so few units are open at a time.
  void start(std::size_t index) {
    if (index == tasks_.size()) return;
    if (index > 0 && ending()) {
      std::vector<Task>& open = ledgers_.local().round.open;
      open.insert(open.end(), tasks_.begin() + static_cast<std::ptrdiff_t>(index), tasks_.end());
      return;
    }
    if (index + 1 < tasks_.size()) group_.run([this, index] { start(index + 1); });
    walk(tasks_[index], kFirstSlice);
  }

  void walk(const Task& task, Clock::duration length) {
    Ledger& ledger = ledgers_.local();
    Tally& tally = ledger.round.tallies[task.unit];
    const std::uint64_t before = tally.work;
    std::vector<Span> rest = tree_.tally(task.span, {Clock::now() + length, slice_nodes_}, tally);
    runtime_.spend(static_cast<double>(tally.work - before));
    ledger.spawned_less_walked += std::ssize(rest) - 1;
    for (auto span = rest.rbegin(); span != rest.rend(); ++span) {
      group_.run([this, next = Task{task.unit, std::move(*span)}, length] {
        if (ending()) return ledgers_.local().round.open.push_back(next);
        walk(next, std::min(2 * length, kLongestSlice));
      });
    }
  }

  const Tree& tree_;
  const std::vector<Task>& tasks_;
  const Runtime& runtime_;
  Clock::time_point until_;
  std::uint64_t slice_nodes_;
  tbb::enumerable_thread_specific<Ledger> ledgers_;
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
