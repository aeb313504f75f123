// That the problem which is counted is the one in the user's MiniZinc or FlatZinc file.

#include "support/minizinc.hpp"

#include <cstdlib>

namespace census::test {
namespace {

using testing::HasSubstr;

class MiniZincReading : public MiniZinc {
 protected:
  /// The count, and that `verify` finds no fault in the reading.
  void expect(const std::string& model, int count, const std::string& options = "") const {
    write("m.mzn", model);
    const Outcome outcome = run(fmt::format(
        "census verify model --file m.mzn --method search --claimed {} {}", count, options));
    EXPECT_EQ(outcome.status, 0) << model << '\n' << outcome.out << outcome.err;
  }

  [[nodiscard]] std::string list(const std::string& model) const {
    write("m.mzn", model);
    return output("census list model --file m.mzn");
  }

  /// Holds census to a brute force, on so many random models.
  void expect_agreement(const char* models) {
    const char* const seed = std::getenv("CENSUS_TEST_SEED");
    EXPECT_THAT(
        output(fmt::format(
            "python3 -B \"$SOURCE\"/tests/models/compare.py \"$(command -v census)\" {}000 {}",
            seed != nullptr ? seed : "0", models)),
        HasSubstr(" 0 fail"));
  }
};

TEST_F(MiniZincReading, RandomModelsAgreeWithABruteForceOfTheirText) {
  expect_agreement("20");
  expect_agreement("12 --together 4 --verify");
}

TEST_F(MiniZincReading, ManyRandomModelsInOneFileAgreeWithIt) {
  expect_agreement("200 --together 10");
}

TEST_F(MiniZincReading, TheRecountAgreesWithIt) { expect_agreement("60 --recount"); }

TEST_F(MiniZincReading, AnOutsideSolverAgreesWithIt) { expect_agreement("60 --solver"); }

TEST_F(MiniZincReading, EveryTopLevelVariableIsCountedWhateverIsPrinted) {
  expect("array[1..2, 0..0, 1..1, 5..6] of var bool: x; var 1..5: after;", 80);
  expect("var 1..4: x :: add_to_output; var 1..2: y; var bool: z :: no_output; output [\"\\(y)\"];",
         16);
  expect("var 1..4: x :: add_to_output; var 1..2: y;", 4, "--over output");
  expect("array[1..2, 1..2] of var 1..4: x = [| _, 2 | 3, _ |];", 16);
  expect("array[1..3] of var 1..4: x;", 16, "-D 'x = array1d(1..3, [_, 1, _])'");
  expect(
      "var 1..3: x; function var int: near(var int: a) = let { var 0..4: b; constraint abs(a - b) "
      "= 1 } in b;"
      "var int: y = near(x);",
      6);
}

TEST_F(MiniZincReading, AnIncludeIsTheUsersFileWhateverItsName) {
  for (const std::string name : {"model.mzn", "added.mzn", "data.mzn"}) {
    write("in/" + name, "var 1..7: inner :: no_output;");
    write("in/main.mzn", "include \"" + name + "\"; var bool: outer;");
    expect_count("--file in/main.mzn", "14", {"search"});
  }
}

TEST_F(MiniZincReading, FlatteningKeepsTheCount) {
  expect("array[1..6] of var bool: on; constraint forall(i in 1..5)(on[i] - on[i + 1] <= 0);", 7);
  expect("array[1..2] of var 1..4: x; var 1..4: total = sum(x);", 6);
  expect("var 0..3: x; var 0..5: below = x - 3;", 1);
  expect("var 0..3: x; var 0..5: below = x - 3;", 1, "--over x");
  expect("array[1..0] of var opt 1..2: none; var 1..2: y;", 2);
  expect(
      "include \"globals.mzn\"; array[1..3] of var 2..3: x;"
      "constraint regular(x, 2, 2..3, array2d(1..2, 2..3, [1, 2, 2, 1]), 1, {2});",
      4);

  write("m.mzn", "var set of 1..3: s; var bool: lacks = not (2 in s);");
  if (version() < 20805) {
    expect_refusal("census count model --file m.mzn", "write b = (bool2int(i in s) = 0)");
  } else {
    expect_count("--file m.mzn", "8", {"search"});
  }
  expect("var set of 1..3: s; var bool: lacks = (bool2int(2 in s) = 0);", 8);
}

TEST_F(MiniZincReading, AModelThatAsksForBoundsIsNoConflict) {
  expect("var 1..6: x; constraint x < ub(x);", 5);
  expect(
      "array[1..3] of var 4..6: x; constraint forall(v in dom_array(x))(exists(i in 1..3)(x[i] = "
      "v));",
      6);
  expect(
      "array[1..2] of var set of 1..2: s; constraint forall(v in ub(s[1]))(v in s[1] xor v in "
      "s[2]);",
      4);
}

TEST_F(MiniZincReading, RandomNumbersAreTheSameInEveryRun) {
  write("m.mzn", "int: most = uniform(1, 1000000); var 1..most: x;");
  const std::string count = "census count model --file m.mzn --method search";
  EXPECT_EQ(output(count), output("sleep 1; " + count));
}

TEST_F(MiniZincReading, ASolutionShowsNoVariableThatFollowsFromTheOthers) {
  EXPECT_EQ(list("var 1..2: x; var 0..9: twice = 2 * x; % not _, nor let { var 1..2: y }"),
            "x = 1;\nx = 2;\n");
  EXPECT_EQ(list("var 1..2: x :: add_to_output; var int: next; constraint next = x + 1;"),
            "x = 1;\nx = 2;\n");
  EXPECT_EQ(list("var 1..1: x; array[1..2] of var 1..2: y = array1d(1..2, [2, _]);"),
            "x = 1; y = [2, 1];\nx = 1; y = [2, 2];\n");
  EXPECT_EQ(list("array[1..2] of var 1..2: y = array1d(1..2, [2, _]); constraint y[2] < y[1];"),
            "y = [2, 1];\n");
}

TEST_F(MiniZincReading, TheUserIsToldWhatIsCounted) {
  write("m.mzn",
        "enum E = {A, B}; int: n = 2; var E: x; var int: y = n * x; var bool: 'a b';"
        "constraint symmetry_breaking_constraint(x = A);");
  const Outcome outcome =
      run("census count model --file m.mzn --json | jq -c '[.counted, .count]'");
  EXPECT_EQ(outcome.out, "[[\"x\",\"y\",\"'a b'\"],\"2\"]\n");
  EXPECT_THAT(outcome.err,
              HasSubstr("census: counting the distinct values of x, y, 'a b'; "
                        "symmetry_breaking_constraint holds like any other constraint\n"));
  expect_refusal(with_minizinc("echo '{}'") + "census count model --file m.mzn",
                 "cannot tell which variables");
}

TEST_F(MiniZincReading, EnumsAndSetsOfThemAreCounted) {
  expect("enum E = {A, B, C}; array[B..C] of var opt E: x; var set of E: s; constraint A in s;",
         64);
}

TEST_F(MiniZincReading, TuplesRecordsAndArraysOfArraysAreCounted) {
  if (version() < 20900) GTEST_SKIP() << "this MiniZinc lacks them";
  const std::string nested =
      "enum E = {A, B}; array[0..1] of record(var E: e, tuple(var opt bool, var set of E): t): r;";
  expect(nested, 24 * 24);
  expect_count("--file m.mzn --over 'r[0].t.2'", "4", {"search"});
  expect_count("--file m.mzn", "576", {"solver"});
  EXPECT_EQ(list("record(var 1..2: a, array[1..2] of var 4..4: b): r;"),
            "r = (a: 1, b: [4, 4]);\nr = (a: 2, b: [4, 4]);\n");
  EXPECT_EQ(list("array[1..2] of array[0..0] of var 7..7: x; array[1..1] of tuple(array[1..1] of "
                 "var 8..8): y;"),
            "x = [array1d(0..0, [7]), array1d(0..0, [7])]; y = [([8],)];\n");
}

TEST_F(MiniZincReading, AnExpressionMustHaveAValueInEverySolution) {
  write("m.mzn", "array[1..3] of var 0..2: x;");
  const std::string count = "census count model --method search --file m.mzn ";
  for (const char* options : {"--by '4 mod x[2]'", "--over 'x[4]'", "--over 'x[1],x[x[2]]'",
                              "--board 'array2d(1..1, 1..1, [x[0]])'"})
    expect_refusal(count + options, "is undefined for some solution");
  write("m.mzn", "array[1..2] of var 0..2: x; constraint x[1] * x[2] > 0;");
  EXPECT_EQ(output(count + "--by '2 div x[2]'"), "4\n1 2\n2 2\n");
}

constexpr const char* kChain =
    "array[1..5] of var bool: lit; constraint forall(i in 1..4)(lit[i] - lit[i + 1] <= 0);";

TEST_F(MiniZincReading, VerifyCatchesChainCompression) {
  if (version() >= 20904) GTEST_SKIP() << "this MiniZinc compresses chains rightly";
  write("m.mzn", kChain);
  const std::string compressing = with_minizinc(R"(for argument; do
        [[ $argument == --no-optimize || $argument == --no-chain-compression ]] || kept+=("$argument")
      done; exec "$real" "${kept[@]}")");
  EXPECT_EQ(output(compressing + "census count model --file m.mzn --method search"), "24\n");
  const Outcome outcome =
      run(compressing + "census verify model --file m.mzn --claimed 24 --method search");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("conflict"));
  EXPECT_THAT(outcome.out, HasSubstr("census counts this, which is no solution"));
}

TEST_F(MiniZincReading, EachKindOfMisreadingIsAConflict) {
  // Only the flattening for the count is spoiled.
  const auto expect_conflict = [&](const std::string& model, const std::string& edit,
                                   const std::string& fault) {
    write("m.mzn", model);
    const std::string spoiled = with_minizinc(R"("$real" "$@" || exit
        [[ $* != *multiple-assignments* ]] || exit 0
        while (($# > 0)) && [[ $1 != --fzn ]]; do shift; done
        (($# == 0)) || sed -i ')" + edit + "' \"$2\"");
    const Outcome outcome =
        run(spoiled +
            "census table model --file m.mzn --for k=1..1 -D 'k={k}' --confirm --method search");
    EXPECT_EQ(outcome.status, 1) << model;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(fault));
  };
  const std::string order = "int: k; var 1..9: x; var 1..9: y; constraint x < y;";
  expect_conflict(std::string("int: k;") + kChain, "/int_lin_le/d",
                  "census counts this, which is no solution");
  expect_conflict(order, "/^solve/i constraint int_lin_eq([1,-1],[y,x],4);",
                  "census misses this solution");
  expect_conflict("int: k; var 1..3: x; var 1..3: y :: no_output;",
                  R"(/^constraint census_output(2,/s/\[y\]/[1]/)",
                  "a top-level variable is still free");
}

TEST_F(Shell, FlatZincWhoseOutputsDoNotDecideItsVariablesNeedsOver) {
  write("f.fzn",
        "var 1..4: a :: output_var; var 1..4: b; var 0..9: slack :: var_is_introduced;"
        "constraint int_lt(a, b); constraint int_le(a, slack); solve satisfy;");
  const std::string count = "census count model --method search --file f.fzn ";
  expect_refusal(count,
                 "--over output counts the distinct values of the variables that it marks (a), and "
                 "--over all counts those of its others too (b)");
  EXPECT_EQ(output(count + "--over output"), "3\n");
  EXPECT_EQ(output(count + "--over all"), "6\n");
  EXPECT_EQ(output("sed -i 's/int_lt/int_eq/' f.fzn; " + count), "4\n");
  write("f.fzn", "var bool: X_INTRODUCED_0_ :: var_is_introduced :: output_var; solve satisfy;");
  expect_refusal(count, "var opt bool");
}

}  // namespace
}  // namespace census::test
