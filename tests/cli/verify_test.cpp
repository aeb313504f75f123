#include "support/shell.hpp"

namespace census::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Claims : public Shell {
 protected:
  Outcome verify(const std::string& keys, const std::string& options = "--json") {
    write("c.toml", "[[claim]]\nid = 'x'\n" + keys + '\n');
    return run("census verify c.toml " + options);
  }
  void expect_verdict(const std::string& keys, int status, const std::string& text) {
    const Outcome outcome = verify(keys);
    EXPECT_EQ(outcome.status, status) << keys << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(text)) << keys;
  }
};

TEST_F(Claims, OfTheBooksHold) {
  EXPECT_THAT(output("census verify \"$SOURCE/results/claims\" --progress never"),
              AllOf(testing::ContainsRegex("double-nine-progressions +erratum"),
                    HasSubstr("claimed 40, found 84")));
}

TEST_F(Claims, EachKindCanHoldAndCanFail) {
  const std::vector<std::array<std::string, 3>> kinds{
      {"family = 'pawns'\nclaimed = ", "18816", "'18817'"},
      {"family = 'pawns'\nparams = {n = '3..5'}\nclaimed = ", "[6, 96, '600']", "[6, 96, 601]"},
      {"family = 'pawns'\nfor = 'k=1..3'\nparams = {rows = 2, cols = 'k+1', pawns = 4}\nclaimed = ",
       "'k*cols/2'", "'k'"},
      {"family = 'pawns'\ndigest = ", "'e3aa4d68061b4973'", "'e3aa4d68061b4974'"},
      {"family = 'pawns'\nbetween = ", "[18816, '10^5']", "[0, '37631/2']"},
      {"family = 'pawns'\nparams = {pawns = 4}\ncontains = ", "[[[0,0],[0,5],[3,5],[3,0]]]",
       "[[[0,0],[0,5],[3,5],[3,1]]]"},
      {"family = 'card-frame'\ncontains = ", "[[2,10,6,7,1,4,9,5,8,3]]", "[[2,10]]"},
      {"family = 'card-frame'\nby = 'sum'\nup_to = 'side-order'\nclaimed = ",
       "{22 = 2, 18 = 2, 19 = 4, 20 = 2, 14 = 0}", "{18 = 2, 19 = 4, 20 = 2}"},
      {"family = 'josephus'\nparams = {keep = 2}\nof = 'survivors'\nclaimed = ", "[16, 31]",
       "[16]"},
      {"family = 'domino-progression'\nparams = {max = 9}\nclaimed = 40\ncorrected = ", "84", "40"},
      {"value = '1/3 + 1/18'\nclaimed = ", "'7/18'", "'7/17'"},
      {"value = 'k^2 > k'\nfor = 'k=1..2'\nclaimed = ", "[false, true]", "true"},
  };
  for (const auto& [keys, right, wrong] : kinds) {
    expect_verdict(keys + right, 0,
                   keys.ends_with("corrected = ") ? "\"erratum\"" : "\"confirmed\"");
    expect_verdict(keys + wrong, 1, "\"refuted\"");
  }
}

TEST_F(Claims, GiveTheFirstCounterexample) {
  expect_verdict(
      "family = 'pawns'\nparams = {n = '3..900'}\nclaimed = '6*binomial(n,3)^2 + if(n > 5, 1, 0)'",
      1, R"("indices":{"n":6},"claimed":"2401","found":"2400")");
}

TEST_F(Claims, AStoppedOneIsIncompleteAndARefutedOneOutranksIt) {
  const std::string endless = "family = 'pawns'\nparams = {n = 12, pawns = 40}\nclaimed = 1\n";
  const std::string limited = "census verify c.toml --time-limit ${seconds}s";
  write("c.toml", "[[claim]]\nid = 'x'\n" + endless);
  const Outcome stopped = run_long_enough(limited, "test -s out");
  EXPECT_EQ(stopped.status, 3);
  EXPECT_THAT(stopped.out, AllOf(HasSubstr("incomplete"), Not(HasSubstr("confirmed"))));
  write("c.toml", "[[claim]]\nid = 'x'\nvalue = 1\nclaimed = 2\n[[claim]]\nid = 'y'\n" + endless);
  EXPECT_EQ(run_long_enough(limited, "((status != 3))").status, 1);
}

TEST_F(Claims, TheStatusSurvivesAClosedPipe) {
  EXPECT_EQ(run("(sleep 0.2; census verify pawns --claimed 1) | true").status, 1);
}

