#include <census/runtime/thread_pool.hpp>

#include <census/platform/hardware.hpp>
#include <census/platform/machine.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>

#include <mutex>
#include <optional>

namespace census::detail {

class Pinner final : public tbb::task_scheduler_observer {
 public:
  explicit Pinner(tbb::task_arena& arena) : task_scheduler_observer(arena) { observe(true); }
  ~Pinner() override { observe(false); }

  void on_scheduler_entry(bool) override {
    run_only_on({granted_[tbb::this_task_arena::current_thread_index() % granted_.size()]});
  }
  void on_scheduler_exit(bool) override { run_only_on(granted_); }

 private:
  std::vector<int> granted_ = Hardware::get().hardware_threads;
};

/// oneTBB has one set of workers for the process. While the pools together want more than it has
/// by default, its limit is raised to their sum. It is never lowered, so no pool slows another.
class WorkerDemand {
 public:
  explicit WorkerDemand(std::ptrdiff_t workers) : workers_(workers) { add(workers_); }
  WorkerDemand(const WorkerDemand&) = delete;
  WorkerDemand& operator=(const WorkerDemand&) = delete;
  ~WorkerDemand() { add(-workers_); }

 private:
  static void add(std::ptrdiff_t workers) {
    struct Total {
      std::mutex mutex;
      std::ptrdiff_t threads = 1;
      std::unique_ptr<tbb::global_control> limit;
    };
    static Total total;
    const std::lock_guard lock(total.mutex);
    total.threads += workers;
    if (workers == 0) return;
    total.limit = total.threads <= tbb::info::default_concurrency()
                      ? nullptr
                      : std::make_unique<tbb::global_control>(
                            tbb::global_control::max_allowed_parallelism, total.threads);
  }

  std::ptrdiff_t workers_;
};

struct ThreadPool::Arena {
  Arena(unsigned threads, unsigned new_workers)
      : demand(new_workers), slots(static_cast<int>(threads)) {}

  WorkerDemand demand;
  tbb::task_arena slots;
  std::optional<Pinner> pinner;
};

ThreadPool::ThreadPool(unsigned threads, bool pinned, bool borrows_workers)
    : threads_(threads),
      arena_(std::make_unique<Arena>(threads, borrows_workers ? 0 : threads - 1)) {
  if (pinned) arena_->pinner.emplace(arena_->slots);
  if (threads > usable_cores())
    on_cores_ = std::make_shared<ThreadPool>(usable_cores(), pinned, true);
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::execute(const std::function<void()>& work) const {
  // A thread that waits inside `work` must not pick up an unrelated outer task.
  arena_->slots.execute([&] { tbb::this_task_arena::isolate(work); });
}

}  // namespace census::detail
