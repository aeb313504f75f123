#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/tables/formula.hpp>

namespace census::test {
namespace {

/// Calls `visit` with every list of so many numbers in a range.
void for_tuples(std::size_t length, int least, int most,
                const std::function<void(const std::vector<int>&)>& visit) {
  for (std::vector<int> tuple(length, least); least <= most;) {
    visit(tuple);
    std::size_t i = 0;
    for (; i < length && tuple[i] == most; ++i) tuple[i] = least;
    if (i == length) return;
    ++tuple[i];
  }
}

std::string random_digits(long least, long most) {
  std::string digits(pick(least, most), '0');
  for (char& digit : digits) digit = static_cast<char>('0' + pick(0, 4) * pick(1, 2));
  return digits;
}

TEST(Digits, AgreesWithWorkingOutEveryFormula) {
  const Runtime runtime;
  for_random_cases(40, [&] {
    const std::string digits = random_digits(1, 5);
    const auto signs = one_of<std::string>({"+-", "+-*/", "*/", "-/", "+"});
    const bool leading_minus = pick(0, 1) == 0;
    std::map<Integer, std::vector<Solution>> by_value{{77777, {}}};
    for_tuples(digits.size(), 0, 4, [&](const std::vector<int>& codes) {
      std::string text = " ";
      for (std::size_t i = 0; i < digits.size(); ++i) {
        const char sign = " +-*/"[codes[i]];
        if (sign != ' ' &&
            (i > 0 ? signs.find(sign) == std::string::npos : !leading_minus || sign != '-'))
          return;
        if (sign == ' ' && text.back() == '0' && std::isdigit(text.end()[-2]) == 0) return;
        if (sign == '/' && digits[i] == '0') return;
        text += (sign == ' ' ? "" : std::string(1, sign)) + digits[i];
      }
      const Value value = detail::Formula(text, "test").value({}, runtime);
      if (value.is<Integer>()) by_value[value.as<Integer>()].push_back(sequence(codes));
    });
    const auto chosen = std::next(by_value.begin(), pick(0, std::ssize(by_value) - 1));
    expect_solutions("digits",
                     {{"digits", digits},
                      {"signs", signs},
                      {"leading-minus", leading_minus},
                      {"target", chosen->first}},
                     chosen->second, [](const Solution& codes) {
                       return std::count_if(codes.begin(), codes.end(),
                                            [](Pair code) { return code.second > 0; });
                     });
  });
}

TEST(Digits, FractionsAgreeWithEveryOrderAndCut) {
  for_random_cases(60, [] {
    std::string digits = random_digits(3, 7);
    const long target = pick(0, 6);
    std::sort(digits.begin(), digits.end());
    std::set<Solution> found;
    do {
      for_tuples(3, 1, static_cast<int>(digits.size()) - 1, [&](const std::vector<int>& cuts) {
        if (cuts[0] >= cuts[1] || cuts[1] >= cuts[2]) return;
        std::vector<int> n(4);
        for (int i = 0; i < 4; ++i)
          n[i] = std::stoi(digits.substr(0, i < 3 ? cuts[i] : 99).substr(i > 0 ? cuts[i - 1] : 0));
        if (n[1] > 0 && n[3] > 0 && n[0] * n[3] + n[2] * n[1] == target * n[1] * n[3] &&
            std::pair(n[0], n[1]) <= std::pair(n[2], n[3]) &&
            fmt::format("{}{}{}{}", n[0], n[1], n[2], n[3]) == digits)
          found.insert(sequence(n));
      });
    } while (std::next_permutation(digits.begin(), digits.end()));
    expect_solutions("digits", {{"fractions", true}, {"digits", digits}, {"target", target}},
                     {found.begin(), found.end()});
  });
}

TEST(Digits, TheLongestNumbersDoNotWrap) {
  const std::string half = "987654321987654321";
  const auto solves = [&](const char* target) {
    const Job job = job_of("digits", {{"digits", half + half}, {"signs", "/"}, {"target", target}},
                           {.goal = Question::Goal::solve});
    return job.method->solve(job, Runtime()).solution;
  };
  EXPECT_EQ(solves("1").value().at(18), (Pair{18, 4}));
}

TEST(Linear, AgreesWithTryingEveryPoint) {
  for_random_cases(150, [] {
    const std::size_t variables = pick(1, 4);
    const int least = static_cast<int>(pick(0, 2));
    const int most = static_cast<int>(pick(0, std::array{300, 60, 16, 8}[variables - 1]));
    std::vector<std::pair<std::vector<int>, std::string>> rows(pick(1, 3));
    std::string text;
    for (auto& [factors, relation] : rows) {
      for (std::size_t i = 0; i <= variables; ++i) factors.push_back(static_cast<int>(pick(-4, 4)));
      relation = one_of<std::string>({"=", "=", "<", "<=", ">", ">="});
      for (std::size_t i = 0; i < variables; ++i)
        text += fmt::format("{:+}{}x{} ", factors[i], one_of<std::string>({"", "*", " "}), i);
      text += fmt::format("{} {};", relation, 3 * factors.back());
    }
    std::vector<Solution> points;
    for_tuples(variables, least, most, [&](const std::vector<int>& point) {
      for (const auto& [factors, relation] : rows) {
        const int excess =
            std::inner_product(point.begin(), point.end(), factors.begin(), -3 * factors.back());
        if (relation.find(excess < 0 ? '<' : excess > 0 ? '>' : '=') == std::string::npos) return;
      }
      points.push_back(sequence(point));
    });
    SCOPED_TRACE(text);
    expect_solutions("linear", {{"equations", text}, {"min", least}, {"max", most}}, points);
  });
}

class Numbers : public Shell {};

TEST_F(Numbers, BoundsAreFoundHoweverTheyArise) {
  EXPECT_EQ(output("census list linear --equations 'x - y = 1; 2x = 3y' --min 1"), "3 2\n");
  EXPECT_EQ(output("census list linear --equations 'x + y = -3; x < y' --min -3"), "-3 0\n-2 -1\n");
  EXPECT_EQ(output("census count linear --equations '2x - 2y = 1' --min 1"), "0\n");
  EXPECT_EQ(output("census count linear --equations 'x > y; y > x' --min 1"), "0\n");
  EXPECT_EQ(
      output("census count linear --equations 'x + y <= 1000; w < 10; z <= 1_000_000_000_000_000'"
             " --min 1"),
      "4495500000000000000000\n");
  expect_refusal("census count linear --equations 'a + b = 5; tea - c = 1' --min 1",
                 "the variable 'tea' is unbounded");
}

TEST_F(Numbers, AWrittenLowerBoundNeedsNoMinimum) {
  EXPECT_EQ(output("census list linear --equations 'x+y=2; x>=0; y>=0'"), "0 2\n1 1\n2 0\n");
  EXPECT_EQ(output("census list linear --equations 'x+y=1; -3<2x; x>-9; y>0'"), "-1 2\n0 1\n");
  EXPECT_EQ(output("census list linear --equations 'x=0; y<2; 1<=y'"), "0 1\n");
  const std::string count = "census count linear --equations 'x+y=2; x>=0; y>=0' --checkpoint c";
  EXPECT_EQ(run(count + " --min 1").out, "1\n");
  expect_refusal(count, "another job");
  EXPECT_EQ(output("rm c; " + count + "; census merge c; census audit c >/dev/null"), "3\n3\n");
}

TEST_F(Numbers, AVariableWithNoLowerBoundNeedsAMinimum) {
  const std::string change = " linear --equations 'a + 2b + 7c = 40";
  for (const int least : {0, 1}) {
    int ways = 0;
    for_tuples(3, least, 40, [&](const std::vector<int>& coins) {
      ways += coins[0] + 2 * coins[1] + 7 * coins[2] == 40 ? 1 : 0;
    });
    EXPECT_EQ(output(fmt::format("census count{}' --min {}", change, least)),
              fmt::format("{}\n", ways));
  }
  for (const std::string verb : {"count", "list", "solve", "sample", "estimate"})
    expect_refusal("census " + verb + change + "'", "'a' has no lower bound");
  for (const std::string rest : {"'", "; a >= 0; b > 0'", "; c <= 3' --max 9", "' --checkpoint c"})
    expect_refusal("census count" + change + rest, "--min 0 or --min 1");
  expect_refusal(": >empty; census count" + change + "' --checkpoint empty", "--min");
  expect_refusal("census table" + change + "' --for k=1..2 --max k", "--min");
  expect_refusal("census verify" + change + "' --claimed 1", "--min");
  EXPECT_EQ(output("census count linear"), "3\n");
}

TEST_F(Numbers, AClaimOfFormatOneKeepsItsMinimum) {
  const Outcome printed = run("census verify \"$SOURCE\"/tests/fixtures/format-2/change.toml");
  EXPECT_THAT(printed.out, testing::HasSubstr("1 confirmed"));
  EXPECT_THAT(printed.err, testing::HasSubstr("no lower bound is at least 1"));
  const std::string claim =
      "[[claim]]\nid = 'a'\nfamily = 'linear'\nclaimed = 3\nparams.equations = 'x+y=3; x>=0'";
  write("one.toml", claim);
  EXPECT_EQ(run("census verify one.toml").status, 0);
  write("two.toml", "format = 2\n" + claim);
  expect_refusal("census verify two.toml", "'y' has no lower bound");
}

TEST_F(Numbers, ACheckpointKeepsItsMinimum) {
  long ways = 0;
  for (int b = 1; b <= 200; ++b) {
    for (int c = 1; c <= 133; ++c) {
      for (int d = 1; d <= 80; ++d) ways += std::max(401 - 2 * b - 3 * c - 5 * d, 0);
    }
  }
  const std::string count =
      "census count linear --equations 'a+2b+3c+5d<=400; a>=0' --checkpoint c";
  EXPECT_THAT(output("cp \"$SOURCE\"/tests/fixtures/format-2/linear-mixed.db c; census status c"),
              testing::HasSubstr("unfinished"));
  expect_refusal(count + " --min 0", "another job");
  EXPECT_EQ(run(count).out, fmt::format("{}\n", ways));
  EXPECT_EQ(output("census merge c; census audit c --units all >/dev/null"),
            fmt::format("{}\n", ways));
  expect_refusal("census count linear --equations a+b=9 --checkpoint c", "another job");
}

TEST_F(Numbers, TheLastTwoVariablesAreCountedAtOnce) {
  for (const auto& [equations, count] : std::vector<std::pair<std::string, std::string>>{
           {"7x+11y=1000000000000", "12987012987"},
           {"x+y<=1000000000000000", "500000000000001500000000000001"},
           // Below the diagonal of a square whose sides are coprime, with products of over 128
           // bits.
           {"x<=999999999999998; 999999999999999y<=1000000000000000x",
            "499999999999999500000000000000"}})
    EXPECT_EQ(output("census count linear --min 0 --time-limit 1m --equations '" + equations + "'"),
              count + '\n');
}

TEST_F(Numbers, ACheckpointOfTheEarlierTreeResumes) {
  const std::string count = "census count linear --equations 'a+2b+3c<=30000' --min 1";
  EXPECT_EQ(output("cp \"$SOURCE\"/tests/fixtures/format-1/linear.db c; " + count +
                   " --progress never --checkpoint c"),
            output(count));
}

TEST_F(Numbers, CsvNamesTheVariables) {
  EXPECT_EQ(output("census list linear --equations 'tea+milk=3' --min 1 --format csv"),
            "tea,milk\n1,2\n2,1\n");
  EXPECT_EQ(output("census sample linear --equations 'tea=3' --format csv"), "tea\n3\n");
  EXPECT_EQ(output("census list linear --equations '2tea=3' --format csv"), "tea\n");
}

TEST_F(Numbers, LikelyMisunderstandingsGetAWarning) {
  using testing::HasSubstr;
  EXPECT_THAT(run("census count linear --equations 'x + y = 9; y >= 0' --min 1").err,
              HasSubstr("let y be less than 1"));
  EXPECT_EQ(output("census count linear --equations 'x + y = 9; y > 0; x > 0'"), "8\n");
}

TEST_F(Numbers, AnIndexIsNeverTakenForAVariable) {
  for (const std::string most : {"9", "k"})
    expect_refusal("census table linear --for k=3..4 --equations x+y=k --min 0 --max " + most,
                   "only {k} stands for the index");
}

TEST_F(Numbers, BadEquationsNameTheColumn) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"a + = 3", "column 5"},
           {"a + b", "column 6"},
           {"a*b = 3", "column 2"},
           {"a = 1 = 2", "column 7"},
           {"1.5a = 3", "column 2"},
           {"2 3 = a", "column 3"},
           {"a = 1e6", "in full"},
           {"1 = 1", "no variable"},
           {"2 <= p, q <= 5; p + q = 7", "could be two relations"},
           {"0 <= p <= 5", "a relation has two sides"},
           {"a = 9999999999999999", "10^15"}}) {
    expect_refusal("census count linear --equations '" + text + "'", cause);
  }
}

TEST(Desert, ReachesTheLimitWhereItsMarchesAreWhole) {
  for_random_cases(25, [] {
    const long explorers = pick(1, 3);
    const long days = pick(1, 6);
    const bool depots = pick(0, 1) == 0 && explorers < 3;
    const Record given{{"explorers", explorers}, {"days", days}, {"depots", depots}};
    const Value farthest =
        evaluate(job_of("ball-desert", given), Runtime()).quantities.at("farthest");
    const Value limit = evaluate(job_of("ball-desert", given, {.quantity = "limit"}), Runtime())
                            .quantities.at("limit");
    EXPECT_LE(farthest.as<Integer>(), Fraction(limit.text()));
    EXPECT_GE(farthest.as<Integer>(), days / 2);
    if (days % (depots ? 4 : explorers + 1) == 0) {
      EXPECT_EQ(farthest, limit);
    }
  });
}

}  // namespace
}  // namespace census::test
