#pragma once

#include <functional>
#include <memory>

namespace census::detail {

/// A number of oneTBB's threads. Pools do not limit one another.
class ThreadPool {
 public:
  /// Pinned threads stay on one processor each: on separate cores for as long as there are any.
  /// A pool that stands in for a larger one borrows its workers.
  ThreadPool(unsigned threads, bool pinned, bool borrows_workers = false);
  ~ThreadPool();

  [[nodiscard]] unsigned threads() const { return threads_; }
  /// As many of its threads as there are cores, or null if it has no more.
  [[nodiscard]] const std::shared_ptr<ThreadPool>& on_cores() const { return on_cores_; }
  void execute(const std::function<void()>& work) const;

 private:
  struct Arena;

  unsigned threads_;
  std::unique_ptr<Arena> arena_;
  std::shared_ptr<ThreadPool> on_cores_;
};

}  // namespace census::detail
