#include "support/families.hpp"

#include <set>

namespace census::test {
namespace {

using Tile = std::pair<int, int>;

/// Every chain of `length` different tiles that extends `pips`.
void for_chains(int max, int length, std::vector<int> pips, std::set<Tile> used,
                const std::function<void(const std::vector<int>&)>& visit) {
  if (std::ssize(pips) == length + 1) return visit(pips);
  for (int next = 0; next <= max; ++next) {
    const Tile tile = pips.empty() ? Tile{-1, -1} : Tile(std::minmax(pips.back(), next));
    if (!used.insert(tile).second) continue;
    pips.push_back(next);
    for_chains(max, length, pips, used, visit);
    pips.pop_back();
    used.erase(tile);
  }
}

TEST(DominoProgression, MatchesBruteForce) {
  for_random_cases(60, [] {
    const int max = pick(0, 7);
    const int length = pick(1, max < 5 ? 8 : 4);
    const auto difference = [&](const Solution& v) {
      return length == 1 ? 0 : v[2].second - v[0].second;
    };
    std::vector<Solution> expected;
    for_chains(max, length, {}, {}, [&](const std::vector<int>& v) {
      for (int i = 2; i <= length; ++i) {
        const int rise = (v[i - 1] + v[i]) - (v[i - 2] + v[i - 1]);
        if (rise < 1 || rise != v[2] - v[0]) return;
      }
      expected.push_back(sequence(v));
    });
    expect_solutions("domino-progression", {{"max", max}, {"length", length}}, expected,
                     difference);
  });
}

}  // namespace
}  // namespace census::test
