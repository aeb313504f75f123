#include <census/base/cancellation.hpp>

#include <census/base/error.hpp>

#include <atomic>

namespace census {

struct CancellationToken::State {
  [[nodiscard]] bool is_interrupted() const {
    return cancelled.load(std::memory_order_relaxed) || (parent && parent->is_interrupted());
  }

  std::shared_ptr<const State> parent;
  std::optional<Clock::time_point> deadline;
  std::atomic<bool> cancelled = false;
};

CancellationToken::CancellationToken() : state_(std::make_shared<State>()) {}

CancellationToken CancellationToken::child(std::optional<Seconds> time_limit) const {
  CancellationToken token;
  token.state_->parent = state_;
  token.state_->deadline = state_->deadline;
  if (time_limit) {
    constexpr Seconds kLongest(4e9);  // The clock cannot count much further.
    const Clock::time_point end =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(std::min(*time_limit, kLongest));
    token.state_->deadline = std::min(end, state_->deadline.value_or(end));
  }
  return token;
}

void CancellationToken::cancel() const noexcept { state_->cancelled = true; }

bool CancellationToken::is_cancelled() const {
  return state_->is_interrupted() || (state_->deadline && Clock::now() >= *state_->deadline);
}

std::string CancellationToken::reason() const {
  return state_->is_interrupted() ? "interrupted" : "the time limit was reached";
}

void CancellationToken::check() const {
  if (is_cancelled()) throw Stopped(reason());
}

}  // namespace census
