#pragma once

#include <census/base/error.hpp>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

namespace census::detail {

/// Where workers sleep until they are given work. oneTBB's idle threads spin, which costs nothing
/// while each has a core, but a third of the time when there are a hundred to a core.
template <class Work>
class IdleWorkers {
 public:
  IdleWorkers(unsigned threads, unsigned cores) : unserved_(threads), cores_(cores) {}

  /// Once all threads have had work, sleepers are woken only for cores that would go idle.
  [[nodiscard]] bool wants_work() const {
    return sleeping_ > 0 && (unserved_ > 0 || working_ <= cores_);
  }

  /// A worker is at work from here until it waits.
  void arrive() {
    const std::lock_guard lock(mutex_);
    ++working_;
  }

  void give(Work work) {
    const std::lock_guard lock(mutex_);
    given_.push_back(std::move(work));
    ++working_;
    --sleeping_;
    --unserved_;
    woken_.notify_one();
  }

  /// Nothing once all workers wait, or after `close`.
  std::optional<Work> wait() {
    std::unique_lock lock(mutex_);
    CENSUS_ASSERT(working_ > 0);
    ++sleeping_;
    if (--working_ == 0) woken_.notify_all();
    woken_.wait(lock, [&] { return is_closed_ || working_ == 0 || !given_.empty(); });
    if (is_closed_ || given_.empty()) {
      --sleeping_;
      return {};
    }
    Work work = std::move(given_.back());
    given_.pop_back();
    return work;
  }

  /// For a worker that has failed, and so will never wait.
  void close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    woken_.notify_all();
  }

 private:
  std::mutex mutex_;  // Guards all changes.
  std::condition_variable woken_;
  std::vector<Work> given_;
  std::atomic<std::int64_t> working_ = 0;   // Work that is given counts as a worker,
  std::atomic<std::int64_t> sleeping_ = 0;  // and not as a sleeper.
  std::atomic<std::int64_t> unserved_;
  std::int64_t cores_;
  bool is_closed_ = false;
};

}  // namespace census::detail
