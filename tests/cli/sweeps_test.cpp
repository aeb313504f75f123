// Tables whose rows come from one sweep.

#include "support/minizinc.hpp"
#include "support/property.hpp"
#include "support/random_strip.hpp"

namespace census::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using GraphSweeps = Shell;
using ModelSweeps = MiniZinc;

const std::string kStrings = R"(int: n; array[1..n] of var 0..1: x;
constraint forall(i in 1..n-1)(x[i] + x[i+1] <= 1);
)";

TEST_F(GraphSweeps, EveryKindOnEveryBoardAgreesWithItsRows) {
  const std::vector<std::string> kinds{"paths",
                                       "hamiltonian-paths",
                                       "cycles",
                                       "hamiltonian-cycles",
                                       "forests",
                                       "spanning-trees",
                                       "independent-sets",
                                       "perfect-matchings",
                                       "matchings",
                                       "colourings --colours 3",
                                       "connected-sets",
                                       "connected-spanning",
                                       "dominating-sets",
                                       "dominating-sets --minimal",
                                       "independent-sets --maximal",
                                       "matchings --maximal",
                                       "cliques",
                                       "cliques --maximal",
                                       "paths --all-pairs",
                                       "paths --all-pairs --from 0,0",
                                       "cycles --directed",
                                       "paths --directed",
                                       "hamiltonian-paths --directed",
                                       "spanning-trees --directed --from 0",
                                       "cycles --repeats keep",
                                       "forests --repeats keep"};
  for_random_cases(200, [&] {
    const bool is_down = pick(0, 1) == 1;
    const std::string board =
        one_of<std::string>({"grid", "torus", "king", "knight", "cylinder", "triangular"});
    const std::string along = is_down ? "rows" : "cols";
    const std::string graph =
        fmt::format("graph --graph {} --kind {} --{} {} --threads {}", board, one_of(kinds),
                    is_down ? "cols" : "rows", pick(1, 3), pick(1, 3));
    const long first = pick(2, 9);
    EXPECT_EQ(
        run(fmt::format("census table {0} --{1} {2}..13 --along {1}", graph, along, first)).out,
        output(fmt::format("for n in $(seq {} 13); do echo $n $(census count {} --{} $n); done",
                           first, graph, along)))
        << graph << " along " << along;
  });
}

TEST_F(GraphSweeps, TheEndsOfAPathMayBeNamed) {
  for (const std::string ends : {"--from 1,1 --to 3,0", "--from 6,2", "--to 0,2"}) {
    const std::string table = "census table graph --cols 3 --rows 7..30 " + ends;
    EXPECT_EQ(output(table + " --along rows"), output(table + " --method recount")) << ends;
  }
}

TEST_F(GraphSweeps, ATableSweepsByItselfAndOnceForEachWidth) {
  const std::string table = "census table graph --kind matchings --cols 2..4 --rows 1..60";
  EXPECT_EQ(output(table), output(table + " --method recount"));
  // One by one, these rows would take hours.
  EXPECT_EQ(output("census table graph --kind matchings --rows 1..100000 --cols 2..3 --modulus "
                   "1000003 --time-limit 100s | tail -n 1"),
            "100000 3 " + output("census count graph --kind matchings --rows 100000 --cols 3 "
                                 "--modulus 1000003"));
}

TEST_F(GraphSweeps, ConfirmRecountsASampleWithTheLastRow) {
  const Outcome outcome =
      run("census table graph --cols 3 --rows 1..150 --along rows --confirm | tail -n 1");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("recount at rows = 1..8, 10, 100, 150"));
}

TEST_F(GraphSweeps, AKilledSweepResumes) {
  const std::string table = "census table graph --cols 9 --rows 100..700:100 --along rows";
  const Outcome resumed = run(fmt::format(R"(
      for seconds in 0.3 0.5 0.7 0.9; do
        {0} {1} --checkpoint c.db --checkpoint-every 20ms --threads $((RANDOM % 3 + 1)) >/dev/null
      done
      {1} --checkpoint c.db)",
                                          killed_after("$seconds"), table));
  EXPECT_EQ(resumed.out, output(table)) << resumed.err;
}

TEST_F(GraphSweeps, ACheckpointServesAnotherRangeOfItsStrip) {
  for (const std::string first : {"1", "4"}) {
    const std::string table = "census table graph --rows 3 --checkpoint c" + first;
    ASSERT_EQ(run(table + " --cols " + first + "..300").status, 0);
    EXPECT_EQ(output(table + " --cols 200..400"),
              output("census table graph --rows 3 --cols 200..400"));
    expect_refusal(table + " --cols 200..400 --kind cycles", "another job");
  }
}

