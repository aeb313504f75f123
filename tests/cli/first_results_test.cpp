// What must come at once, whatever else was asked: a table's first rows, a quick method, a
// solution.

#include "support/shell.hpp"

#include <fmt/format.h>

namespace census::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class FirstResults : public Shell {
 protected:
  /// The slow way to do any of these takes hours, so the limit is no measure of speed.
  [[nodiscard]] std::string soon(const std::string& arguments) const {
    return output("timeout -s KILL 300 census " + arguments);
  }
  [[nodiscard]] std::string method_and_count(const std::string& subject) const {
    return soon("count " + subject + " --json 2>/dev/null | jq -r '.method + \" \" + .count'");
  }

  /// Its count is 2^n, but from n = 9 on it takes for ever to flatten.
  void write_model() const {
    write("m.mzn",
          "int: n; array[1..n] of var bool: x;\n"
          "constraint if n < 9 then true else x[1] = (sum(i, j, k in 1..9000)(i * j * k mod 2) > "
          "0) endif;");
  }
  /// The program is stopped once it has begun to flatten that row.
  [[nodiscard]] Outcome stopped_at_slow_row(const std::string& arguments) const {
    return run("mkdir -p tmp; export TMPDIR=$PWD/tmp\ncensus " + arguments +
               R"sh( --file m.mzn --for n=1..20 -D 'n={n}' &
        for i in {1..6000}; do pgrep -f "^minizinc .*$TMPDIR/.*--compile.*-Dn=9 " >/dev/null && break; sleep 0.01; done
        kill $!; wait $!)sh");
  }
};

TEST_F(FirstResults, ARowIsCompiledOnlyInItsTurn) {
  if (lacks_minizinc()) GTEST_SKIP();
  write_model();
  for (int run = 0; run < 2; ++run) {
    const Outcome table = stopped_at_slow_row("table model --checkpoint c");
    EXPECT_EQ(table.status, 3);
    EXPECT_EQ(table.out, "1 2\n2 4\n3 8\n4 16\n5 32\n6 64\n7 128\n8 256\n");
    EXPECT_THAT(output("census status c"), HasSubstr("n=8"));
  }
  EXPECT_THAT(run("timeout -s KILL 100 census verify model --file m.mzn --for n=1..20 -D 'n={n}' "
                  "--claimed '2*n'")
                  .out,
              HasSubstr("refuted"));
}

TEST_F(FirstResults, AStoppedGuessFitsTheTermsThatItHas) {
  if (lacks_minizinc()) GTEST_SKIP();
  write_model();
  const Outcome guess = stopped_at_slow_row("guess model");
  EXPECT_EQ(guess.status, 3);
  EXPECT_THAT(guess.out, StartsWith("terms so far, from n = 1: 2, 4, 8, 16, 32, 64, 128, 256\n"));
  EXPECT_THAT(guess.out, HasSubstr("a(n) = 2^n"));
  EXPECT_THAT(stopped_at_slow_row("guess model --json").out, HasSubstr(R"("complete":false)"));
}

TEST_F(FirstResults, TheDefaultIsWhicheverMethodIsQuick) {
  EXPECT_EQ(method_and_count("linear --min 0 --equations '3a+7b+11c+19d+23e+31f+43g+59h = 9000'"),
            "dp 128928174107161\n");
  EXPECT_EQ(method_and_count(
                "linear --min 0 --equations '1000003a+1000033b+1000037c+999983d <= 300000000'")
                .substr(0, 6),
            "search");
  ASSERT_EQ(output("for w in 'dominoes 12' 'queens 13'; do \"$SOURCE\"/scripts/cover-workload $w "
                   ">${w% *}.dlx; done"),
            "");
  EXPECT_EQ(method_and_count("cover --file dominoes.dlx"), "dp 53060477521960000\n");
  EXPECT_THAT(method_and_count("cover --file dominoes.dlx --up-to symmetry"),
              StartsWith("dp 66325"));
  EXPECT_EQ(method_and_count("cover --file queens.dlx"), "search 73712\n");
  EXPECT_THAT(method_and_count("graph --rows 2 --cols 1000 --kind spanning-trees"),
              StartsWith("dp "));
  EXPECT_THAT(method_and_count("graph --n 16 --kind spanning-trees"), StartsWith("formula "));
  // The frontier is too wide for a state, and the solutions are few.
  EXPECT_EQ(method_and_count("graph --graph complete --n 600 --kind independent-sets"),
            "search 601\n");
  EXPECT_EQ(soon("solve graph --n 9 --kind hamiltonian-cycles"), "no solution\n");
  EXPECT_EQ(soon("estimate graph --n 9 --json | jq -r '.method, .count.mid > 3e15'"), "dp\ntrue\n");
}

