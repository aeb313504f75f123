#include "support/families.hpp"
#include "support/frames.hpp"

#include <numeric>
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
    const Value wanted = pick(0, 1) == 0 ? Value() : Value(pick(0, 2));
    std::erase_if(expected, [&](const Solution& v) {
      return !wanted.is_null() && wanted != Value(difference(v));
    });
    expect_solutions("domino-progression",
                     {{"max", max}, {"length", length}, {"difference", wanted}}, expected,
                     difference);
  });
}

std::vector<Solution> both_ways(const Solution& chain) {
  const std::vector<std::int64_t> pips = numbers_of(chain);
  return {chain, sequence({pips.rbegin(), pips.rend()})};
}

TEST(DominoChain, MatchesBruteForce) {
  for_random_cases(60, [] {
    const int max = pick(0, 6);
    const int length = pick(3, max < 5 ? 7 : 4);
    const Value sum = pick(0, 1) == 0 ? Value() : Value(pick(0, 4 * max));
    const auto ends = [&](const Solution& v) {
      return v[0].second + v[1].second + v[length - 1].second + v[length].second;
    };
    std::vector<Solution> expected;
    for_chains(max, length, {}, {}, [&](const std::vector<int>& v) {
      const int all = 2 * std::accumulate(v.begin(), v.end(), 0) - v.front() - v.back();
      if (all == 2 * ends(sequence(v)) && (sum.is_null() || sum == Value(all / 2)))
        expected.push_back(sequence(v));
    });
    const Record given{{"max", max}, {"length", length}, {"sum", sum}};
    expect_solutions("domino-chain", given, expected, ends);
    expect_classes("domino-chain", given, "symmetry", expected, both_ways);
  });
}

TEST(DominoTrain, MatchesBruteForce) {
  for_random_cases(10, [] {
    const int max = pick(0, 4);
    std::vector<Solution> expected;
    for_chains(max, (max + 1) * (max + 2) / 2, {}, {},
               [&](const std::vector<int>& v) { expected.push_back(sequence(v)); });
    expect_solutions("domino-train", {{"max", max}}, expected);
    expect_classes("domino-train", {{"max", max}}, "symmetry", expected, both_ways);
  });
}

/// The sum of each side, or nothing if they differ.
std::optional<int> side_sum(const std::vector<int>& cells, int width, int height) {
  std::set<int> sums;
  std::size_t corner = 0;
  for (const int side : {width, height, width, height}) {
    int sum = 0;
    for (int i = 0; i < side; ++i) sum += cells[(corner + i) % cells.size()];
    sums.insert(sum);
    corner += side - 1;
  }
  return sums.size() == 1 ? std::optional(*sums.begin()) : std::nullopt;
}

TEST(DominoFrame, MatchesBruteForce) {
  int cases_with_frames = 0;
  for_random_cases(300, [&] {
    // The tiles of a few random triangles and doubles, so that they can close.
    const int max = pick(4, 6);
    std::set<Tile> absent;
    for (int b = 0; b <= max; ++b) {
      for (int a = 0; a <= b; ++a) absent.insert({a, b});
    }
    const std::set<Tile> all = absent;
    for (int i = 0; i < 7; ++i) {
      const std::array<int, 3> corner{static_cast<int>(pick(0, max)),
                                      static_cast<int>(pick(0, max)),
                                      static_cast<int>(pick(0, max))};
      for (int k = 0; k < 3; ++k) {
        const Tile tile = std::minmax(corner[k], corner[(k + 1) % 3]);
        if (absent.erase(tile) == 0) absent.insert(tile);
      }
    }
    const int tiles = static_cast<int>(all.size() - absent.size());
    if (tiles < 2 || tiles > 14) return;
    std::string without;
    for (const auto& [a, b] : absent)
      without += fmt::format("{}{}-{}", without.empty() ? "" : ",", b, a);
    std::vector<std::vector<int>> rings;
    for_chains(max, tiles, {}, absent, [&](const std::vector<int>& v) {
      if (v.front() == v.back()) rings.push_back(v);
    });

    // Frames are rare, so every shape that has one is tried, and one other.
    const int other = pick(4, 2 * tiles + 1);
    for (int shape = 4; shape <= 2 * tiles + 1; ++shape) {
      const int width = shape / 2;
      const int height = tiles + 2 - width;
      const int phase = shape % 2;
      std::vector<Solution> expected;
      for (const std::vector<int>& ring : rings) {
        std::vector<int> cells(2 * tiles);
        for (int half = 0; half < 2 * tiles; ++half)
          cells[(half + phase) % cells.size()] = ring[(half + 1) / 2];
        if (side_sum(cells, width, height)) expected.push_back(sequence(cells));
      }
      if (expected.empty() && shape != other) continue;
      cases_with_frames += expected.empty() ? 0 : 1;
      const Record given{{"max", max},   {"width", width}, {"height", height},
                         {"sum", "any"}, {"phase", phase}, {"without", without}};
      expect_solutions("domino-frame", given, expected, [&](const Solution& cells) {
        const std::vector<std::int64_t> values = numbers_of(cells);
        return std::accumulate(values.begin(), values.begin() + width, std::int64_t{0});
      });
      expect_classes("domino-frame", given, "symmetry", expected,
                     [&](const Solution& cells) { return frame_images(cells, width, height); });
    }
  });
  expect_met(cases_with_frames, 5);
}

}  // namespace
}  // namespace census::test
