// Counts that a statistic splits, written and read as a sequence.

#include "support/shell.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

namespace census::test {
namespace {

using testing::HasSubstr;
using Triangles = Shell;

/// By the number of pawns, the boards that have an even number in every row and column.
std::vector<int> plain_row(int n) {
  std::vector<int> counts(n * n + 1);
  for (unsigned board = 0; board < 1U << n * n; ++board) {
    unsigned columns = 0;
    bool has_even_rows = true;
    for (int row = 0; row < n; ++row) {
      const unsigned pawns = board >> row * n & ((1U << n) - 1);
      columns ^= pawns;
      has_even_rows &= std::popcount(pawns) % 2 == 0;
    }
    counts[std::popcount(board)] += has_even_rows && columns == 0 ? 1 : 0;
  }
  return counts;
}

std::string plain_terms(bool drops_last_zeros, int stride = 1) {
  std::vector<int> terms;
  for (int n = 1; n <= 4; ++n) {
    const std::vector<int> row = plain_row(n);
    for (std::size_t key = 0; key < row.size(); key += stride) terms.push_back(row[key]);
    while (drops_last_zeros && terms.back() == 0) terms.pop_back();
  }
  return fmt::format("{}", fmt::join(terms, ", "));
}

const std::string kTriangle = " pawns --n 1..4 --by pawns ";

TEST_F(Triangles, ASequenceKeepsItsZeros) {
  const std::string table = "census table" + kTriangle;
  EXPECT_EQ(output(table + "--format oeis"), plain_terms(true) + '\n');
  EXPECT_EQ(output(table + "--format oeis --keys 0..n^2"), plain_terms(false) + '\n');
  EXPECT_EQ(output(table + "--format oeis --keys 0..n^2:2"), plain_terms(false, 2) + '\n');
  EXPECT_EQ(output("census table pawns --n 2..2 --by pawns --format bfile --offset 5 | tail +3"),
            "5 1\n6 0\n7 0\n8 0\n9 1\n");
}

TEST_F(Triangles, FillEveryLayoutAndMayUseOptions) {
  const std::string table = "census table pawns --for k=1..2 --n k --by pawns --keys -1..2*n";
  EXPECT_EQ(output(table + " | head -n 4"), "1 -1 0\n1 0 1\n1 1 0\n1 2 0\n");
  EXPECT_EQ(output(table + " --layout grid --format csv"),
            "k\\pawns,-1,0,1,2,3,4\n1,0,1,0,0,,\n2,0,1,0,0,0,1\n");
  EXPECT_EQ(output(table + " --plot p.svg >/dev/null"), "");
}

TEST_F(Triangles, NeverDropACountOrARow) {
  const std::string outside = "at n = 2: the key 4 has the count 1, but lies outside --keys 0..2";
  for (const std::string verb : {"table", "guess", "verify --claimed 1,0,0"}) {
    expect_refusal("set -- " + verb + "; census $1 pawns --n 2..2 --by pawns --keys 0..n ${@:2}",
                   outside);
  }
  expect_refusal("census table pawns --n 2..2 --by pawns --keys 0..6:3", "outside --keys 0..6:3");
  const std::string empty = "census table pawns --n 2..2 --pawns 3 --by pawns --format oeis";
  expect_refusal(empty, "at n = 2: every count is zero");
  EXPECT_EQ(output(empty + " --keys 2..3"), "0, 0\n");
}

TEST_F(Triangles, AreRefusedWhereTheyMeanNothing) {
  expect_refusal("census table pawns --n 2..3 --keys 0..n", "needs --by");
  expect_refusal("census table" + kTriangle + "--keys 0..m", "'m' is not an index");
  expect_refusal("census table" + kTriangle + "--keys 0..10^15", "holding the zeros", 4);
  expect_refusal("census guess" + kTriangle, "--by needs --keys");
  for (const std::string option : {"--keys 0..9", "--format oeis"})
    expect_refusal("census table perft --depth 1..2 --by move " + option, "are words");
}

TEST_F(Triangles, ABfileOrAListIsCheckedByRows) {
  for (const std::string keys : {"", "--keys 0..n^2 "}) {
    const std::string verify = "census verify" + kTriangle + keys + "--bfile b";
    ASSERT_EQ(output("census table" + kTriangle + keys + "--format bfile --offset 0 >b"), "");
    EXPECT_THAT(output(verify), HasSubstr("1 confirmed"));
    EXPECT_THAT(run("sed -i '/^4 /s/0$/7/' b; " + verify).out,
                testing::ContainsRegex("refuted.*\n.*at n = 2.*claimed .0: 1, [23]: 7, 4: 1"));
  }
  const std::string verify = "census verify" + kTriangle + "--keys 0..n^2 --claimed ";
  EXPECT_THAT(output(verify + "'" + plain_terms(false) + "'"), HasSubstr("1 confirmed"));
  EXPECT_EQ(run(verify + "'" + plain_terms(false) + "1'").status, 1);
  expect_refusal(verify + "'" + plain_terms(true) + "'", "but the rows have more keys");
  expect_refusal(verify + "'" + plain_terms(false) + ",0'", "but the rows have fewer keys");
}

TEST_F(Triangles, GuessReadsTheRowsInTurn) {
  // A board of one row has only the empty placement.
  EXPECT_EQ(output("census guess pawns --rows 1 --cols 1..12 --by pawns --keys 0..1 --json | "
                   "jq -c '[.valid_from, .supporting_terms, .period]'"),
            "[1,24,2]\n");
}

TEST_F(Triangles, AClaimFileRecordsThem) {
  for (const std::string keys : {"", "--keys 0..n^2:2"}) {
    EXPECT_THAT(output("census table" + kTriangle + keys +
                       " --format oeis --output t --claim t.toml; census verify t.toml"),
                HasSubstr("1 confirmed"));
  }
}

TEST_F(Triangles, AClaimOfFormatOneStillHasItsTableWithoutZeros) {
  EXPECT_THAT(output("census verify \"$SOURCE\"/tests/fixtures/format-2/gaps.toml"),
              HasSubstr("1 confirmed"));
}

}  // namespace
}  // namespace census::test
