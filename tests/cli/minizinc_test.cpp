// The family `model` on MiniZinc files, and census as a solver for MiniZinc.

#include "support/minizinc.hpp"

#include <fmt/format.h>

namespace census::test {
namespace {

using testing::HasSubstr;

TEST_F(MiniZinc, TheExamplesHaveTheirKnownValues) {
  const std::vector<std::array<std::string, 3>> cases{
      {"all_interval", "n=8", "40"},   {"card_frame", "width=3; height=4", "160"},
      {"change", "amount=100", "293"}, {"colourings", "n=3; k=3", "246"},
      {"costas", "n=7", "200"},        {"domino_progression", "top=6; tiles=6", "23"},
      {"kings", "n=4", "314"},         {"knight_tours", "rows=3; cols=10", "32"},
      {"langford", "n=8", "300"},      {"latin", "n=5", "56"},
      {"magic_star", "n=6", "960"},    {"matrices", "n=5; k=3", "2040"},
      {"menage", "n=7", "579"},        {"pawns", "n=5; k=6", "600"},
      {"queens", "n=8", "92"},         {"sign_matrices", "n=5", "429"}};
  EXPECT_EQ(output("ls *.mzn | wc -l"), fmt::format("{}\n", cases.size()));
  for (const auto& [name, data, count] : cases)
    expect_count(fmt::format("--file {}.mzn --data '{}'", name, data), count);
}

TEST_F(MiniZinc, TheDefaultMergesStatesWhereASearchIsHopeless) {
  const Outcome outcome = run("census count model --file change.mzn -D amount=100000");
  EXPECT_EQ(outcome.out, "13398445413854501\n");
  EXPECT_THAT(outcome.err, HasSubstr("--method dp"));
  EXPECT_THAT(output("census table model --file kings.mzn --for n=1..12:11 -D 'n={n}' --format "
                     "bfile --offset 1"),
              HasSubstr("--method=auto"));
}

TEST_F(MiniZinc, OnlyTheModelsOwnVariablesTellSolutionsApart) {
  const auto expect = [&](const std::string& model, int count, const std::string& options = "") {
    SCOPED_TRACE(model);
    write("m.mzn", model);
    expect_count("--file m.mzn " + options, std::to_string(count), {"auto", "search", "solver"});
  };
  expect("var 1..3: x; var 1..3: y; output [show(x)];", 9);
  expect("var 1..3: x; constraint let { var 1..9: slack } in x < slack;", 3);
  expect("var 1..3: x; var 1..3: y; constraint x = y;", 3);
  expect("var opt 1..3: x; var opt bool: b;", 12);
  expect("array[1..3] of var opt 1..3: x :: add_to_output = [<>, 2, _];", 4);
  expect("var set of 1..4: s; constraint card(s) = 2; array[1..0] of var set of 1..2: none;", 6);
  expect("enum Colour = {red, green}; array[Colour] of var Colour: c;", 4);
  expect("array[1..3] of var 1..4: x; constraint x[1] < x[2];", 3, "--over 'x[2]'");
  expect("var 1..3: x; constraint x > 3;", 0);
  expect("var -7..7: x; var -3..3: y; constraint x div y = -2 /\\ x mod y < 0;", 2);
}

TEST_F(MiniZinc, EachNativeConstraintMeansWhatItDoesForGecode) {
  for (const char* constraint :
       {"alldifferent_except_0(x)", "circuit(x)", "inverse(x, y)", "lex_less(x, y) /\\ sum(x) = 9",
        "count(x, y[0], y[1])", "global_cardinality(x, [0, 2], [y[0], 1])",
        "global_cardinality(x, [1, 2], [0, 1], [2, 3])", "x[y[0]] = y[x[1]]",
        "table([x[0], y[0], x[0]], [| 1, 2, 1 | 1, 2, 3 | 0, 0, 0 |])",
        "regular(x, 2, 3, [| 1, 2, 0 | 2, 1, 1 |], 1, {2})", "alldifferent(x) \\/ count(x, 1, 3)",
        "x[0] = if x[1] > 1 then x[2] else y[0] endif"}) {
    write("m.mzn",
          fmt::format(
              "include \"globals.mzn\"; array[0..3] of var 0..3: x; array[0..3] of var 0..3: y;"
              "constraint y[2] + y[3] = 3 /\\ y[1] <= y[2]; constraint {};",
              constraint));
    const std::string count = run("census count model --file m.mzn --method solver").out;
    EXPECT_GT(std::stoi('0' + count), 0) << constraint;
    EXPECT_EQ(output("census count model --file m.mzn --method search"), count) << constraint;
  }
}

TEST_F(MiniZinc, ClassesAreCountedOnlyIfTheModelHasTheSymmetry) {
  const std::vector<std::string> all{"search", "dp", "canonical", "solver"};
  expect_count("--file queens.mzn -D n=8 --up-to symmetry --board column", "12", all);
  expect_count("--file kings.mzn -D n=4 --up-to symmetry --board king", "51", all);
  const std::string count = "census count model --method search --up-to symmetry ";
  expect_refusal(count + "--file latin.mzn -D n=4 --board square", "does not have the symmetry");
  expect_refusal(count + "--file latin.mzn -D n=4", "--board");
}

TEST_F(MiniZinc, DataComesFromArgumentsAndFilesButNeverThroughAShell) {
  write("k.json", R"({"k": 3})");
  expect_count("--file matrices.mzn -D n=4 --data-file k.json", "24");
  write("K.JSON", R"({"k": 3})");
  expect_count("--file matrices.mzn -D n=4 --data-file K.JSON", "24");
  EXPECT_EQ(output("mv matrices.mzn './-$(touch made) it.mzn'"), "");
  expect_count("--file './-$(touch made) it.mzn' -D 'n=4;' -D k=3", "24");
  expect_refusal("census count model --file queens.mzn -D 'n=$(touch made)'", "syntax error");
  expect_refusal("census count model --file queens.mzn --data=--version", "syntax error");
  EXPECT_FALSE(exists("made"));
}

TEST_F(MiniZinc, BadModelsAreRefusedWithTheirCause) {
  expect_refusal_of("var 1..3: x;\nconstraint x >;", "m.mzn:2");
  expect_refusal_of("int: size; var 1..size: x;", "`size' must be defined");
  expect_refusal_of("var 1..3: x; constraint odd_one(x);", "odd_one");
  expect_refusal_of("predicate mine(var int: x); var 1..3: x; constraint mine(x);", "'mine'");
  expect_refusal_of("var 0.0..1.0: share;", "'share' is a float");
  expect_refusal_of("array[1..2] of var int: x; constraint x[1] in 1..2;", "x[2] has no");
  expect_refusal_of("var 1..3: x;\nconstraint let { var int: h } in h * h > x \\/ x = 1;",
                    "comes from line 2 of m.mzn");
  expect_refusal_of("var 1..3: x; var int: y; constraint y > x; solve maximize y;",
                    "no upper bound");
  expect_refusal_of("var 1..3: x;", "`y'", "--over y");
  expect_refusal_of("var 1..3: x; var 1..3: y;", "add y to", "--over x --by y");
  expect_refusal_of(" \n", "m.mzn is empty");
  write("d.dzn", "n = ;");
  expect_refusal("census count model --file queens.mzn --data-file d.dzn", "d.dzn:1");
  expect_refusal("c=$(command -v census); PATH=/nowhere $c count model --file queens.mzn",
                 "apt-get install minizinc");
}

TEST_F(MiniZinc, LimitsAndSignalsEndTheFlattening) {
  write("slow.mzn", "var 1..3: x; constraint x < sum(i, j, k in 1..9000 where i * j * k < 0)(1);");
  const std::string count = "TMPDIR=$PWD/tmp census count model --file slow.mzn";
  EXPECT_EQ(output("mkdir tmp"), "");
  expect_refusal(count + " --time-limit 300ms", "time limit", 3);
  expect_refusal(count + " & until pgrep --parent $! >/dev/null; do :; done; kill $!; wait $!",
                 "stopped", 3);
  EXPECT_EQ(output("ls tmp; ! pgrep --full \"minizinc .*$PWD/[t]mp\""), "");
  write("large.mzn", "array[1..100000000] of var 1..3: x;");
  expect_refusal("census count model --file large.mzn --memory 200M", "memory", 4);
}

TEST_F(MiniZinc, AnOutsideSolverThatStopsEarlyGivesNoCount) {
  write("early", "#!/bin/sh\necho =====UNKNOWN=====\n");
  write(
      "early.msc",
      R"({"id": "early", "name": "early", "version": "1", "executable": "early", "stdFlags": ["-a"]})");
  expect_refusal(
      "chmod +x early; MZN_SOLVER_PATH=$PWD census count model --file queens.mzn -D n=4 --method "
      "solver --solver early",
      "without saying that it had found every solution");
}

TEST_F(MiniZinc, ThePackageIsASolverForMiniZinc) {
  if (is_sanitized()) GTEST_SKIP() << "only the release is installed";
  ASSERT_EQ(run("cmake --install '" CENSUS_BUILD_DIR "' --prefix \"$PWD/usr\"").status, 0);
  const std::string solve = "MZN_SOLVER_PATH=usr/share/minizinc/solvers minizinc --solver census ";
  EXPECT_EQ(output(solve + "-a -D n=4 queens.mzn"),
            "column = [2, 4, 1, 3];\n----------\ncolumn = [3, 1, 4, 2];\n----------\n==========\n");
  EXPECT_EQ(output(solve + "-D n=4 queens.mzn"), "column = [2, 4, 1, 3];\n----------\n");
  EXPECT_EQ(output(solve + "-a -D n=3 queens.mzn"), "=====UNSATISFIABLE=====\n");
  EXPECT_THAT(run(solve + "--count -p 2 -D n=8 queens.mzn").out, HasSubstr("count=\"92\""));
  EXPECT_THAT(run(solve + "--count -t 500 -D n=30 queens.mzn").out,
              testing::Not(HasSubstr("count=")));
  EXPECT_EQ(run(solve + "-c -D n=8 queens.mzn && usr/bin/fzn-census --count queens.fzn").out,
            "92\n");
  expect_count("--file queens.fzn", "92");

  // MiniZinc's protocol tells solutions apart by the output item, and compresses chains.
  write("part.mzn", "var 1..4: shown; var 1..2: other; output [show(shown)];");
  EXPECT_THAT(run(solve + "--count part.mzn").out, HasSubstr("count=\"4\""));
  write("chain.mzn",
        "array[1..7] of var bool: up; constraint forall(i in 2..7)(up[i-1] - up[i] <= 0);");
  EXPECT_THAT(run(solve + "--count chain.mzn").out, HasSubstr("count=\"8\""));
  EXPECT_EQ(run(solve + "-c chain.mzn").status, 0);
  expect_count("--file chain.fzn", "8");
}

}  // namespace
}  // namespace census::test
