#pragma once

#include <functional>
#include <memory>

namespace census::detail {

/// A number of oneTBB's threads. While several pools exist, the smallest bounds them all.
class Pool {
 public:
  /// Pinned threads stay on one processor each: on separate cores for as long as there are any.
  Pool(unsigned threads, bool pinned);
  ~Pool();

  [[nodiscard]] unsigned threads() const { return threads_; }
  void execute(const std::function<void()>& work) const;

 private:
  struct Arena;

  unsigned threads_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace census::detail
