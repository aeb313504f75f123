#include "support/families.hpp"

#include <bit>

namespace census::test {
namespace {

bool all_lines_even(const Solution& pawns) {
  std::map<Pair, int> lines;
  for (const auto& [row, col] : pawns) {
    ++lines[{0, row}];
    ++lines[{1, col}];
  }
  return std::all_of(lines.begin(), lines.end(),
                     [](const auto& line) { return line.second % 2 == 0; });
}

/// Every subset of the squares, dropped only when a finished row is odd.
void try_squares(int rows, int cols, std::size_t pawns, int square, Solution& placed,
                 std::vector<Solution>& found) {
  if (placed.size() == pawns) {
    if (all_lines_even(placed)) found.push_back(placed);
    return;
  }
  if (square == rows * cols || (square % cols == 0 && placed.size() % 2 == 1)) return;
  try_squares(rows, cols, pawns, square + 1, placed, found);
  placed.push_back({square / cols, square % cols});
  try_squares(rows, cols, pawns, square + 1, placed, found);
  placed.pop_back();
}

TEST(Pawns, MatchesBruteForce) {
  for_random_cases(150, [] {
    const int rows = pick(1, 9);
    const int cols = pick(1, 21 / rows);
    const int pawns = pick(0, 9) == 0 ? pick(0, rows * cols + 2) : 2 * pick(0, rows * cols / 2);
    Solution placed;
    std::vector<Solution> expected;
    try_squares(rows, cols, pawns, 0, placed, expected);
    expect_solutions("pawns", {{"rows", rows}, {"cols", cols}, {"pawns", pawns}}, expected);
    expect_classes("pawns", {{"rows", rows}, {"cols", cols}, {"pawns", pawns}}, "symmetry",
                   expected, [&](Solution board) {
                     std::vector<Solution> images;
                     for (int i = 0; i < 8; ++i) {
                       for (auto& [row, col] : board) {
                         if (i % 2 == 0) {
                           row = rows - 1 - row;
                         } else if (rows == cols) {
                           std::swap(row, col);
                         } else {
                           col = cols - 1 - col;
                         }
                       }
                       std::sort(board.begin(), board.end());
                       images.push_back(board);
                     }
                     return images;
                   });
  });
}

TEST(Pawns, TheSumsAgreeBeyondTheSearch) {
  for_random_cases(30, [] {
    const int rows = pick(1, 16);
    const int cols = pick(1, 16);
    const Record given{{"rows", rows}, {"cols", cols}, {"pawns", 2 * pick(0, rows * cols / 2)}};
    EXPECT_EQ(count_of(job_of("pawns", given, {.method = "dp"}), any_runtime()),
              count_of(job_of("pawns", given, {.method = "formula"}), any_runtime()));
  });
}

TEST(Pawns, BatchesTooLargeToMixAtOnceAreSplit) {
  // Two full columns: any 6 of 52 rows, which is above 2^24 choices.
  std::uint64_t expected = 0;
  const std::function<void(int, int, std::uint64_t)> choose = [&](int from, int left,
                                                                  std::uint64_t sum) {
    if (left == 0) expected += mix(sum);
    for (int row = from; left > 0 && row < 52; ++row)
      choose(row + 1, left - 1, sum + key({row, 0}) + key({row, 1}));
  };
  choose(0, 6, 0);
  EXPECT_EQ(evaluate(job_of("pawns", {{"rows", 52}, {"cols", 2}, {"pawns", 12}}, {.digest = true}),
                     Runtime())
                .digest,
            expected);
}

TEST(Pawns, CountsPassAMachineWord) {
  EXPECT_EQ(count_of(job_of("pawns", {{"rows", 2}, {"cols", 1000}, {"pawns", 500}})),
            binomial(1000, 250));
  EXPECT_EQ(count_of(job_of("pawns", {{"n", 2000}})), 6 * power(binomial(2000, 3), 2));
}

TEST(Pawns, HugeJobsListTheirFirstSolutionsWithoutGettingLost) {
  for_random_cases(25, [] {
    const int rows = pick(6, 128);
    const int cols = pick(6, 128);
    const int fullest =
        rows * cols -
        (rows % 2 + cols % 2 == 2 ? std::max(rows, cols) : rows % 2 * cols + cols % 2 * rows);
    const int pawns =
        one_of<int>({fullest - 4, fullest - 6, 2 * static_cast<int>(pick(2, fullest / 2 - 2))});
    const auto solutions =
        solutions_of(job_of("pawns", {{"rows", rows}, {"cols", cols}, {"pawns", pawns}}),
                     Runtime({.time_limit = Seconds(60)}), 10);
    EXPECT_EQ(std::set(solutions.begin(), solutions.end()).size(), 10U);
    for (const Solution& solution : solutions) {
      EXPECT_EQ(std::set(solution.begin(), solution.end()).size(), pawns);
      EXPECT_TRUE(all_lines_even(solution));
    }
  });
}

}  // namespace
}  // namespace census::test