TEST_F(GraphSweeps, WhatCannotBeSweptIsCountedRowByRow) {
  const std::string table = "census table graph --cols 3 --rows 2..9 --up-to symmetry";
  const Outcome outcome = run(table + " --along rows");
  EXPECT_EQ(outcome.out, run(table).out);
  EXPECT_THAT(outcome.err, HasSubstr("each row is counted by itself"));
  expect_refusal("census table graph --cols 3 --rows 2..9 --along colours", "rows");
  expect_refusal("census table queens --n 1..5 --along n", "along");
}

TEST_F(ModelSweeps, RandomLocalRulesAgreeWithAPlainCount) {
  for_random_cases(16, [&] {
    const RandomStrip strip;
    write("m.mzn", strip.text());
    const long last = pick(20, 45);
    std::string expected;
    for (long n = 1; n <= last; ++n) expected += fmt::format("{} {}\n", n, strip.count(n));
    const Outcome outcome = run(fmt::format(
        "census table model --file m.mzn --along n --for n=1..{} --threads {}", last, pick(1, 3)));
    EXPECT_EQ(outcome.out, expected) << strip.text() << outcome.err;
    EXPECT_THAT(outcome.err, Not(HasSubstr("counted by itself"))) << strip.text();
  });
}

TEST_F(ModelSweeps, SmallAutomataOverTheWholeArrayAreSwept) {
  for (const std::string rule :
       {"sum(x) mod 3 = 1", "count(x, 2) <= 2", "count(x, 1) >= 3",
        "value_precede_chain([0, 1, 2], x)", "seq_precede_chain(x)", "xorall(i in 1..n)(x[i] = 1)",
        "exists(i in 1..n-1)(x[i] = x[i+1] + 2)", "max(x) = 2", "x[1] != x[n]",
        "lex_lesseq(x, [1 | i in 1..n])",
        "regular([x[i] + 1 | i in 1..n], 2, 3, [|1, 2, 2|2, 0, 1|], 1, {1})"}) {
    write("m.mzn", "include \"globals.mzn\"; int: n; array[1..n] of var 0..2: x; constraint " +
                       rule + "; constraint forall(i in 2..n)(x[i-1] + x[i] != 3);");
    const std::string table = "census table model --file m.mzn --for n=20..35:15 ";
    const Outcome swept = run(table + "--along n");
    EXPECT_EQ(swept.out, output(table + "-D 'n={n}'")) << rule << '\n' << swept.err;
    EXPECT_THAT(swept.err, Not(HasSubstr("counted by itself"))) << rule;
  }
}

// MiniZinc orders the terms of these sums differently from one size to the next.
TEST_F(ModelSweeps, ConfirmRecountsTheLastRow) {
  const Outcome outcome =
      run(R"(census table model --file "$SOURCE/results/recurrences/A183512.mzn" --along n \
             --for n=30..60:30 --confirm)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("dp, recount at n = 30..60"));
}

TEST_F(ModelSweeps, ARuleThatSetsInLateIsNeverSweptOver) {
  for (const std::string rule : {"n >= 40 -> x[20] = 0", "n = 37 -> x[1] = 0",
                                 "n * n > 900 -> x[2] = 0", "n mod 16 = 15 -> x[2] = 0"}) {
    write("m.mzn", kStrings + "constraint " + rule + ';');
    const std::string table = "census table model --file m.mzn --for n=31..47:2 ";
    const Outcome swept = run(table + "--along n");
    if (swept.status == 2) {
      EXPECT_THAT(swept.err, HasSubstr("does not repeat")) << rule;
    } else {
      EXPECT_EQ(swept.out, output(table + "-D 'n={n}'")) << rule;
    }
  }
}

TEST_F(ModelSweeps, AModelThatDoesNotRepeatIsRefused) {
  const std::string table = "census table model --file m.mzn --along n --for n=1..60";
  write("m.mzn", kStrings + "constraint forall(i in 1..n where i * i <= n)(x[i * i] = 0);");
  expect_refusal(table, "departs from the pattern of the smaller sizes at n = ");
  write("m.mzn", "int: n; array[1..n, 1..n] of var bool: x;");
  expect_refusal(table, "x grows in more than one direction");
  expect_refusal(table + " -D n=3", "supplies the value of n");
}

TEST_F(ModelSweeps, ASumThatGrowsIsRightButProvesNothing) {
  write("m.mzn", kStrings + "constraint 4 * sum(x) <= n;");
  const std::string table = "census table model --file m.mzn --for n=4..40:9 ";
  EXPECT_EQ(run(table + "--along n").out, output(table + "-D 'n={n}'"));
  expect_refusal("census guess model --file m.mzn --along n --prove",
                 "no recurrence can be proved");
}

}  // namespace
}  // namespace census::test
