#include "baselines.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace census::bench {
namespace {

using Word = std::uint64_t;

struct Position {
  Word row;  // Four bits a square.
  Word ways;

  bool operator<(const Position& other) const { return row < other.row; }
};

int frog_on(Word row, int square) { return static_cast<int>(row >> 4 * square & 15); }

int blank_in(Word row) {
  return std::countr_zero((row - 0x1111111111111111) & ~row & 0x8888888888888888) / 4;
}

/// A leap for each pair out of order, and a step between two gains of the frog with farthest to go.
int at_least(Word row, int n) {
  const int blank = blank_in(row);
  int pairs = 0;
  int steps = 0;
  for (unsigned rank = 0, passed = 0; static_cast<int>(rank) < n; ++rank) {
    const int here = static_cast<int>(rank);
    const int frog = frog_on(row, here < blank ? here : here + 1);
    pairs += std::popcount(passed << (32 - frog));
    passed |= 1U << frog;
    const int way = n - frog - here;
    steps = std::max(steps,
                     way == 0 ? 0 : std::abs(way) - 1 + ((here + blank + (way < 0 ? 1 : 0)) & 1));
  }
  return pairs + steps + ((steps + blank) & 1);
}

std::vector<Position> after(const std::vector<Position>& layer,
                            const std::vector<Position>& earlier, int n, int moves_left) {
  std::vector<Position> next;
  for (const Position& position : layer) {
    const int blank = blank_in(position.row);
    for (int from = std::max(blank - 2, 0); from <= std::min(blank + 2, n); ++from) {
      const Word frog = frog_on(position.row, from);
      const Word row = position.row - (frog << 4 * from) + (frog << 4 * blank);
      if (from != blank && at_least(row, n) <= moves_left) next.push_back({row, position.ways});
    }
  }
  std::sort(next.begin(), next.end());
  std::size_t kept = 0;
  auto old = earlier.begin();
  for (const Position position : next) {
    old =
        std::find_if(old, earlier.end(), [&](const Position& seen) { return !(seen < position); });
    if (kept > 0 && next[kept - 1].row == position.row) {
      next[kept - 1].ways += position.ways;
    } else if (old == earlier.end() || position < *old) {
      next[kept++] = position;
    }
  }
  next.resize(kept);
  return next;
}

}  // namespace

Word frogs_by_hand(int n) {
  Word start = 0;
  for (int frog = 1; frog <= n; ++frog) start |= Word(frog) << 4 * frog;
  for (int length = at_least(start, n);; length += 2) {
    std::vector<Position> earlier;
    std::vector<Position> layer{{start, 1}};
    for (int left = length; left-- > 0; layer.swap(earlier))
      earlier = after(layer, earlier, n, left);
    for (const Position& position : layer) {
      if (blank_in(position.row) == 0) return position.ways;
    }
  }
}

}  // namespace census::bench
