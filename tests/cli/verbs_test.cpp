#include "support/shell.hpp"

namespace census::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Verbs = Shell;

TEST_F(Verbs, Count) {
  EXPECT_EQ(output("census count pawns"), "18816\n");
  EXPECT_EQ(output("census count pawns --param n=5 --digest"), "600 f176638f5e24647e\n");
  EXPECT_EQ(output("census count domino-progression --by difference"), "23\n1 20\n2 3\n");
  EXPECT_THAT(
      output("census count card-frame --digest --by sum --json"),
      HasSubstr(R"("family":"card-frame","params":{"width":3,"height":4},"method":"search",)"
                R"("complete":true,"count":"160","digest":"3f9a17b5ff6ec56c",)"
                R"("by":{"18":"32","19":"64","20":"32","22":"32"},"nodes":")"));
}

TEST_F(Verbs, ListFormats) {
  const std::string square = "census list pawns --n 2 --pawns 4 ";
  EXPECT_EQ(output(square), "0,0 0,1 1,0 1,1\n");
  EXPECT_EQ(output(square + "--format csv"), "0,0,0,1,1,0,1,1\n");
  EXPECT_EQ(output(square + "--json"), "[[0,0],[0,1],[1,0],[1,1]]\n");
  EXPECT_EQ(output(square + "--limit 0"), "");
  EXPECT_EQ(output("census list pawns --pawns 0 --json"), "[]\n");
  EXPECT_EQ(output("census list domino-progression --limit 1 --format jsonl"), "[0,0,1,1,2,2,3]\n");
  EXPECT_EQ(output("census list josephus --n 4 --backwards"), "3\n4\n2\n1\n");
}

TEST_F(Verbs, ListsAreTheSameBytesOnAnyThreadsAndBehindASlowReader) {
  EXPECT_EQ(output("for t in 1 2 7 64; do census list pawns --n 13 --threads $t | (sleep 0.1; "
                   "cksum); done | uniq | wc -l"),
            "1\n");
}

TEST_F(Verbs, SolveDraws) {
  EXPECT_EQ(output("census solve pawns --rows 2 --cols 3 --pawns 4"), "P P .\nP P .\n");
  EXPECT_EQ(output("census solve domino-progression --length 3"), "[0|0][0|1][1|1]\n");
  EXPECT_EQ(output("census solve card-frame --width 3 --height 3"), "1 8 3\n5   7\n6 4 2\n");
  EXPECT_EQ(output("census solve card-frame --sum 14"), "no solution\n");
  EXPECT_EQ(output("census solve card-frame --of count"), "160\n");
  EXPECT_THAT(output("census solve card-frame --sum 14 --json"), HasSubstr(R"("solution":null)"));
  EXPECT_THAT(output("census solve josephus --keep 2 --json"),
              HasSubstr(R"("survivor":"31","survivors":["16","31"])"));
}

TEST_F(Verbs, TableFormats) {
  const std::string table = "census table pawns --n 3..4 ";
  EXPECT_EQ(output(table), "3 6\n4 96\n");
  EXPECT_EQ(output(table + "--format csv"), "n,count\n3,6\n4,96\n");
  EXPECT_EQ(output(table + "--json"), "{\"n\":3,\"count\":\"6\"}\n{\"n\":4,\"count\":\"96\"}\n");
  EXPECT_EQ(output(table + "--format markdown"),
            "| n | count |\n| ---: | ---: |\n| 3 | 6 |\n| 4 | 96 |\n");
  EXPECT_THAT(output(table + "--format bfile"),
              testing::MatchesRegex("# pawns[^\n]*\n# Computed by census [^\n]*\n3 6\n4 96\n"));
  EXPECT_THAT(output(table + "--digest"), StartsWith("3 6 17f2e27467ebd516\n"));
}

TEST_F(Verbs, TableIndices) {
  EXPECT_EQ(output("census table josephus --step 2..3 --n 5..7:2"), "2 5 3\n2 7 7\n3 5 4\n3 7 4\n");
  EXPECT_EQ(output("census table josephus --n 5..7:2 --step 2..3"), "5 2 3\n5 3 4\n7 2 7\n7 3 4\n");
  EXPECT_EQ(output("census table card-frame --for k=3..4 --width k --height k"), "3 48\n4 54400\n");
  EXPECT_EQ(output("census table domino-progression --max 5..6 --by difference"),
            "5 1 12\n6 1 20\n6 2 3\n");
  EXPECT_EQ(output("census table pawns --for i=1..3 --for 'j=1..floor(i^2/2)' --n i --pawns '2*j' "
                   "--format bfile --offset 1 | grep -v '#' | xargs"),
            "1 0 2 1 3 0 4 9 5 6 6 0\n");
}

TEST_F(Verbs, Families) {
  EXPECT_THAT(output("census families"), HasSubstr("--pawns N"));
  EXPECT_THAT(output("census families --json"),
              HasSubstr(R"({"name":"n","type":"integer","default":8,)"));
}

TEST_F(Verbs, EveryExampleInTheHelpRuns) {
  EXPECT_THAT(output("census --help"), HasSubstr("Examples:\n  census count pawns"));
  const std::string examples = output(
      "for verb in count list solve table; do census $verb --help | grep '^  census '; done | sort "
      "-u");
  EXPECT_GT(std::count(examples.begin(), examples.end(), '\n'), 10);
  EXPECT_EQ(run("set -e\n" + examples).status, 0);
}

TEST_F(Verbs, AnIndexWithinAWordIsNotTakenForOneWithoutBraces) {
  EXPECT_EQ(output("census table graph --for n=2..3 --rows n --cols 1 --kind matchings"),
            "2 2\n3 3\n");
  expect_refusal("census table linear --for n=2..3 --equations 'a + 2n = 7'",
                 "only {n} stands for the index");
  EXPECT_EQ(run("census table perft --for k=1..1 --depth k --fen 7k/8/8/8/8/8/8/K7").out, "1 3\n");
}

TEST_F(Verbs, AnEstimateIsOfTheMethodThatACountWouldUse) {
  for (const std::string subject :
       {"graph --kind matchings --n 8", "graph --kind matchings --n 3 --digest",
        "graph --kind spanning-trees --n 14", "queens --n 9"}) {
    EXPECT_EQ(output("census estimate " + subject + " --json | jq .method"),
              output("census count " + subject + " --json | jq .method"));
  }
}

}  // namespace
}  // namespace census::test
