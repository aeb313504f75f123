#include <census/runtime/thread_pool.hpp>

#include <census/platform/hardware.hpp>
#include <census/platform/machine.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>

#include <optional>

namespace census::detail {

class Pinner final : public tbb::task_scheduler_observer {
 public:
  explicit Pinner(tbb::task_arena& arena) : task_scheduler_observer(arena) {
    for (const Processor& processor : granted_processors()) granted_.push_back(processor.number);
    observe(!granted_.empty());
  }
  ~Pinner() override { observe(false); }

  void on_scheduler_entry(bool) override {
    run_only_on({granted_[tbb::this_task_arena::current_thread_index() % granted_.size()]});
  }
  void on_scheduler_exit(bool) override { run_only_on(granted_); }

 private:
  std::vector<int> granted_;
};

struct ThreadPool::Arena {
  explicit Arena(unsigned threads) : slots(static_cast<int>(threads)) {
    parallelism.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }

  // More threads than cores takes both of these.
  std::optional<tbb::global_control> parallelism;
  tbb::task_arena slots;
  std::optional<Pinner> pinner;
};

ThreadPool::ThreadPool(unsigned threads, bool pinned)
    : threads_(threads), arena_(std::make_unique<Arena>(threads)) {
  if (pinned) arena_->pinner.emplace(arena_->slots);
  if (threads <= usable_cores()) return;
  on_cores_ = std::make_shared<ThreadPool>(usable_cores(), pinned);
  on_cores_->arena_->parallelism.reset();
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::execute(const std::function<void()>& work) const {
  // A thread that waits inside `work` must not pick up an unrelated outer task.
  arena_->slots.execute([&] { tbb::this_task_arena::isolate(work); });
}

}  // namespace census::detail
