#include "support/families.hpp"
#include "support/shell.hpp"

#include <enumerators/puzzles/queens/queens_join.hpp>
#include <enumerators/puzzles/queens/queens_join_half.hpp>
#include <enumerators/puzzles/queens/queens_join_kernel.hpp>

#include <numeric>
#include <set>

namespace census::test {
namespace {

std::vector<Solution> images_of(Solution queens) {
  const std::int64_t last = std::ssize(queens) - 1;
  std::vector<Solution> images;
  for (int i = 0; i < 8; ++i) {
    for (Pair& queen : queens)
      queen = i % 2 == 0 ? Pair{last - queen.first, queen.second} : Pair{queen.second, queen.first};
    std::sort(queens.begin(), queens.end());
    images.push_back(queens);
  }
  return images;
}

TEST(Queens, MatchesBruteForce) {
  for_random_cases(30, [] {
    const int n = pick(0, 8);
    std::vector<int> cols(n);
    std::iota(cols.begin(), cols.end(), 0);
    std::vector<Solution> expected;
    do {
      std::set<int> diagonals;
      for (int row = 0; row < n; ++row) diagonals.insert({row + cols[row], 100 + row - cols[row]});
      if (std::ssize(diagonals) == 2 * n) expected.push_back(sequence(cols));
    } while (std::next_permutation(cols.begin(), cols.end()));
    expect_solutions("queens", {{"n", n}}, expected);
    expect_classes("queens", {{"n", n}}, "symmetry", expected, images_of);
  });
}

TEST(Queens, PruningKeepsEveryLeastMember) {
  for_random_cases(6, [] {
    const Record given{{"n", pick(9, 11)}};
    expect_classes("queens", given, "symmetry", solutions_of(job_of("queens", given)), images_of);
  });
}

TEST(QueensJoin, MatchesTheSearchAtEachVectorWidth) {
  for (int n = 0; n <= 12; ++n) {
    const Integer expected = count_of(job_of("queens", {{"n", n}}, {.method = "search"}));
    for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512}) {
      EXPECT_EQ(count_of(job_of("queens", {{"n", n}}, {.method = "join"}), Runtime({.simd = simd})),
                expected)
          << n;
    }
  }
}

TEST(QueensJoin, PartsOfAnySizeAddUp) {
  for_random_cases(20, [] {
    const Record given{{"n", pick(0, 11)}};
    Family family = built_in_families().at("queens");
    family.methods = {detail::queens_by_join(pick(1, 200))};
    EXPECT_EQ(count_of(Job(family, family.params(given)), any_runtime()),
              count_of(job_of("queens", given)));
  });
}

TEST(QueensJoin, ItsHalfBoardsAreChargedToTheMemoryLimit) {
  const Job job = job_of("queens", {{"n", 16}}, {.method = "join"});
  EXPECT_THAT([&] { count_of(job, Runtime({.threads = 1, .memory = 8192})); },
              testing::ThrowsMessage<ResourceError>(testing::HasSubstr("half boards")));
}

/// The diagonals of some queens that have squares on both sides of a cut.
detail::Bits crossing_diagonals(int n, const Solution& queens, int cut) {
  detail::Bits found = 0;
  for (int gap = 0; gap + 1 < n; ++gap) {
    for (const auto& [row, col] : queens) {
      if (row + col == cut + gap) found |= detail::only(2 * gap);
      if (row - col == cut - gap - 1) found |= detail::only(2 * gap + 1);
    }
  }
  return found;
}

TEST(QueensJoin, QuartersOfLargeBoardsMatchBruteForce) {
  for_random_cases(30, [] {
    const int rows = pick(0, detail::QuarterBoard::kMostRows);
    const int n = pick(rows, 32);
    const int first_row = pick(0, n - rows);
    const int cut = first_row + rows;
    detail::Bits columns = 0;
    while (detail::size_of(columns) < rows) columns |= detail::only(pick(0, n - 1));
    Solution queens;
    for (const int col : detail::members(columns)) queens.push_back({0, col});

    const detail::QuarterBoard quarter({n, first_row, rows, cut}, first_row);
    const std::size_t from = pick(0, quarter.orders() / 2);
    const std::size_t to = pick(from, quarter.orders());
    std::vector<int> order(rows);
    std::iota(order.begin(), order.end(), first_row);
    std::vector<detail::Bits> expected;
    for (std::size_t number = 0; number < to; ++number) {
      bool is_wanted = number >= from;
      for (int i = 0; i < rows; ++i) {
        queens[i].first = order[i];
        for (int j = 0; j < i; ++j)
          is_wanted &= std::abs(order[i] - order[j]) != queens[i].second - queens[j].second;
      }
      if (is_wanted) {
        expected.push_back(crossing_diagonals(n, queens, first_row));
        expected.push_back(crossing_diagonals(n, queens, cut));
      }
      std::next_permutation(order.begin(), order.end());
    }
    std::vector<detail::QuarterBoard::Diagonals> room(quarter.orders());
    std::vector<detail::Bits> found;
    for (const auto [at_seam, at_cut] : quarter.fill(columns, from, to, room))
      found.insert(found.end(), {at_seam, at_cut});
    EXPECT_EQ(found, expected);
  });
}

