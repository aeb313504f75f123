// Checkpoints and shards of MiniZinc models, across versions of census and of MiniZinc.

#include "support/minizinc.hpp"

#include <census/jobs/merge.hpp>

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
  // Its branch numbers have become decisions, even those of the units that were finished.
  EXPECT_EQ(output("sqlite3 towers.db \"SELECT count(*) FROM units WHERE rest GLOB '*:*'\""),
            "128\n");
  EXPECT_THAT(output("census audit towers.db --units all"), HasSubstr("; 0 differ"));
}

/// The file has finished, started and unstarted units, and decisions on a helper.
class StoredDecisions : public Shell {
 protected:
  void SetUp() override {
    Shell::SetUp();
    ASSERT_EQ(output("cp \"$SOURCE\"/tests/fixtures/decisions/* ."), "");
  }

  static constexpr const char* kJob =
      " count model --file queens.fzn --over output --by q0 --method search --checkpoint queens.db";
  static constexpr const char* kResult =
      "4032\n1 354\n2 264\n3 390\n4 528\n5 492\n6 474\n7 504\n8 390\n9 252\n10 384\n";
};

TEST_F(StoredDecisions, TheyResumeAndPassAnAudit) {
  EXPECT_THAT(output("census status queens.db"), HasSubstr("18 of 31 units"));
  EXPECT_EQ(output(std::string("census") + kJob), kResult);
  EXPECT_THAT(output("census audit queens.db --units all"), HasSubstr("31 of 31 finished units"));
}

TEST_F(StoredDecisions, TheyResumeOnSeveralMpiRanks) {
  if (lacks_mpi()) GTEST_SKIP() << "there is no MPI over loopback";
  EXPECT_EQ(run(mpirun(3) + "census-mpi" + kJob).out, kResult);
}

TEST_F(StoredDecisions, AnAuditFindsAWrongCount) {
  const Outcome found =
      run("sqlite3 queens.db \"UPDATE units SET count = '205' WHERE unit = '10'\"; census audit "
          "queens.db");
  EXPECT_EQ(found.status, 1);
  EXPECT_THAT(found.out, HasSubstr("; 1 differ"));
}

TEST_F(StoredDecisions, OnlyTheyRaiseTheFormatOfAFile) {
  const std::string format = " --checkpoint c >/dev/null; sqlite3 c 'PRAGMA user_version'; rm c";
  EXPECT_EQ(output("census count queens --n 6 --method search" + format), "1\n");
  EXPECT_EQ(output("census count model --file queens.fzn --over output --method search" + format),
            "2\n");
}

/// Shards whose cuts agree in their branch numbers, and have these hashes of their decisions.
TEST_F(StoredDecisions, ShardsMergeUnlessTheirDecisionsDiffer) {
  using namespace detail;
  const Runtime runtime({.threads = 1});
  const auto merged = [&](const std::vector<std::uint64_t>& hashes) {
    std::vector<std::string> paths;
    for (std::uint32_t i = 0; i < 3; ++i) {
      std::filesystem::remove(paths.emplace_back(folder_ / std::to_string(i)));
      Checkpoint shard(paths.back(), {i, 3}, runtime);
      const UnitRecord unit{.extent = hashes[i] != 0 ? "none" : ""};
      shard.put(
          {.name = "job", .job = "[]", .plan = {1, 4, 3, 99, hashes[i]}, .units = {{i, unit}}});
      shard.flush();
    }
    return merge(paths, runtime).at(0).plan.decisions;
  };
  EXPECT_EQ(merged({7, 7, 7}), 7U);
  EXPECT_EQ(merged({7, 0, 7}), 0U);
  EXPECT_THROW(merged({7, 7, 5}), UsageError);
  EXPECT_THROW(merged({7, 0, 5}), UsageError);
  EXPECT_THROW(merged({0, 7, 5}), UsageError);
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
