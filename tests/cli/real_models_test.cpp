// Models that minimise or maximise, several statistics, and what presolve must find for a model.

#include "support/shell.hpp"

#include <census/base/error.hpp>

namespace census::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class RealModels : public Shell {
 protected:
  void SetUp() override {
    Shell::SetUp();
    if (lacks_minizinc()) GTEST_SKIP();
    write("guards.mzn", R"(int: n; array[1..n, 1..n] of var 0..1: g;
        constraint forall(r, c in 1..n)(exists(i, j in 1..n where abs(i-r) + abs(j-c) <= 1)(g[i,j] = 1));
        solve minimize sum(g);)");
  }

  [[nodiscard]] std::string count(const std::string& model, const std::string& options = "") const {
    write("m.mzn", model);
    return output("census count model --file m.mzn " + options + " 2>/dev/null");
  }
};

// The domination numbers of grids are OEIS A104519, and the counts A347632.
TEST_F(RealModels, ATableOfOptimaAndOfTheirCountsIsConfirmed) {
  const std::string table =
      "census table model --file guards.mzn --for n=1..6 -D 'n={n}' --confirm ";
  EXPECT_EQ(output(table + "--of optimum 2>/dev/null"), "1 1\n2 2\n3 3\n4 4\n5 7\n6 10\n");
  EXPECT_EQ(output(table + "2>/dev/null"), "1 1\n2 6\n3 10\n4 2\n5 22\n6 288\n");
}

TEST_F(RealModels, MergedStatesFindAnOptimumThatSearchCannotProve) {
  EXPECT_EQ(output("census solve model --file guards.mzn -D n=8 --of optimum"), "16\n");
}

TEST_F(RealModels, EveryVerbWorksOnTheOptimalSolutions) {
  const std::string model = " model --file guards.mzn -D n=4 ";
  const Outcome counted = run("census count" + model + "--json --checkpoint c.db");
  EXPECT_THAT(counted.out, AllOf(HasSubstr(R"("optimum":"4")"), HasSubstr(R"("count":"2")")));
  EXPECT_THAT(counted.err,
              AllOf(HasSubstr("minimise the objective"), HasSubstr("the optimum is 4")));
  EXPECT_THAT(output("PATH=/nowhere \"$(command -v census)\" merge c.db 2>/dev/null"),
              HasSubstr("2"));
  EXPECT_EQ(output("census list" + model + "| wc -l"), "2\n");
  EXPECT_EQ(output("census sample" + model + "--seed 1 --samples 40 | sort -u | wc -l"), "2\n");
  EXPECT_EQ(output("census count" + model + "--board g --up-to symmetry --confirm 2>/dev/null"),
            "1\n");
  EXPECT_THAT(output("census verify" + model + "--of optimum --claimed 4"),
              HasSubstr("bound, recount, solver"));
  EXPECT_EQ(run("census verify" + model + "--of optimum --claimed 5").status, 1);
}

TEST_F(RealModels, AnObjectiveMayBeOpenOrHaveNoSolution) {
  EXPECT_EQ(count("var 1..5: x; var int: y; constraint y >= abs(x - 3) div 2; solve minimize y;",
                  "--confirm"),
            "3\n");
  EXPECT_THAT(
      count("var 1..3: x; constraint x > 2 /\\ x mod 2 = 0; solve maximize x;", "--json --confirm"),
      AllOf(HasSubstr(R"("optimum":null)"), HasSubstr(R"("count":"0")")));
  write("plain.mzn", "var 1..3: x;");
  expect_refusal("census solve model --file plain.mzn --of optimum",
                 "neither minimises nor maximises");
}

TEST_F(RealModels, ACountIsSplitBySeveralStatistics) {
  const std::string model =
      "var -1..0: a; var -2..2: b; var bool: c; constraint abs(b) = 2 /\\ (c \\/ a < b);";
  for (const std::string method : {"search", "dp", "recount", "solver"})
    EXPECT_EQ(count(model, "--by a,b --method " + method), "6\n-1 -2 1\n-1 2 2\n0 -2 1\n0 2 2\n");
  EXPECT_EQ(count(model, "--by 'c, min(a, b), a' --checkpoint c.db"),
            "6\n0 -1 -1 1\n0 0 0 1\n1 -2 -1 1\n1 -2 0 1\n1 -1 -1 1\n1 0 0 1\n");
  EXPECT_THAT(output("census merge c.db 2>/dev/null"), HasSubstr("1 -2 0 1\n"));
}

TEST_F(RealModels, JointKeysMeanTheSameInEveryRow) {
  write("sum.mzn", "int: n; var 0..n: a; var -n..n: b; constraint a - b = n;");
  EXPECT_EQ(output("census table model --file sum.mzn --for n=1..2 -D 'n={n}' --by a,b --confirm "
                   "2>/dev/null"),
            "1 0 -1 1\n1 1 0 1\n2 0 -2 1\n2 1 -1 1\n2 2 0 1\n");
  EXPECT_EQ(count("var 0..1: x; var 0..1: y; var int: s = x + y; var int: p = x * y;",
                  "--over s,p --by s,p"),
            "3\n0 0 1\n1 0 1\n2 1 1\n");
}

