#include <census/cli/signals.hpp>

#include <array>
#include <atomic>
#include <csignal>

namespace census::detail {
namespace {

constexpr std::array kStopSignals{SIGHUP, SIGINT, SIGTERM, SIGUSR1};

std::array<struct sigaction, NSIG> old_actions;
std::atomic<const CancellationToken*> token_to_cancel = nullptr;
std::atomic<bool> was_signalled = false;
std::atomic<Clock::time_point> end_of_grace;

void on_signal(int signal) {
  if (const CancellationToken* token = token_to_cancel.load()) {
    was_signalled = true;
    token->cancel();
  } else if (Clock::now() > end_of_grace.load()) {
    sigaction(signal, &old_actions[signal], nullptr);
    raise(signal);
  }
}

}  // namespace

StopSignals::StopSignals() {
  token_to_cancel = &token_;
  // Without SA_RESTART, so that a wait for input ends too.
  struct sigaction action {};
  action.sa_handler = on_signal;
  for (const int signal : kStopSignals) {
    struct sigaction old {};
    sigaction(signal, nullptr, &old);
    if (old.sa_handler != on_signal) old_actions[signal] = old;
    if (signal != SIGHUP || old.sa_handler != SIG_IGN)
      sigaction(signal, &action, nullptr);  // As under nohup.
  }
}

StopSignals::~StopSignals() {
  if (was_signalled.exchange(false)) {
    end_of_grace = Clock::now() + std::chrono::seconds(2);
  } else {
    for (const int signal : kStopSignals) sigaction(signal, &old_actions[signal], nullptr);
  }
  token_to_cancel = nullptr;
}

}  // namespace census::detail
