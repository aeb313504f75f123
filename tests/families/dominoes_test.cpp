#include "support/families.hpp"
#include "support/frames.hpp"
#include "support/shell.hpp"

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

/// The tiles that open one of the chains, and those in none.
void expect_tiles(const Record& given, int max, const std::vector<Solution>& chains) {
  std::set<Tile> opening;
  std::set<Tile> used;
  for (const Solution& v : chains) {
    opening.emplace(std::minmax(v[0].second, v[1].second));
    for (std::size_t i = 1; i < v.size(); ++i)
      used.emplace(std::minmax(v[i - 1].second, v[i].second));
  }
  std::map<std::string, Value::List> expected{{"openings", {}}, {"unused", {}}};
  for (int a = 0; a <= max; ++a) {
    for (int b = a; b <= max; ++b) {
      if (opening.contains({a, b})) expected["openings"].emplace_back(fmt::format("{}-{}", a, b));
      if (!used.contains({a, b})) expected["unused"].emplace_back(fmt::format("{}-{}", a, b));
    }
  }
  for (const auto& [quantity, tiles] : expected) {
    const Job job = job_of("domino-progression", given, {.quantity = quantity});
    EXPECT_EQ(evaluate(job, Runtime()).quantities.at(quantity), Value(tiles)) << quantity;
  }
}

TEST(DominoProgression, MatchesBruteForce) {
  for_random_cases(150, [] {
    const int max = pick(0, 7);
    const int length = pick(1, max < 5 ? 8 : 4);
    const std::optional<int> wanted =
        pick(0, 1) == 0 ? std::nullopt : std::optional<int>(pick(-3, 3));
    Record given{{"max", max}, {"length", length}};
    if (wanted) given.set("difference", *wanted);
    if (pick(0, 2) == 0) given.set("falling", true);
    const int sign = given.find("falling") != nullptr || wanted.value_or(0) < 0 ? -1 : 1;

    std::vector<Solution> expected;
    for_chains(max, length, {}, {}, [&](const std::vector<int>& v) {
      const int first_step = length == 1 ? 0 : v[2] - v[0];
      for (int i = 2; i <= length; ++i) {
        const int step = (v[i - 1] + v[i]) - (v[i - 2] + v[i - 1]);
        if (sign * step < 1 || step != first_step) return;
      }
      if (!wanted || std::abs(*wanted) == std::abs(first_step)) expected.push_back(sequence(v));
    });
    expect_solutions("domino-progression", given, expected, [&](const Solution& v) {
      return length == 1 ? 0 : v[2].second - v[0].second;
    });
    expect_tiles(given, max, expected);
  });
}

TEST(DominoProgression, WideRangesKeepTheirOrderAndRanks) {
  for_random_cases(25, [] {
    const int max = pick(30, 70);
    const int length = pick(max < 40 ? 2 : 5, 30);
    std::vector<Solution> expected;
    for (int a = 0; a <= max; ++a) {
      for (int b = 0; b <= max; ++b) {
        for (int d = 1; d <= max; ++d) {
          std::vector<int> v{a, b};
          while (std::ssize(v) <= length && v.end()[-2] + d <= max) v.push_back(v.end()[-2] + d);
          if (std::ssize(v) > length) expected.push_back(sequence(v));
        }
      }
    }
    const Record given{{"max", max}, {"length", length}};
    const Runtime runtime = any_runtime();
    EXPECT_TRUE(solutions_of(job_of("domino-progression", given), runtime) == expected);
    EXPECT_EQ(evaluate(job_of("domino-progression", given, {.digest = true}), runtime).digest,
              plain_digest(expected));
    expect_tiles(given, max, expected);

    const Job sampled = job_of("domino-progression", given, {.goal = Question::Goal::sample});
    Random ranks(max);
    Sampling sampling{ranks, 50, [&](const Solution& drawn) {
                        EXPECT_EQ(drawn, expected[ranks.below(Integer(expected.size())).get_ui()]);
                      }};
    sampled.method->sample(sampled, runtime, sampling);
  });
}

TEST(DominoProgression, TheSearchAndTheFormulaAgreeOnHugeSets) {
  for_random_cases(200, [] {
    const long max = 1'000'000'000 >> pick(0, 20);
    Record given{{"max", max - pick(0, 9)},
                 {"length", std::max(pick(1, 100'000) >> pick(0, 17), 1L)}};
    if (pick(0, 2) == 0) given.set("difference", pick(-max, max) >> pick(0, 20));
    EXPECT_EQ(count_of(job_of("domino-progression", given)),
              count_of(job_of("domino-progression", given, {.method = "formula"})));
  });
  EXPECT_EQ(count_of(job_of("domino-progression", {{"max", 600}, {"length", 12}})), 12'885'050);
}

TEST(DominoProgression, ProductsTooLargeToMixAtOnceAreSplit) {
  constexpr int kMax = 4200;
  std::uint64_t expected = 0;
  for (int a = 0; a + 7 <= kMax; ++a) {
    const std::uint64_t ends = key({0, a}) + key({2, a + 7});
    for (int b = 0; b <= kMax; ++b) expected += mix(ends + key({1, b}));
  }
  const Record given{{"max", kMax}, {"length", 2}, {"difference", 7}};
  EXPECT_EQ(evaluate(job_of("domino-progression", given, {.digest = true}), Runtime()).digest,
            expected);
}

using DominoProgressionProgram = Shell;

TEST_F(DominoProgressionProgram, ACheckpointOfTheFirstTreeResumes) {
  const std::string job =
      "census count domino-progression --max 300 --length 12 --digest --by difference";
  const std::string result = output(job);
  EXPECT_THAT(result, testing::StartsWith("1596275 0791c28aaedce013\n"));
  EXPECT_EQ(
      output("cp \"$SOURCE\"/tests/fixtures/format-1/progression.db c;" + job + " --checkpoint c"),
      result);
  EXPECT_THAT(output("census audit c --units 20"), testing::HasSubstr("; 0 differ"));
  EXPECT_EQ(output("for i in 0 1 2; do " + job +
                   " --shard $i/3 --checkpoint s$i >/dev/null; done; census merge s?"),
            result);
}

TEST_F(DominoProgressionProgram, HugeSetsAreListedOrRefusedAtOnce) {
  const std::string set = " domino-progression --max 1e9 --length 3 ";
  EXPECT_EQ(output("census list" + set + "--difference -999999999"),
            "1000000000 1000000000 1 1\n1000000000 999999999 1 0\n"
            "999999999 1000000000 0 1\n999999999 999999999 0 0\n");
  EXPECT_EQ(output("census list" + set + "--limit 2"), "0 0 1 1\n0 0 2 2\n");
  expect_refusal("census count" + set + "--memory 1G --by difference", "--by difference needs", 4);
  expect_refusal("census count" + set + "--memory 1G --method dp", "--method dp needs", 4);
  expect_refusal("census table domino-progression --max 1e9..1e9 --memory 1G --of openings",
                 "the list of tiles", 4);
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
  for_random_cases(
      300,
      [&] {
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
      },
      [&] { return cases_with_frames >= 5; });
}

}  // namespace
}  // namespace census::test
