#include <enumerators/puzzles/circles/ring.hpp>

#include <enumerators/solvers/common/bits.hpp>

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

void Ring::remove(std::span<std::uint64_t> positions) {
  ranks_.resize(positions.size());
  const std::uint64_t short_step = step_.fits_uint_p() ? step_.get_ui() : 0;
  for (std::int32_t& rank : ranks_) {
    rank_ += short_step != 0 ? short_step : mpz_fdiv_ui(step_.get_mpz_t(), left_);
    if (rank_ >= left_) rank_ %= left_;
    --left_;
    rank = static_cast<std::int32_t>(rank_);
  }
  std::fill(positions.begin(), positions.end(), 0);
  for (std::vector<Counts>& level : levels_) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      Counts& counts = level[positions[i]];
      const int child = take(counts, ranks_[i]);
      ranks_[i] -= counts[child];
      positions[i] = positions[i] * kWays + child;
    }
  }
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const int bit = member_at(present_[positions[i]], ranks_[i]);
    present_[positions[i]] ^= only(bit);
    positions[i] = 64 * positions[i] + bit;
  }
}

int Ring::take(Counts& counts, std::int32_t rank) {
  using Lanes = std::int32_t __attribute__((vector_size(16), may_alias));
  Lanes earlier{};  // Less one for each child after the wanted one.
  for (Lanes& four : std::span(reinterpret_cast<Lanes*>(counts.data()), kWays / 4)) {
    const Lanes is_later = four > rank;
    four += is_later;
    earlier += is_later;
  }
  earlier += __builtin_shufflevector(earlier, earlier, 2, 3, 0, 1);
  earlier += __builtin_shufflevector(earlier, earlier, 1, 0, 3, 2);
  return kWays - 1 + earlier[0];
}

}  // namespace census::detail
