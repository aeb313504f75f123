#include "support/families.hpp"
#include "support/shell.hpp"

#include <cmath>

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

/// The eight images of a placement; on an oblong board, its four twice.
Images images_on(int rows, int cols) {
  return [=](Solution board) {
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
  };
}

struct Variant {
  /// With sides up to `longest`, and any number of pawns.
  static Variant random(int longest) {
    Variant variant{static_cast<int>(pick(1, longest)), static_cast<int>(pick(1, longest)),
                    pick(0, 1) == 0, pick(0, 2) == 0};
    if (variant.diagonals || pick(0, 2) == 0) variant.cols = variant.rows;
    return variant;
  }

  [[nodiscard]] Record options() const {
    return {{"rows", rows},
            {"cols", cols},
            {"parity", odd ? "odd" : "even"},
            {"diagonals", diagonals},
            {"pawns", pawns ? Value(*pawns) : "any"}};
  }

  /// Tries every way to fill all but the last row and column, which then have no choice.
  [[nodiscard]] std::vector<Solution> brute_force() const {
    std::vector<Solution> found;
    for (unsigned bits = 0; bits < 1U << (rows - 1) * (cols - 1); ++bits) {
      Solution board;
      std::vector<int> in_row(rows, odd), in_col(cols, odd), in_diagonal(2, odd);
      for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
          const unsigned taken = col == cols - 1   ? in_row[row]
                                 : row == rows - 1 ? in_col[col]
                                                   : bits >> (row * (cols - 1) + col);
          if (taken % 2 == 0) continue;
          board.push_back({row, col});
          ++in_row[row];
          ++in_col[col];
          in_diagonal[0] += row == col;
          in_diagonal[1] += row + col == rows - 1;
        }
      }
      if (in_col.back() % 2 == 0 && (!diagonals || (in_diagonal[0] | in_diagonal[1]) % 2 == 0) &&
          (!pawns || std::ssize(board) == *pawns))
        found.push_back(board);
    }
    return found;
  }

  int rows;
  int cols;
  bool odd = false;
  bool diagonals = false;
  std::optional<int> pawns;
};

/// The methods must give the same count and the same parts.
void expect_agreement(const Record& given, Question question,
                      const std::vector<std::string>& methods) {
  SCOPED_TRACE(Value(Value::List{given.at("rows"), given.at("cols"), given.at("pawns"),
                                 given.at("parity"), given.at("diagonals")})
                   .text());
  std::optional<Answer> first;
  for (const std::string& method : methods) {
    question.method = method;
    const Answer answer = evaluate(job_of("pawns", given, question), any_runtime());
    if (!first) first = answer;
    EXPECT_EQ(answer.quantities.at("count").text(), first->quantities.at("count").text()) << method;
    EXPECT_EQ(answer.by, first->by) << method;
  }
}

TEST(Pawns, MatchesBruteForce) {
  for_random_cases(150, [] {
    const int rows = pick(1, 9);
    const int cols = pick(1, 21 / rows);
    const int pawns = pick(0, 9) == 0 ? pick(0, rows * cols + 2) : 2 * pick(0, rows * cols / 2);
    const Record given{{"rows", rows}, {"cols", cols}, {"pawns", pawns}};
    Solution placed;
    std::vector<Solution> expected;
    try_squares(rows, cols, pawns, 0, placed, expected);
    expect_solutions("pawns", given, expected);
    expect_classes("pawns", given, "symmetry", expected, images_on(rows, cols));
    // Larger boards and older checkpoints are digested by patterns.
    const Job by_patterns = detail::at_tree_version(job_of("pawns", given, {.digest = true}), 1);
    EXPECT_EQ(evaluate(by_patterns, any_runtime()).digest, plain_digest(expected));
  });
}

TEST(Pawns, DigestsByRowsAndByPatternsAgree) {
  for_random_cases(30, [] {
    const int pawns = 2 * pick(1, 5);
    const int longest = pawns <= 6 ? 10 : 16 - pawns;
    const Record given{
        {"rows", pick(2, std::min(longest, 8))}, {"cols", pick(5, longest)}, {"pawns", pawns}};
    const Job job = job_of("pawns", given, {.digest = true});
    ASSERT_GT(detail::tree_version_of(job), 1);
    const Answer by_rows = evaluate(job, any_runtime());
    const Answer by_patterns = evaluate(detail::at_tree_version(job, 1), any_runtime());
    EXPECT_EQ(by_rows.quantities.at("count"), by_patterns.quantities.at("count"));
    EXPECT_EQ(by_rows.digest, by_patterns.digest);
  });
}

