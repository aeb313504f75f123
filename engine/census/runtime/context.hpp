#pragma once

#include <census/runtime/runtime.hpp>

#include <atomic>
#include <string>

// What the parts of the engine tell one another through a runtime.
namespace census::detail {

class TaskGraph;
class ThreadPool;

struct Context {
  std::shared_ptr<ThreadPool> pool;
  std::shared_ptr<std::atomic<std::int64_t>> budget;  ///< What may still be charged. Optional.
  std::shared_ptr<std::atomic<double>> meter;         ///< What has been charged. Optional.
  JobScope* scope = nullptr;
  std::shared_ptr<std::atomic<int>> loops;  ///< That are running in the scope, if there is one.
  TaskGraph* task_graph = nullptr;
  bool is_quiet = false;      ///< Whether progress goes unreported.
  unsigned memory_parts = 1;  ///< How many pieces of work divide the memory between them.
  bool keeps_first_orders = false;
  std::optional<CancellationToken> cancellation;  ///< Optional: a child of the runtime's own.
};

/// Ends the limit of a runtime that has a budget, and of all its copies.
void lift_budget(const Runtime& runtime);

/// Runs `work`, and returns what it has charged.
double work_of(const Runtime& runtime, const std::function<void(const Runtime&)>& work);

/// A copy that is never stopped, for work that watches the original and ends in its own way.
Runtime without_stop(const Runtime& runtime);

/// A copy that stops after `time`, or when the original does.
Runtime with_time_limit(const Runtime& runtime, Seconds time);

/// A copy for pieces of work that run side by side. Each has its share of the memory, and all stop
/// after `time`, so whatever fails on it must be tried again by itself.
Runtime side_by_side(const Runtime& runtime, Seconds time);
/// A copy with threads of its own that reports no progress, for a timed run.
Runtime with_threads(const Runtime& runtime, unsigned threads, bool pinned);
/// A copy on one thread whose tasks are recorded in `task_graph`.
Runtime with_task_graph(const Runtime& runtime, TaskGraph& task_graph);
/// A copy with no more threads than cores, for a step too short to be worth waking the others.
Runtime on_cores(const Runtime& runtime);

}  // namespace census::detail
