// Checkpoints and shards of MiniZinc models, across versions of census and of MiniZinc.

#include "support/minizinc.hpp"

namespace census::test {
namespace {

using testing::HasSubstr;

TEST_F(MiniZinc, AHugeJobSurvivesBeingKilledWithTheSameCountAndDigest) {
  for (const char* job : {"--file queens.mzn -D n=14 --digest --method search",
                          "--file menage.mzn -D n=20 --method dp"}) {
    const std::string count = fmt::format("census count model {} --threads 2", job);
    EXPECT_EQ(output(fmt::format(R"(rm -f c; export TMPDIR=$PWD
        for ((pause = 200, kills = 0; ; pause += 40, ++kills)); do
          {}{} --checkpoint c --checkpoint-every 10ms >out && break
          (((status = $?) == 137)) || exit $status
        done; ((kills > 0)) && cat out)",
                                 killed_after("${pause}e-3"), count)),
              output(count));
  }
}

TEST_F(MiniZinc, ShardsAddUp) {
  const std::string count = "census count model --file queens.mzn -D n=9 --digest --method search";
  EXPECT_EQ(run("for i in 0 1 2; do " + count +
                " --shard $i/3 --checkpoint s$i; done >/dev/null; census merge s?")
                .out,
            output(count));
}

TEST_F(MiniZinc, ACheckpointIsRefusedAfterTheModelOrAnIncludeHasChanged) {
  write("rule.mzn", "constraint column[1] > 1;");
  const std::string count =
      "census count model --file queens.mzn -D n=6 --method search --checkpoint c";
  EXPECT_EQ(output("echo 'include \"rule.mzn\";' >>queens.mzn; " + count), "4\n");
  write("rule.mzn", "constraint column[1] > 2;");
  expect_refusal(count, "another job");
  write("rule.mzn", "constraint column[1] > 1;");
  EXPECT_EQ(output(count), "4\n");
  expect_refusal("echo 'constraint column[2] > 1;' >>queens.mzn; " + count, "another job");
}

TEST_F(MiniZinc, ACheckpointIsRefusedAfterItsDataOrAnUnusedPartOfAnIncludeHasChanged) {
  write("spare.mzn", "int: spare = 1;");
  write("n.dzn", "n = 6;");
  const std::string count =
      "census count model --file queens.mzn --data-file n.dzn --method search --checkpoint c";
  EXPECT_EQ(output("echo 'include \"spare.mzn\";' >>queens.mzn; " + count), "4\n");
  expect_refusal("echo 'n = 5;' >n.dzn; " + count, "another job");
  expect_refusal("echo 'n = 6;' >n.dzn; echo 'int: spare = 2;' >spare.mzn; " + count,
                 "another job");
}

/// It flattens every model to one with another search tree.
constexpr const char* kOtherVersion = R"("$real" "$@" || exit
    while (($# > 0)) && [[ $1 != --fzn ]]; do shift; done
    (($# == 0)) || sed -i 's/^solve .*/solve :: int_search(column, input_order, indomain_max) satisfy;/' "$2")";

TEST_F(MiniZinc, AJobResumesWithItsOwnFlatModelUnderAnotherMiniZinc) {
  const std::string job = " model --file queens.mzn -D n=9 --digest";
  const std::string other = with_minizinc(kOtherVersion);
  const std::string whole = run("census count" + job).out;
  EXPECT_THAT(whole, testing::StartsWith("352 "));
  EXPECT_EQ(run("census count" + job + " --shard 0/2 --checkpoint a").status, 0);
  EXPECT_EQ(run(other + "census count" + job + " --shard 1/2 --checkpoint b").status, 0);
  expect_refusal("census merge a b", "another version of census or of MiniZinc");

  EXPECT_EQ(run(other + "census count" + job + " --shard 0/2 --checkpoint a").status, 0);
  EXPECT_EQ(run("rm b; census count" + job + " --shard 1/2 --checkpoint b").status, 0);
  // What the checkpoints hold is enough to merge and to audit them.
  EXPECT_EQ(output("c=$(command -v census); rm *.mzn; PATH=/nowhere $c merge a b"), whole);
  EXPECT_THAT(output("census audit a"), HasSubstr("; 0 differ"));
}

TEST_F(MiniZinc, ATableResumesUnderAnotherMiniZinc) {
  const std::string table =
      "census table model --file queens.mzn -D 'n={n}' --checkpoint c --for n=";
  EXPECT_EQ(output(table + "4..5"), "4 2\n5 10\n");
  EXPECT_EQ(output(with_minizinc(kOtherVersion) + table + "4..6"), "4 2\n5 10\n6 4\n");
  EXPECT_EQ(output("sqlite3 c 'SELECT count(*) FROM jobs'"), "3\n");
}

TEST_F(MiniZinc, AJobThatMiniZinc210FlattenedResumes) {
  const std::string job = "census count model --file towers.mzn -D n=12 --digest --method search";
  EXPECT_EQ(output("cp \"$SOURCE\"/tests/fixtures/{format-2/towers.mzn,minizinc-2.10/towers.db} ."),
            "");
  EXPECT_THAT(output("census status towers.db --json"), HasSubstr("\"finished\":false"));
  EXPECT_EQ(output(job + " --checkpoint towers.db"), output(job));
  EXPECT_EQ(output("sqlite3 towers.db 'SELECT count(*) FROM jobs'"), "1\n");
}

/// The files were written by version 0.1.0, with MiniZinc 2.6.4.
class MiniZincOfOldCheckpoints : public MiniZinc {
 protected:
  void SetUp() override {
    MiniZinc::SetUp();
    if (IsSkipped()) return;
    ASSERT_EQ(output("cp \"$SOURCE\"/tests/fixtures/format-2/{*.mzn,model-*} ."), "");
  }
};

TEST_F(MiniZincOfOldCheckpoints, TheyResumeWithTheMiniZincThatMadeThem) {
  const std::vector<std::array<std::string, 2>> jobs{
      {"--file towers.mzn -D n=12 --digest --method search", "model-search.db"},
      {"--file towers.mzn -D n=12 --by corner --method search", "model-by.db"},
      {"--file stripes.mzn -D n=17", "model-dp.db"},
      {"--file teams.mzn --digest --method search", "model-sets.db"}};
  for (const auto& [job, file] : jobs) {
    const std::string resume = fmt::format("census count model {} --checkpoint {}", job, file);
    if (version() != 20604) {
      expect_refusal(resume, "another version of MiniZinc");
      continue;
    }
    const Outcome resumed = run(resume);
    EXPECT_EQ(resumed.out, run("census count model " + job).out) << resumed.err;
    EXPECT_NE(resumed.out, "");
    EXPECT_EQ(output("sqlite3 " + file + " 'SELECT count(*) FROM jobs'"), "1\n");
  }
  if (version() == 20604) {
    EXPECT_EQ(output("census merge model-shard-?.db"), "352\n");
  }
}

TEST_F(MiniZincOfOldCheckpoints, OneOfAMisreadModelIsRefused) {
  expect_refusal("census count model --file blanks.mzn --checkpoint model-blanks.db",
                 "misread its model: it did not count the variable cell");
  expect_refusal("census merge model-blanks.db", "misread its model");
  expect_refusal("census count model --file steps.mzn --checkpoint model-steps.db",
                 version() == 20604 ? "misread its model: chain compression" : "misread the model");
}

}  // namespace
}  // namespace census::test