TEST(Pawns, CrowdedDigestsMatchThoseOfTheVariantsSearch) {
  // The digests for each number of pawns add up to that for any number.
  std::uint64_t total = 0;
  for (int pawns = 0; pawns <= 30; pawns += 2) {
    const Record given{{"rows", 5}, {"cols", 6}, {"pawns", pawns}};
    total += evaluate(job_of("pawns", given, {.digest = true}), Runtime()).digest.value_or(0);
  }
  const Record any{{"rows", 5}, {"cols", 6}, {"pawns", "any"}};
  EXPECT_EQ(evaluate(job_of("pawns", any, {.digest = true}), Runtime()).digest, total);
}

TEST(Pawns, ABoardWithNoSquaresHasAtMostTheEmptyPlacement) {
  for_random_cases(150, [] {
    Variant variant{0, static_cast<int>(pick(0, 1) * pick(0, 3)), pick(0, 1) == 0};
    variant.diagonals = variant.cols == 0 && pick(0, 1) == 0;
    if (pick(0, 1) == 0) std::swap(variant.rows, variant.cols);
    if (pick(0, 1) == 0) variant.pawns = pick(0, 2);
    const bool has_lines = variant.rows + variant.cols > 0 || variant.diagonals;
    const std::vector<Solution> expected((variant.odd && has_lines) || variant.pawns > 0 ? 0 : 1);
    expect_solutions("pawns", variant.options(), expected, [](const Solution&) { return 0; });
    expect_classes("pawns", variant.options(), "symmetry", expected,
                   images_on(variant.rows, variant.cols));
  });
}

TEST(Pawns, VariantsMatchBruteForce) {
  for_random_cases(120, [] {
    Variant variant = Variant::random(5);
    const int squares = variant.rows * variant.cols;
    if (squares == 25 || pick(0, 2) > 0)
      variant.pawns =
          2 * pick(0, squares / 2) + (variant.odd * variant.rows + (pick(0, 9) == 0)) % 2;
    const std::vector<Solution> expected = variant.brute_force();
    expect_solutions("pawns", variant.options(), expected,
                     [](const Solution& solution) { return std::ssize(solution); });
    expect_classes("pawns", variant.options(), "symmetry", expected,
                   images_on(variant.rows, variant.cols));
  });
}

TEST(Pawns, LeastMembersOnRoomyBoardsAreThoseOfAllPlacements) {
  for_random_cases(20, [] {
    const int pawns = one_of<int>({4, 6, 8});
    const int longest = pawns == 4 ? 14 : pawns == 6 ? 8 : 5;
    const int rows = pick(2, longest);
    const int cols = pick(0, 1) == 0 ? rows : pick(2, longest);
    const Record given{{"rows", rows}, {"cols", cols}, {"pawns", pawns}};
    expect_classes("pawns", given, "symmetry", solutions_of(job_of("pawns", given)),
                   images_on(rows, cols));
  });
}

TEST(Pawns, SparseDiagonalsAreTheBooksPlacementsWithEvenDiagonals) {
  for_random_cases(8, [] {
    const int n = pick(10, 13);
    const int pawns = one_of<int>({0, 2, 4, 4, 4, 4});
    std::vector<Solution> expected = solutions_of(job_of("pawns", {{"n", n}, {"pawns", pawns}}));
    std::erase_if(expected, [&](const Solution& board) {
      int odd = 0;
      for (const auto& [row, col] : board) odd ^= (row == col) + 2 * (row + col == n - 1);
      return odd != 0;
    });
    const Record given{{"n", n}, {"pawns", pawns}, {"diagonals", true}};
    expect_solutions("pawns", given, expected);
    expect_classes("pawns", given, "symmetry", expected, images_on(n, n));
  });
}

TEST(Pawns, TheSumsAgreeBeyondTheSearch) {
  for_random_cases(40, [] {
    Variant variant = Variant::random(14);
    variant.diagonals = false;
    if (pick(0, 3) > 0) variant.pawns = pick(0, variant.rows * variant.cols);
    expect_agreement(variant.options(), {.by = one_of<std::string>({"", "pawns"})},
                     {"dp", "formula"});
  });
}

