#include <census/cli/signals.hpp>

#include <atomic>

namespace census::detail {
namespace {

std::atomic<const CancellationToken*> token_to_cancel = nullptr;

void on_signal(int) {
  if (const CancellationToken* token = token_to_cancel.load()) token->cancel();
}

}  // namespace

StopSignals::StopSignals() {
  token_to_cancel = &token_;
  // Without SA_RESTART, so that a wait for input ends too.
  struct sigaction action {};
  action.sa_handler = on_signal;
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1})
    sigaction(signal, &action, &old_actions_[signal]);
}

StopSignals::~StopSignals() {
  for (const auto& [signal, action] : old_actions_) sigaction(signal, &action, nullptr);
  token_to_cancel = nullptr;
}

}  // namespace census::detail
