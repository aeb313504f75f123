#pragma once

#include <functional>
#include <memory>

namespace census::detail {

/// A number of oneTBB's threads. While several pools exist, the smallest bounds them all.
class ThreadPool {
 public:
  /// Pinned threads stay on one processor each: on separate cores for as long as there are any.
  ThreadPool(unsigned threads, bool pinned);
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
