#include <census/cli/progress.hpp>

#include <census/cli/messages.hpp>

#include <unistd.h>

#include <cstdio>

namespace census::detail {

void ProgressDisplay::show(const Progress& progress) {
  constexpr int kBarWidth = 20;
  const bool is_terminal = isatty(STDERR_FILENO) == 1;
  const Seconds pause(is_terminal || mode_ == Mode::always ? 0.5 : 60);
  const std::lock_guard lock(mutex_);
  if (mode_ == Mode::never || Clock::now() - shown_ < pause) return;
  shown_ = Clock::now();
  if (!is_terminal) return tell(progress.text);
  const std::string bar =
      progress.share
          ? fmt::format("[{:<{}}] ",
                        std::string(static_cast<int>(*progress.share * kBarWidth), '#'), kBarWidth)
          : "";
  std::fputs(fmt::format("\r{:.79}\033[K", bar + progress.text).c_str(), stderr);
  has_bar_ = true;
}

void ProgressDisplay::erase() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(has_bar_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace census::detail