TEST(Pawns, BurnsideBySearchAndByDpAgreeOnLargeBoards) {
  for_random_cases(40, [] {
    Variant variant = Variant::random(pick(0, 1) == 0 ? 30 : 2000);
    variant.odd = false;
    variant.pawns = 2 * pick(0, variant.diagonals ? 3 : 5);
    expect_agreement(variant.options(), {.up_to = "symmetry"}, {"search", "dp"});
  });
  for_random_cases(6, [] {
    const int n = pick(6, 7);
    expect_agreement(Variant{n, n, true, pick(0, 1) == 0, n + 2}.options(),
                     {.by = "pawns", .up_to = "symmetry"}, {"search", "dp"});
  });
  for_random_cases(2, [] {
    const int cols = pick(129, 140);
    expect_agreement(
        Variant{2, cols, false, false, 2 * (cols - cols % 2) - 4 * (cols % 2 == 0)}.options(),
        {.up_to = "symmetry"}, {"search", "dp", "canonical"});
  });
}

TEST(Pawns, ClassesOfSixPawns) {
  for (const char* method : {"search", "dp", "canonical"}) {
    const Question classes{.method = method, .up_to = "symmetry"};
    EXPECT_EQ(count_of(job_of("pawns", {{"n", 16}}, classes)), 235760);
    EXPECT_EQ(count_of(job_of("pawns", {{"n", 24}}, classes)), 3074456);
  }
}

TEST(Pawns, TheDpSamplesUniformly) {
  for (const Variant& variant :
       {Variant{4, 4, false, false, 8}, Variant{3, 5, true}, Variant{5, 5, true, true, 7},
        Variant{4, 4, false, true}, Variant{3, 4, true}, Variant{2, 2, true, true}}) {
    constexpr int kDrawsEach = 30;
    const std::vector<Solution> all = variant.brute_force();
    std::map<Solution, int> draws;
    Sampling sampling{Random(1917), kDrawsEach * all.size() + all.empty(),
                      [&](const Solution& solution) { ++draws[solution]; }};
    const Job job =
        job_of("pawns", variant.options(), {.goal = Question::Goal::sample, .method = "dp"});
    job.method->sample(job, Runtime(), sampling);
    double chi_square = 0;
    for (const Solution& solution : all)
      chi_square += std::pow(draws[solution] - kDrawsEach, 2) / kDrawsEach;
    EXPECT_EQ(draws.size(), all.size());
    const auto size = static_cast<double>(all.size());
    EXPECT_NEAR(chi_square, size, 4 * std::sqrt(2 * size));
  }
}

class PawnsCommand : public Shell {};

TEST_F(PawnsCommand, ByPawnsSplitsEveryNumberUnlessOneIsGiven) {
  EXPECT_EQ(output("census count pawns --n 3 --by pawns"), "16\n0 1\n4 9\n6 6\n");
  EXPECT_EQ(output("census count pawns --n 3 --by pawns --pawns 4"), "9\n4 9\n");
}

TEST_F(PawnsCommand, TheDefaultsReachWhatOnlyOneMethodCan) {
  EXPECT_EQ(output("census count pawns --n 9 --pawns any --json | jq -r .method"), "formula\n");
  EXPECT_EQ(output("census count pawns --n 9 --pawns any --diagonals --json | jq -r .method"),
            "dp\n");
  for (const std::string board : {"--n 30 --pawns 30", "--n 30 --pawns 40 --parity odd"}) {
    const std::string sample = "census sample pawns --seed 1 " + board;
    EXPECT_EQ(output(sample), output(sample + " --method dp"));
  }
}

TEST_F(PawnsCommand, AnEstimateBeyondFloatingPointIsALowerBound) {
  EXPECT_THAT(output("census estimate pawns --n 40 --pawns any"),
              testing::HasSubstr("solutions  at least 1e+300"));
}

TEST_F(PawnsCommand, BadVariantsAreRefused) {
  expect_refusal("census count pawns --parity uneven", "even, odd");
  expect_refusal("census count pawns --rows 3 --diagonals", "needs a square board");
  expect_refusal("census count pawns --diagonals --method formula", "dp");
  expect_refusal("census solve pawns --n 200 --pawns 200 --parity odd", "at most 128");
}

TEST_F(PawnsCommand, CheckpointsOfTheFirstTreeOfClassesResume) {
  const std::string job = "census count pawns --n 16 --up-to symmetry ";
  EXPECT_EQ(output("cp \"$SOURCE\"/tests/fixtures/format-1/pawn-* .;" + job +
                   "--checkpoint pawn-classes.db;" + job +
                   "--digest --checkpoint pawn-classes-digest.db;" + job + "--digest"),
            "235760\n235760 824ca61a34640d15\n235760 824ca61a34640d15\n");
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
