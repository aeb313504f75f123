#include <census/enumerators/circles/ring.hpp>

#include <census/enumerators/bits.hpp>

#include <algorithm>

namespace census::detail {
namespace {

constexpr auto kMemberOfByte = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, rank = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][rank++] = bit;
    }
  }
  return table;
}();

/// The member that has `rank` members below it, found by halving without a branch.
int member_at(Bits set, int rank) {
  int passed = 0;
  for (int half = 32; half >= 8; half /= 2) {
    const int lower = size_of(set >> passed & below(half));
    const int beyond = -static_cast<int>(rank >= lower);
    rank -= lower & beyond;
    passed += half & beyond;
  }
  return passed + kMemberOfByte[set >> passed & 0xff][rank];
}

}  // namespace

Ring::Ring(std::int64_t people, const Integer& step)
    : present_(people / 64 + 1, ~Bits{0}), step_(step - 1), left_(people) {
  present_.back() = below(static_cast<int>(people % 64));
  for (std::int64_t child = 64; child < people; child *= kWays) {
    std::vector<Counts> level((people - 1) / (child * kWays) + 1);
    for (std::int64_t node = 0; node < std::ssize(level); ++node) {
      for (int i = 0; i < kWays; ++i)
        level[node][i] = std::min(i * child, people - node * kWays * child);
    }
    levels_.insert(levels_.begin(), std::move(level));
  }
}

std::int64_t Ring::remove() {
  rank_ += step_.fits_uint_p() ? step_.get_ui() : mpz_fdiv_ui(step_.get_mpz_t(), left_);
  if (rank_ >= left_) rank_ %= left_;
  --left_;
  auto rank = static_cast<std::int32_t>(rank_);
  std::int64_t node = 0;
  for (std::vector<Counts>& level : levels_) {
    Counts& counts = level[node];
    int later_children = 0;
#pragma GCC unroll 1  // Unrolled early, the loop would not be vectorised.
    for (std::int32_t& count : counts) {
      const std::int32_t is_later = count > rank;
      count -= is_later;
      later_children += is_later;
    }
    const int child = kWays - 1 - later_children;
    rank -= counts[child];
    node = node * kWays + child;
  }
  const int bit = member_at(present_[node], rank);
  present_[node] ^= only(bit);
  return 64 * node + bit;
}

}  // namespace census::detail
