#pragma once

#include <census/runtime/runtime.hpp>

#include <atomic>
#include <string>

// What the parts of the engine tell one another through a runtime.
namespace census::detail {

class CriticalPath;
class ThreadPool;

/// Where a method that is no tree search may save its state, and how often. The file is the job's
/// own.
struct Stash {
  std::string path;
  Seconds every;
};

struct Context {
  std::shared_ptr<ThreadPool> pool;
  std::shared_ptr<std::atomic<std::int64_t>> budget;  ///< What may still be charged. Optional.
  std::optional<Stash> stash;
  CriticalPath* critical_path = nullptr;
};

/// A copy on which `charge` throws OverBudget once more than `work` has been charged.
Runtime with_budget(const Runtime& runtime, std::uint64_t work);
Runtime with_stash(const Runtime& runtime, Stash stash);
/// A copy with threads of its own, no more than `runtime` has.
Runtime with_threads(const Runtime& runtime, unsigned threads, bool pinned);
/// A copy on one thread whose parallel steps are noted in `chain`.
Runtime with_critical_path(const Runtime& runtime, CriticalPath& critical_path);
/// A copy with no more threads than cores, for a step too short to be worth waking the others.
Runtime on_cores(const Runtime& runtime);

}  // namespace census::detail
