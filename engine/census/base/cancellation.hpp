#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace census {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Tells running work to stop. Copies share one flag, and any thread may use them.
class CancellationToken {
 public:
  CancellationToken();

  /// A new token that is cancelled whenever this one is, and also once the time limit has passed.
  /// Cancelling the new token leaves this one alone.
  [[nodiscard]] CancellationToken child(std::optional<Seconds> time_limit = {}) const;

  /// Safe to call from a signal handler.
  void cancel() const noexcept;

  [[nodiscard]] bool is_cancelled() const;
  /// "interrupted" or "the time limit was reached".
  [[nodiscard]] std::string reason() const;
  /// Throws Stopped if the token is cancelled.
  void check() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace census
