// The layouts and formats of a table, its plot, and its claim file.

#include "support/shell.hpp"

#include <census/io/markup.hpp>

namespace census::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Publishing = Shell;

TEST_F(Publishing, AGridHasEachFormatAndLeavesATriangleOpen) {
  const std::string table = "census table josephus --n 9..10 --step 1..n-7 --layout grid";
  EXPECT_EQ(output(table), "n\\step   1  2  3\n     9   9  3\n    10  10  5  4\n");
  EXPECT_EQ(output(table + " --format csv"), "n\\step,1,2,3\n9,9,3,\n10,10,5,4\n");
  EXPECT_THAT(output(table + " --format markdown"),
              testing::EndsWith("| ---: |\n| 9 | 9 | 3 |  |\n| 10 | 10 | 5 | 4 |\n"));
  EXPECT_THAT(
      output(table + " --format latex"),
      testing::EndsWith(
          "\\begin{tabular}{rrrr}\n\\toprule\nn\\textbackslash{}step & 1 & 2 & 3 \\\\\n\\midrule\n"
          "9 & 9 & 3 &  \\\\\n10 & 10 & 5 & 4 \\\\\n\\bottomrule\n\\end{tabular}\n"));
  EXPECT_EQ(output("census table card-frame --height 4..4 --by sum --layout grid --format csv"),
            "height\\sum,18,19,20,22\n4,32,64,32,32\n");
  expect_refusal("census table josephus --n 1..3 --layout grid", "needs two indices");
  expect_refusal(table + " --format bfile", "needs --format text, csv");
}

TEST_F(Publishing, AGridHoldsTheSameValuesAsItsRows) {
  const std::string table = "census table josephus --n 1..700 --step 1..300 --format csv";
  EXPECT_EQ(
      output(table +
             " --layout grid --threads 3 | tail -n +2 | cut -d , -f 2- | tr , '\\n' | md5sum"),
      output(table + " | tail -n +2 | cut -d , -f 3 | md5sum"));
}

TEST_F(Publishing, TheOeisGetsItsTermsInItsOrder) {
  EXPECT_EQ(output("census table queens --n 1..6 --format oeis"), "1, 0, 0, 2, 10, 4\n");
  EXPECT_EQ(
      output("census table josephus --n 1..1e5 --format oeis | tr -d ' ' | tr , '\\n' | md5sum"),
      output("census table josephus --n 1..1e5 | cut -d ' ' -f 2 | md5sum"));
  const std::string array = "josephus --n 1..3 --step 1..4-n --layout antidiagonals";
  EXPECT_EQ(output("census table " + array), "1 1 1\n1 2 1\n2 1 2\n1 3 1\n2 2 1\n3 1 3\n");
  EXPECT_THAT(output("census table " + array + " --format bfile --offset 1 | census verify " +
                     array + " --bfile - --offset 1"),
              HasSubstr("1 confirmed"));
  EXPECT_EQ(run("census verify josephus --n 1..3 --step 1..4-n --claimed 1,1,2,1,1,3").status, 1);
  EXPECT_THAT(run("census table josephus --n 1..3 --step 1..3 --layout antidiagonals").err,
              HasSubstr("6 of their 9 cells"));
}

TEST(Markup, TextStaysText) {
  using detail::TableFormat;
  EXPECT_EQ(cell_text(TableFormat::latex, "\\input{a_b}%$&#^~"),
            "\\textbackslash{}input\\{a\\_b\\}\\%\\$\\&\\#\\textasciicircum{}\\textasciitilde{}");
  EXPECT_EQ(cell_text(TableFormat::latex, -5), "$-$5");
  EXPECT_EQ(cell_text(TableFormat::csv, "=1,2"), "\"'=1,2\"");
}

TEST_F(Publishing, APlotIsLogarithmicWhereTheValuesCallForIt) {
  const auto plot = [&](const std::string& request) {
    EXPECT_EQ(output("census table " + request + " --plot p.svg --output /dev/null"), "");
    EXPECT_THAT(read("p.svg"), testing::EndsWith("</svg>\n"));
    EXPECT_LT(read("p.svg").size(), 1'000'000) << request;
    return read("p.svg");
  };
  EXPECT_THAT(plot("pawns --n 3..40"), HasSubstr("count (logarithmic scale)"));
  EXPECT_THAT(plot("josephus --n 1..1e6"), Not(HasSubstr("logarithmic")));
  EXPECT_THAT(plot("josephus --n 1..1000 --step 1..1000"), HasSubstr("mean survivor"));
  EXPECT_THAT(plot("pawns --n 100..200 --pawns 2*n --method formula"), Not(HasSubstr("nan")));
  write("<b>&.dlx", "a\na\n");
  EXPECT_THAT(plot("cover --for k=1..1 --file '<b>&.dlx'"), Not(HasSubstr("<b>")));
  expect_refusal("census table josephus --n 1..3 --plot p.png", "must end in .svg");
  expect_refusal("census table josephus --n 1..3 --plot p.svg --output p.svg", "would overwrite");
}

TEST_F(Publishing, AClaimFileReproducesItsTable) {
  write("in/a.dlx", "a b\na\nb\na b\n");
  for (const std::string request :
       {"pawns --n 3..8", "pawns --n 3..8 --format bfile --offset 1 --up-to symmetry",
        "pawns --n 3..5 --digest --format csv", "josephus --n 1..2e5 --format oeis",
        "josephus --n 1..9 --for k=1..n --step k+1 --layout grid --format latex",
        "josephus --n 1..4 --step 1..5-n --layout antidiagonals --format jsonl",
        "card-frame --height 3..4 --by sum --format markdown",
        "cover --for k=1..2 --file in/a.dlx"}) {
    EXPECT_EQ(
        output("mkdir -p out; census table " + request + " --output out/t --claim out/t.toml"), "")
        << request;
    EXPECT_THAT(read("out/t.toml"), HasSubstr(output("sha256sum <out/t").substr(0, 64))) << request;
    EXPECT_EQ(output(R"sh(eval "$(sed -n 's/^command = "\(.*\)"$/\1/p' out/t.toml)")sh"),
              read("out/t"))
        << request;
    EXPECT_THAT(output("cd in; census verify ../out/t.toml"), HasSubstr("1 confirmed")) << request;
  }
}

TEST_F(Publishing, AClaimFileRefutesAChangedTable) {
  EXPECT_EQ(run("census table pawns --n 3..8 --confirm --output t --claim t.toml").status, 0);
  EXPECT_THAT(output("sed -i 's/$/\\r/' t; census verify t.toml"), HasSubstr("confirmed   3"));
  const Outcome changed = run("sed -i s/96/97/ t; census verify t.toml");
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(changed.out, HasSubstr("t is not the table that the claim records"));
  EXPECT_THAT(output("rm t; census verify t.toml"), HasSubstr("t is not there"));
  EXPECT_EQ(run("sed -i s/3..8/3..9/ t.toml; census verify t.toml").status, 1);
}

TEST_F(Publishing, AStoppedTableLeavesNoPlotAndNoClaim) {
  EXPECT_EQ(
      run("census table queens --n 1..24 --plot p.svg --claim t.toml --time-limit 200ms").status,
      3);
  EXPECT_FALSE(exists("p.svg"));
  EXPECT_FALSE(exists("t.toml"));
}

}  // namespace
}  // namespace census::test