TEST_F(Claims, BadOnesAreRefusedWithTheirLine) {
  const std::vector<std::array<std::string, 2>> faults{
      {"family = 'pawns'\nclamed = 1", "c.toml:4: there is no key 'clamed'"},
      {"family = 'pawns'\nclaimed = '1 +'", "c.toml:4"},
      {"family = 'pawns'\nparams = {n = '3..9'}\nclaimed = '1/(n-8)'", "c.toml:5"},
      {"family = 'pawns'\nclaimed = '9^9^9^9'", "c.toml:4"},
      {"family = 'pawns'\nclaimed = '" + std::string(100'000, '(') + "1'", "c.toml:4"},
      {"family = 'pawns'\nclaimed = 1.5", "c.toml:4"},
      {"family = 'pawns'\nclaimed = 99999999999999999999", "c.toml:4"},
      {"family = 'pawns'\nclaimed = " + std::string(100'000, '['), "c.toml:4"},
      {"family = 'pawns'", "c.toml:1: the claim checks nothing"},
      {"family = 'pawns'\ncontains = []", "c.toml:4"},
      {"family = 'prawns'\nclaimed = 1", "c.toml:3"},
      {"family = 'pawns'\nparams = {m = 3}\nclaimed = 1", "c.toml:4"},
      {"family = 'pawns'\nparams = {n = '3..5'}\nclaimed = [6, 96]",
       "2 terms, but the ranges have 3"},
      {"family = 'pawns'\nmethods = ['guess']\nclaimed = 1", "c.toml:1"},
      {"family = 'pawns'\nclaimed = 1\n[[claim]]\nid = 'x'\nvalue = 1\nclaimed = 1",
       "already used"},
  };
  for (const auto& [keys, cause] : faults) {
    write("c.toml", "[[claim]]\nid = 'x'\n" + keys + '\n');
    expect_refusal("census verify c.toml", cause);
  }
  expect_refusal("mkdir empty; census verify empty", "no claim file");
  expect_refusal(": >e.toml; census verify e.toml", "no [[claim]]");
  expect_refusal("echo 'format = 3' >f.toml; census verify f.toml", "up to format 2");
  expect_refusal("census verify pawns", "--claimed or --bfile");
}

TEST_F(Claims, BfilesAreReadAsPeopleSaveThem) {
  write("b.txt", "\xEF\xBB\xBF# A179058\r\n\r\n2 0\r\n3\t6  # first\r\n 4 096 \r\n5 600");
  EXPECT_THAT(output("census verify pawns --bfile b.txt"), HasSubstr("n = 2..5"));
  EXPECT_THAT(output("census verify pawns --bfile b.txt --n 3..4"),
              HasSubstr("2 of the b-file's 4 terms"));
  EXPECT_THAT(output("census verify pawns --bfile b.txt --for k=0..2 --n k+3 --offset 3"),
              HasSubstr("1 confirmed"));
  expect_refusal("census verify pawns --bfile b.txt --n 3..6", "needs term 6");
  write("gap.txt", "3 6\n5 600\n");
  expect_refusal("census verify pawns --bfile gap.txt", "gap.txt:2");
  write("real.txt", "3 6.0\n");
  expect_refusal("census verify pawns --bfile real.txt", "real.txt:1");
}

TEST_F(Claims, TextStaysTextInTheReport) {
  EXPECT_EQ(verify("source = '<script>&'\nfamily = 'card-frame'\nclaimed = 160", "--report r.html")
                .status,
            0);
  EXPECT_THAT(read("r.html"), AllOf(Not(HasSubstr("<script")), HasSubstr("&#60;script&#62;&#38;"),
                                    HasSubstr("<pre>")));
}

TEST_F(Claims, MethodsOfOtherQuantitiesAreNotCompared) {
  EXPECT_EQ(run("census table frogs --n 2..3 --confirm").out, "2 3\n3 5\n");
  expect_refusal("census table frogs --n 2..3 --confirm --method search,construction",
                 "cannot give moves");
}

TEST_F(Claims, LeastMembersShareTheLogicOfTheirSearch) {
  const std::string queens = "family = 'queens'\nclaimed = ";
  expect_verdict(queens + "12\nup_to = 'symmetry'", 0, R"("independent":2)");
  const std::string both = "\nup_to = 'symmetry'\nmethods = ['search', 'canonical']";
  expect_verdict(queens + "12" + both, 0, R"("independent":1)");
  expect_verdict(queens + "92\nmethods = ['search', 'canonical']", 0, R"("independent":1)");
  const std::string digest = output("census count queens --up-to symmetry --digest").substr(3, 16);
  expect_verdict(queens + "12\nup_to = 'symmetry'\ndigest = '" + digest + "'", 0,
                 R"("independent":2)");
}

TEST_F(Claims, ClassesNeverMakeMethodsIndependent) {
  const auto independent = [&](const std::string& job, const std::string& methods) {
    return run("census verify " + job + " --up-to symmetry --json --method " + methods +
               " | jq -j '.claims[0] | .verdict, .independent'")
        .out;
  };
  write("square", "a b c d\na b\nb c\nc d\nd a\n");
  EXPECT_EQ(independent("cover --file square --claimed 1", "search,dp"), "confirmed1");
  EXPECT_EQ(independent("cover --file square --claimed 1", "canonical,dp"), "confirmed2");
  if (lacks_minizinc()) return;
  write("m.mzn", "array[1..2, 1..2] of var 0..1: x;");
  for (const std::string methods : {"search,canonical", "dp,canonical"})
    EXPECT_EQ(independent("model --file m.mzn --board x --claimed 6", methods), "confirmed1");
}

TEST_F(Claims, ABfileMayStartWithTheEmptyCase) {
  write("queens", "0 1\n1 1\n2 0\n3 0\n4 2\n");
  write("pawns", "0 0\n1 0\n2 0\n3 6\n");
  write("frogs", "0 0\n1 0\n2 3\n");
  EXPECT_EQ(output("for f in queens pawns frogs; do census verify $f --bfile $f | tail -n 1; done "
                   "| uniq -c"),
            "      3 1 claim: 1 confirmed\n");
  EXPECT_EQ(output("census solve queens --n 0"), "the empty solution\n");
}

TEST_F(Claims, TermsThatTheFamilyHasNoRowForAreReportedAsNotChecked) {
  write("b", "0 0\n1 1\n2 1\n3 3\n");
  const Outcome low = run("census verify josephus --step 2 --bfile b");
  EXPECT_EQ(low.status, 3);
  EXPECT_THAT(low.out,
              AllOf(HasSubstr("at n = 1..3"), HasSubstr("not checked: the terms at 0, because")));
  EXPECT_EQ(run("echo 4 9 >>b; census verify josephus --step 2 --bfile b").status, 1);
  expect_refusal("census verify josephus --of order --bfile b >/dev/null", "--offset");
  EXPECT_THAT(run("seq 1995 2010 | sed 's/$/ 0/' >b; census verify pawns --pawns 1 --bfile b").out,
              AllOf(HasSubstr("incomplete"), HasSubstr("1995..2000"),
                    HasSubstr("not checked: the terms at 2001..2010")));
}

TEST_F(Claims, ACheapWrongRowIsReportedBeforeALaterOneIsFinished) {
  for (const std::string threads : {"1", "2", "8"}) {
    EXPECT_THAT(run("timeout 100 census verify pawns --for k=1..99 --n 'if(k<13,3,12)' --pawns "
                    "'if(k<13,6,40)' "
                    "--claimed 'if(k=12,7,6)' --threads " +
                    threads)
                    .out,
                HasSubstr("at k = 12: claimed 7, found 6"));
  }
}

TEST_F(Claims, TheIndicesOfABfileMayFall) {
  EXPECT_THAT(output("census table josephus --n 1..7e5 | tac >b; census verify josephus --bfile b"),
              AllOf(HasSubstr("n = 1..700000"), HasSubstr("1 confirmed")));
  EXPECT_THAT(run("sed -i 's/^5 4$/5 9/' b; census verify josephus --bfile b").out,
              HasSubstr("at n = 5: claimed 9"));
  expect_refusal("sed -i 650000d b; census verify josephus --bfile b",
                 "b:650000: index 50001 must come next");
  expect_refusal("printf '3 1\\n2 1\\n3 1\\n' >b; census verify josephus --bfile b",
                 "b:3: index 1 must come next");
}

TEST_F(Claims, ATermTooLongForTheOeisGetsAWarning) {
  const std::string table = "census table pawns --pawns any --format bfile >/dev/null --n ";
  EXPECT_EQ(output(table + "57..58"), "");
  EXPECT_THAT(run(table + "57..60").err, HasSubstr("term 59 has over 1000 digits"));
}

TEST_F(Claims, VerifyAndTableShowTheWarningsThatCountShows) {
  for (const std::string verb : {"count", "verify --claimed 1", "table --for k=1..1"}) {
    EXPECT_THAT(
        run("set -- " + verb + "; census $1 linear --equations 'x+y=2; x>=0' --min 1 \"${@:2}\"")
            .err,
        HasSubstr("let x be less than 1"));
  }
  EXPECT_THAT(
      run("census verify linear --for k=1..2 --equations 'x+y=2; x+{k}>=2' --min 1 --claimed 1")
          .err,
      HasSubstr("let x be less than 1"));
}

TEST_F(Claims, ATableCanBeConfirmed) {
  const Outcome outcome = run("census table pawns --n 3..4 --confirm");
  EXPECT_EQ(outcome.out, "3 6\n4 96\n");
  EXPECT_THAT(outcome.err, HasSubstr("search, dp, formula at n = 3..4"));
}

}  // namespace
}  // namespace census::test
