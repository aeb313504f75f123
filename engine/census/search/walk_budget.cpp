#include <census/search/walk_budget.hpp>

#include <census/base/error.hpp>

#include <algorithm>

namespace census::detail {
namespace {

// A walk ends once it is this deep in the stack, and may pass the mark by one grant of steps.
// Workers have 4 MiB.
constexpr std::size_t kStackBytes = 1 << 19;
constexpr std::uint64_t kGreatestGrant = 2048;
constexpr auto kShortestWalk = std::chrono::microseconds(5);
constexpr auto kTimeBetweenPolls = std::chrono::microseconds(20);

std::uintptr_t stack_position() {
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

}  // namespace

WalkBudget::WalkBudget(Slice slice, std::size_t state_bytes)
    : greatest_grant_(
          std::clamp<std::uint64_t>(kStackBytes / (4 * state_bytes + 256), 1, kGreatestGrant)),
      slice_(slice),
      stack_top_(stack_position()) {
  // Setting out from a very deep node can use up the slice, and the walk must not end as it begins.
  const Clock::duration overrun = std::max(last_poll_, slice.until) - slice.until;
  slice_.until = std::max(slice.until, last_poll_ + kShortestWalk + overrun);
}

WalkBudget::Fuel WalkBudget::refuel() {
  if (!ended_) {
    const Clock::time_point now = Clock::now();
    ended_ = granted_ >= slice_.nodes || now >= slice_.until ||
             stack_top_ > stack_position() + kStackBytes;
    // Grants grow only while nodes are cheap, so that slow nodes cannot delay a stop.
    grant_ =
        now - last_poll_ < std::min<Clock::duration>(kTimeBetweenPolls, (slice_.until - now) / 4)
            ? std::min(4 * grant_, greatest_grant_)
            : std::max<std::uint64_t>(grant_ / 2, 1);
    last_poll_ = now;
  }
  if (ended_) {
    ++refused_;
    return -1;
  }
  const std::uint64_t steps = std::min(grant_, slice_.nodes - granted_);
  assert(steps > 0);
  granted_ += steps;
  return static_cast<Fuel>(steps) - 1;
}

void WalkBudget::close_frame() {
  assert(ended_);
  refusals_.push_back(refused_);
  refused_ = 0;
}

}  // namespace census::detail