TEST(QueensJoin, CountsDisjointPairsOfLongLists) {
  for_random_cases(60, [] {
    const int width = pick(0, 63);
    const auto any_sets = [&](std::size_t size) {
      std::vector<detail::Bits> sets(size);
      std::uint64_t state = pick(0, 1'000'000);
      for (detail::Bits& set : sets) {
        state = mix(state);
        set = state & mix(~state) & detail::below(width);
      }
      return sets;
    };
    std::vector<detail::Bits> some = any_sets(pick(0, 200));
    std::vector<detail::Bits> others = any_sets(pick(0, one_of<int>({3, 600, 20'000})));
    std::uint64_t expected = 0;
    for (const detail::Bits one : some) {
      for (const detail::Bits other : others) expected += (one & other) == 0 ? 1 : 0;
    }
    EXPECT_EQ(detail::count_disjoint(some, others, width, any_runtime().simd()), expected);
  });
}

using QueensProgram = Shell;

TEST_F(QueensProgram, TheJoinIsASecondMethodThatOnlyCounts) {
  EXPECT_THAT(output("census verify queens --n 9 --claimed 352 --min-methods 2 --json"),
              testing::HasSubstr(R"("independent":2)"));
  expect_refusal("census count queens --method join --digest", "cannot give a --digest");
  expect_refusal("census list queens --method join", "cannot list");
}

TEST_F(QueensProgram, TheJoinIsShardedStoppedAndRefused) {
  const std::string join = "census count queens --method join ";
  EXPECT_EQ(output("for i in 0 1 2; do " + join +
                   "--n 13 --shard $i/3 --checkpoint s$i >/dev/null; done; census merge s?"),
            "73712\n");
  EXPECT_THAT(output("census audit s1 --units all"), testing::HasSubstr("; 0 differ"));
  expect_refusal(join + "--n 32 --time-limit 200ms", "time limit", 3);
  expect_refusal(join + "--n 32 --memory 1M --time-limit 1m", "(--memory)", 4);
}

const std::string kClasses = "census count queens --n 12 --up-to symmetry ";

TEST_F(QueensProgram, BurnsideAndLeastMembersAgree) {
  for (const std::string method : {"search", "canonical"}) {
    EXPECT_EQ(output("census table queens --n 1..13 --up-to symmetry --method " + method +
                     " | cut -d' ' -f2 | xargs"),
              "1 0 0 1 2 1 6 12 46 92 341 1787 9233\n");
  }
}

TEST_F(QueensProgram, ClassesAreShardedMergedAuditedAndEstimated) {
  for (const std::string how : {"", "--digest", "--method canonical"}) {
    const std::string job = kClasses + how;
    const std::string result = how == "--digest" ? "1787 df02fbc04d7c837c\n" : "1787\n";
    EXPECT_EQ(output("rm -f c s?;" + job + " --checkpoint c;" + job + " --checkpoint c"),
              result + result);
    EXPECT_EQ(output("for i in 0 1 2; do " + job +
                     " --shard $i/3 --checkpoint s$i >/dev/null; done; census merge s?"),
              result);
    EXPECT_THAT(output("census audit s1 --units all"), testing::HasSubstr("; 0 differ"));
  }
  EXPECT_NEAR(
      std::stod(output("census estimate queens --n 12 --up-to symmetry --json | jq .count.mid")),
      1787, 200);
}

TEST_F(QueensProgram, ACheckpointThatComparedEverySolutionResumes) {
  const std::string job = kClasses + "--checkpoint c;";
  EXPECT_EQ(output("cp \"$SOURCE\"/tests/fixtures/format-1/queens-classes.db c;" + job + job +
                   "census merge c"),
            "1787\n1787\n1787\n");
  EXPECT_THAT(output("census audit c --units all"), testing::HasSubstr("; 0 differ"));
}

}  // namespace
}  // namespace census::test
