#pragma once

#include <census/runtime/runtime.hpp>

#include <mutex>

namespace census::detail {

/// Shows progress on standard error: a bar on a terminal, and otherwise a plain line now and then.
class ProgressDisplay {
 public:
  enum class Mode { automatic, always, never };

  explicit ProgressDisplay(Mode mode) : mode_(mode) {}
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { erase(); }

  void show(const Progress& progress);
  /// Takes the bar off the screen, before other text is written.
  void erase();

 private:
  Mode mode_;
  std::mutex mutex_;
  Clock::time_point shown_ = Clock::now();
  bool has_bar_ = false;
};

}  // namespace census::detail