TEST_F(FirstResults, ACheckpointAndAShardKeepTheSearch) {
  ASSERT_EQ(output("\"$SOURCE\"/scripts/cover-workload dominoes 8 >d.dlx"), "");
  EXPECT_EQ(method_and_count("cover --file d.dlx"), "dp 12988816\n");
  EXPECT_EQ(method_and_count("cover --file d.dlx --method search --checkpoint c"),
            "search 12988816\n");
  EXPECT_EQ(method_and_count("cover --file d.dlx --checkpoint c"), "search 12988816\n");
  EXPECT_EQ(output("for i in 0 1; do census count cover --file d.dlx --shard $i/2 --checkpoint s$i "
                   ">/dev/null; done\n"
                   "census merge s0 s1"),
            "12988816\n");
}

TEST_F(FirstResults, LongThinProblemsAreNotQuadratic) {
  ASSERT_EQ(output("seq 0 999998 | awk '{ print $1, $1 + 1 }' >path.txt; { cat path.txt; echo "
                   "999999 0; } >cycle.txt\n"
                   "seq 2 131071 | awk '{ print int($1 / 2), $1 }' >tree.txt"),
            "");
  for (const std::string kind : {"paths", "hamiltonian-paths"})
    EXPECT_EQ(soon("solve graph --file path.txt --method search --kind " + kind + " | wc -w"),
              "1999999\n");
  EXPECT_THAT(soon("count graph --file cycle.txt --kind cycles --digest"), StartsWith("1 "));
  // The numbers of independent sets of perfect binary trees obey a(h) = a(h-1)^2 + a(h-2)^4.
  std::array<std::uint64_t, 2> last{1, 2};
  constexpr std::uint64_t kNineDigits = 1'000'000'000;
  const auto square = [&](std::uint64_t x) { return x * x % kNineDigits; };
  for (int height = 2; height <= 17; ++height)
    last = {last[1], (square(last[1]) + square(square(last[0]))) % kNineDigits};
  EXPECT_EQ(soon("count graph --file tree.txt --kind independent-sets | tail -c 10"),
            fmt::format("{:09}\n", last[1]));
  EXPECT_THAT(soon("verify graph --rows 1 --cols 1000 --kind colourings --colours 1e6 --claimed "
                   "'1e6*999999^999'"),
              HasSubstr("confirmed"));
}

TEST_F(FirstResults, WideAndHubVariablesAreNotGoneThroughValueByValue) {
  write("less.fzn",
        "var 0..1000000000000: x :: output_var; var 0..1000000000000: y :: output_var;\n"
        "constraint int_lt(x, y); solve satisfy;");
  EXPECT_EQ(method_and_count("model --file less.fzn"), "dp 500000000000500000000000\n");
  std::string star;
  for (int i = 0; i <= 200; ++i) star += fmt::format("var 1..11: x{} :: output_var;\n", i);
  for (int i = 0; i < 200; ++i) star += fmt::format("constraint int_ne(x{}, x200);\n", i);
  write("star.fzn", star + "solve satisfy;");
  EXPECT_EQ(soon("count model --file star.fzn --method search"),
            "11" + std::string(200, '0') + '\n');
}

TEST_F(FirstResults, CrowdedBoardsListTheirClassesAtOnce) {
  EXPECT_EQ(soon("list pawns --n 60 --pawns 2400 --up-to symmetry --limit 10 | sort -u | wc -l"),
            "10\n");
  for (const int pawns : {8, 12, 24, 28}) {
    const std::string subject = fmt::format(" pawns --n 6 --pawns {} --up-to symmetry", pawns);
    EXPECT_EQ(soon("list" + subject + " | wc -l"), soon("count" + subject + " --method dp"));
  }
}

}  // namespace
}  // namespace census::test