TEST_F(RealModels, AWideObjectiveIsBisected) {
  EXPECT_EQ(count("var 0..2000000000: x; var 0..2000000000: y; constraint x + 2 * y <= 2000000001;"
                  "solve maximize x + 3 * y;",
                  "--time-limit 20s"),
            "1\n");
}

TEST_F(RealModels, BoundsAreFoundUnderADisjunctionAndForARoot) {
  EXPECT_EQ(count("array[1..4] of var 1..3: x; constraint sum(x) = 5 \\/ product(x) = 12;"),
            "16\n");
  EXPECT_EQ(count(R"(var 1..2: way; var 1..4: a; constraint let { var int: r } in
                     (way = 1 <-> r = a + 9) /\ (way = 2 <-> r = a * a) /\ r mod 2 = 0;)"),
            "4\n");
  EXPECT_EQ(count("var 1..4: a; constraint let { var int: h } in (h = a \\/ h = 9 - a \\/ h = a * "
                  "a) /\\ h > 7;"),
            "3\n");
  EXPECT_EQ(count("var int: root; var 10..1000: x; constraint root * root = x;"), "56\n");
}

TEST_F(RealModels, ACycleOfDifferencesIsRefutedAtOnce) {
  EXPECT_EQ(count(R"(array[1..9] of var 0..1000000000000: t;
                     constraint forall(i in 1..8)(t[i] <= t[i+1]) /\ t[9] < t[1];)",
                  "--time-limit 20s"),
            "0\n");
}

TEST_F(RealModels, ALookupThatMayBeUndefinedCanBeMerged) {
  for (const std::string method : {"search", "dp", "recount"})
    EXPECT_EQ(
        count("var 0..3: i; var bool: p; constraint p <-> [5, 7, 9][i] > 6;", "--method " + method),
        "4\n");
}

TEST_F(RealModels, NativeConstraintsMeanWhatMiniZincDefines) {
  for (const std::string constraint :
       {"cumulative(x, [2, 0, x[1], 1], [1, 3, 2, x[2]], 3)", "nvalue(x[1], x)", "subcircuit(x)",
        "sort([x[1], x[2], 2], [x[3], x[4], 3])"}) {
    const std::string model =
        "include \"globals.mzn\"; array[1..4] of var 1..4: x; constraint " + constraint + ';';
    EXPECT_EQ(count(model), count(model, "--method solver")) << constraint;
    EXPECT_NE(count(model), "0\n");
  }
}

// The lightest sets of vertices that meet every edge of a binary tree.
TEST_F(RealModels, TheOptimumOfALargeTreeIsFoundCountedAndShown) {
  constexpr int kSize = 600;
  const auto weight = [](int vertex) { return vertex * vertex * 37 % 1001 + 1; };
  // By vertex, without it and with it: the least weight of its subtree, and the ways to that.
  std::vector<std::array<std::pair<int, Integer>, 2>> best(kSize + 1, {{{0, 1}, {0, 1}}});
  for (int vertex = kSize; vertex >= 1; --vertex) {
    auto& [without, with] = best[vertex];
    with.first += weight(vertex);
    const int least = std::min(without.first, with.first);
    const Integer ways =
        (without.first == least ? without.second : 0) + (with.first == least ? with.second : 0);
    auto& parent = best[vertex / 2];
    parent = {{{parent[0].first + with.first, parent[0].second * with.second},
               {parent[1].first + least, parent[1].second * ways}}};
  }
  const std::string rules = R"(array[1..600] of var bool: x;
      constraint forall(i in 2..600)(x[i] \/ x[i div 2]);
      var int: weight = sum(i in 1..600)((i * i * 37 mod 1001 + 1) * x[i]);)";
  for (const char* goal : {"solve minimize weight;", "solve maximize 5 - weight;"})
    EXPECT_EQ(count(rules + goal), best[0][1].second.get_str() + "\n");
  EXPECT_EQ(output("census solve model --file m.mzn --of optimum"),
            fmt::format("{}\n", 5 - best[0][1].first));
  for (const std::string verb : {"solve", "sample"}) {
    EXPECT_EQ(count(rules + output("census " + verb + " model --file m.mzn 2>err"), "--by weight")
                  .substr(2),
              fmt::format("{} 1\n", best[0][1].first));
    write("m.mzn", rules + "solve minimize weight;");
  }
}

TEST_F(RealModels, DpTakesOptionalVariables) {
  write(
      "m.mzn",
      R"(array[1..30] of var opt 1..3: x; array[1..30] of var opt -1..1: y; array[1..30] of var opt bool: b;
      constraint forall(i in 1..29)(x[i] != x[i + 1] /\ y[i] != y[i + 1]);)");
  // Absence is a fourth value, which differs from the others and equals itself.
  const Integer chains = 4 * power(3, 29);
  EXPECT_EQ(output("census count model --file m.mzn --method dp"),
            Integer(chains * chains * power(3, 30)).get_str() + "\n");
}

}  // namespace
}  // namespace census::test
