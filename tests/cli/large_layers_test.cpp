// Layered methods with checkpoints, a scratch folder and MPI.

#include "support/families.hpp"
#include "support/shell.hpp"

#include <csignal>

namespace census::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class LargeLayers : public Shell {
 protected:
  static constexpr const char* kTilings = "1269984011256235834242602753102293934298576249856\n";

  /// `tilings` has the domino tilings of 20 x 20, with its items and its options shuffled.
  void SetUp() override {
    Shell::SetUp();
    write("ordered", domino_tilings(20, 20));
    ASSERT_EQ(
        output(
            "mkdir scratch; mixed() { shuf --random-source=<(seq 99999); };"
            "{ head -1 ordered | xargs -n1 | mixed | xargs; tail +2 ordered | mixed; } >tilings"),
        "");
  }

  /// Leaves the checkpoint `c` within a wide layer, where the job ran out of memory.
  void save_wide_layers(const std::string& program, const std::string& job) const {
    const Outcome outcome = run("rm -f c c-*; " + program + job + " --checkpoint c --memory 2M");
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, HasSubstr("the work so far is saved in c"));
  }

  const std::string job_ = "count cover --file tilings --method dp";
};

TEST_F(LargeLayers, TheOrderOfTheFileDoesNotMatter) {
  EXPECT_EQ(output("census " + job_ + " --memory 40M"), kTilings);
  write("long", domino_tilings(6, 40));
  write("tall", domino_tilings(40, 6));
  EXPECT_EQ(output("census count cover --file long --method dp --memory 8M"),
            output("census count cover --file tall --method dp --memory 8M"));
}

TEST_F(LargeLayers, SpillToTheScratchFolderAndLeaveNothingThere) {
  const Outcome refused = run("census " + job_ + " --memory 3M --checkpoint c");
  EXPECT_EQ(refused.status, 4);
  EXPECT_THAT(refused.err,
              ContainsRegex("[0-9]+ states in the largest layer.*--scratch DIR.*saved in c"));
  EXPECT_EQ(
      output("census " + job_ + " --memory 3M --checkpoint c --scratch scratch; ls -A scratch"),
      kTilings);
  const std::string frogs =
      "census count frogs --n 11 --method search --json | jq -c '[.count, .moves, .nodes]'";
  EXPECT_EQ(output("census() { command census \"$@\" --memory 8M --scratch scratch; };" + frogs),
            output(frogs));
}

TEST_F(LargeLayers, AScratchFolderThatIsMissingFullOrDamagedLosesNoCheckpoint) {
  save_wide_layers("census ", job_);
  const std::string spilling = "census " + job_ + " --checkpoint c --memory 3M --scratch ";
  expect_refusal(spilling + "missing", "scratch folder missing", 4);
  expect_refusal("ulimit -f 200; " + spilling + "scratch", "cannot write to the scratch folder", 4);
  // It spoils what is read from a file that has no name.
  const std::string bad_disk = preloading(R"(
      #define _GNU_SOURCE
      #include <sys/stat.h>
      #include <sys/syscall.h>
      #include <unistd.h>
      ssize_t pread(int file, void* bytes, size_t size, off_t offset) {
        struct stat status;
        const ssize_t count = syscall(SYS_pread64, file, bytes, size, offset);
        if (count > 999 && fstat(file, &status) == 0 && status.st_nlink == 0) ((char*)bytes)[999] ^= 1;
        return count;
      })");
  expect_refusal(bad_disk + spilling + "scratch", "has been damaged", 4);
  EXPECT_EQ(output(spilling + "scratch"), kTilings);
}

TEST_F(LargeLayers, StatusShowsTheLayerAndDamageIsNeverCounted) {
  save_wide_layers("census ", job_);
  EXPECT_THAT(output("census status c"),
              ContainsRegex("layer [0-9]+ of 200, [0-9]+ states so far"));
  EXPECT_EQ(output("census status c --json | jq '.files[0].jobs[0].layer > 0'"), "true\n");
  const std::string resume = "census " + job_ + " --checkpoint c";
  ASSERT_EQ(output("cp c-*-dp saved"), "");
  for (const std::string damage :
       {"truncate -s -25 c-*-dp", "truncate -s 70000 c-*-dp", "truncate -s 0 c-*-dp",
        "echo xy | dd of=$(echo c-*-dp) bs=1 seek=50 conv=notrunc status=none",
        "echo xyz | dd of=$(echo c-*-dp) bs=1 seek=99999 conv=notrunc status=none"})
    expect_refusal("cp saved c-*-dp; " + damage + "; " + resume, "damaged");
  EXPECT_EQ(output("cp saved c-*-dp; " + resume + " --threads 3; ls c*"),
            std::string(kTilings) + "c\n");
}

TEST_F(LargeLayers, TheLayersOfAnotherJobAreRefused) {
  // The same items in the same order, so that the two jobs have states of one form.
  ASSERT_EQ(output("sed '$d' ordered >fewer"), "");
  save_wide_layers("census ", "count cover --file fewer --method dp");
  ASSERT_EQ(output("cp c-*-dp other"), "");
  const std::string job = "count cover --file ordered --method dp";
  save_wide_layers("census ", job);
  expect_refusal("cp other c-*-dp; census " + job + " --checkpoint c", "belongs to another job");
  EXPECT_EQ(output("cmp other c-*-dp && rm c-*-dp; census " + job + " --checkpoint c"), kTilings);
}

TEST_F(LargeLayers, ThoseOfFormatTwoResumeInTheirOwnJobAlone) {
  const std::string copy = "cp \"$SOURCE\"/tests/fixtures/format-2/layers-* .; ";
  const std::string change =
      "census count linear --min 0 --method dp --equations a+5b+10c+25d+50e+100f=100000 "
      "--checkpoint layers-dp.db";
  const std::string frogs = "census count frogs --n 8 --checkpoint layers-frogs.db";
  EXPECT_THAT(output(copy + "census status layers-dp.db"), HasSubstr("layer 16 of 79"));
  expect_refusal("cp layers-frogs.db-* layers-dp.db-*; " + change, "another job, frogs --n 8");
  expect_refusal(copy + "cp layers-dp.db-* layers-frogs.db-*; " + frogs, "another job, linear");
  // Either would say so if it started again.
  EXPECT_EQ(output(copy + change + "; " + frogs), "13398445413854501\n4\n");
}

TEST_F(LargeLayers, SurviveFiftyKills) {
  const std::string resume =
      "census " + job_ + " --checkpoint c --checkpoint-every 1ms --memory 4M --scratch scratch";
  // A machine that finishes before the fiftieth kill does the job again.
  EXPECT_EQ(output(fmt::format(R"({{ RANDOM=1 kills=0
      while ((kills < 50)); do
        if {0}{1} >last; then cat last; rm c
        else (((status = $?) == 137 && ++kills)) || exit $status; fi
      done
      {1}; ls -A scratch; }} | uniq)",
                               killed_after("$((RANDOM % 80 + 20))e-3"), resume)),
            kTilings);
}

TEST_F(LargeLayers, ARunThatIsKilledOrRunsOutOfMemoryKeepsItsTime) {
  const std::string spent = "census status c --json | jq '.files[0].jobs[0].seconds > ";
  save_wide_layers("census ", job_);
  EXPECT_EQ(output(spent + "0'"), "true\n");

  const std::string killed_at_the_second_save = preloading(R"(
      #include <fcntl.h>
      #include <signal.h>
      #include <stdio.h>
      #include <unistd.h>
      int rename(const char* from, const char* to) {
        static int saves;
        if (++saves == 2) raise(SIGKILL);
        usleep(250000);
        return renameat(AT_FDCWD, from, AT_FDCWD, to);
      })");
  write("endless", domino_tilings(40, 40));
  EXPECT_EQ(run("rm c c-*; " + killed_at_the_second_save +
                "census count cover --file endless --method dp --checkpoint c "
                "--checkpoint-every 1ms --memory 100M --scratch scratch")
                .status,
            128 + SIGKILL);
  EXPECT_EQ(output(spent + "0.25'"), "true\n");
}

TEST_F(LargeLayers, AScratchFileNeverHasANameThatAKillCouldLeave) {
  const std::string killed_before_it_unlinks = preloading(R"(
      #include <signal.h>
      int unlink(const char* path) { return raise(SIGKILL); })");
  EXPECT_EQ(run(killed_before_it_unlinks + "census " + job_ +
                " --memory 4M --scratch scratch; ls -A scratch")
                .out,
            kTilings);
}

TEST_F(LargeLayers, SpillToAFileSystemWhoseFilesAllHaveNames) {
  const std::string like_nfs = preloading(R"(
      #define _GNU_SOURCE
      #include <errno.h>
      #include <linux/fcntl.h>
      #include <sys/syscall.h>
      #include <unistd.h>
      int open(const char* path, int flags, int mode) {
        if ((flags & O_TMPFILE) != O_TMPFILE) return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
        close(open("refused", O_CREAT, 0600));
        errno = EOPNOTSUPP;
        return -1;
      })");
  EXPECT_EQ(output(like_nfs + "census " + job_ + " --memory 4M --scratch scratch; ls -A scratch"),
            kTilings);
  EXPECT_TRUE(exists("refused"));
}

TEST_F(LargeLayers, GiveSolutionsWhereTheSearchIsHopeless) {
  write("board", domino_tilings(16, 16));
  // The number of different lines, and the numbers of different squares in them.
  const std::string check = R"( | tr -d '|' | sort -u | while read -r line; do
      xargs -n1 <<<"$line" | sort -u | wc -l; done | uniq -c | xargs)";
  EXPECT_EQ(output("census sample cover --file board --samples 3 --seed 1" + check), "3 256\n");
  EXPECT_EQ(output("census list cover --file board --method dp --limit 3" + check), "3 256\n");
  EXPECT_EQ(output("census solve cover --file board --method dp | wc -l"), "128\n");
}

TEST_F(LargeLayers, AnEstimateGivesTheWidestLayer) {
  // Across the middle of a board of side n, the frontier has C(n, n / 2) states.
  const std::string estimate = " --method dp --json | jq -c .widest_layer_states";
  write("small", domino_tilings(12, 12));
  EXPECT_EQ(output("census estimate cover --file small" + estimate + ".mid+0"), "924\n");
  write("large", domino_tilings(28, 28));
  EXPECT_EQ(
      output(
          "census estimate cover --file large --memory 8M" + estimate +
          " | jq '40116600 as $n | .low < $n and $n < .high and .mid < 9 * $n and $n < 9 * .mid'"),
      "true\n");
  EXPECT_THAT(output("census estimate perft --depth 9 --method dp --memory 8M"),
              HasSubstr("widest     at least"));
}

TEST_F(LargeLayers, LinearSystemsAreCountedByPartialSums) {
  EXPECT_EQ(output("for n in 10000 100000; do census count linear --method dp --min 0 "
                   "--equations a+5b+10c+25d+50e+100f=$n; done | xargs"),
            "139946140451 13398445413854501\n");
  EXPECT_EQ(output("census count linear --equations 'a+b+c<=999999999999999' --min 1 --method dp"),
            "166666666666665666666666666668499999999999999\n");
  const std::string list = "census list linear --equations '2a+3b-c=9; a+c<=70' --min -3 --method ";
  EXPECT_EQ(output(list + "dp"), output(list + "search"));
}

class LargeLayersMpi : public LargeLayers {
 protected:
  void SetUp() override {
    LargeLayers::SetUp();
    if (lacks_mpi()) GTEST_SKIP() << "there is no MPI over loopback";
  }

  static std::string on_ranks(int ranks) { return mpirun(ranks) + "census-mpi "; }
};

TEST_F(LargeLayersMpi, RanksHoldWhatOneProcessCannot) {
  const std::string job = "count graph --n 15 --method dp";
  EXPECT_EQ(run("census " + job + " --memory 28M").status, 4);
  EXPECT_EQ(run(on_ranks(3) + job + " --memory 28M").out, output("census " + job));
  EXPECT_EQ(run(on_ranks(3) + job_ + " --memory 2M --scratch scratch").out, kTilings);
  const Outcome refused = run(on_ranks(2) + job + " --memory 4M");
  EXPECT_EQ(refused.status, 4);
  EXPECT_THAT(refused.err, HasSubstr("--scratch"));
}

TEST_F(LargeLayersMpi, EveryKindOfLayeredJobGivesThePlainResult) {
  for (const std::string job :
       {"count frogs --n 9", "count solitaire --cols 10", "count couples --couples 7 --island pass",
        "count perft --depth 5 --method dp --by move",
        "count card-frame --width 5 --height 6 --method dealing --by sum",
        "table frogs --n 7..9"}) {
    const std::string fields = " --json | jq -c '[.count, .moves, .by, .nodes]'";
    const Outcome shared = run(on_ranks(3) + job + fields);
    EXPECT_EQ(shared.out, output("census " + job + fields)) << job;
    EXPECT_EQ(shared.err, "") << job;
  }
}

TEST_F(LargeLayersMpi, ACheckpointMovesBetweenNumbersOfRanks) {
  for (const std::string& job : {job_, std::string("count frogs --n 11 --method search")}) {
    const std::string result = output("census " + job);
    save_wide_layers(on_ranks(3), job);
    ASSERT_EQ(output("rm -rf copy; mkdir copy; cp c c-* copy"), "");
    EXPECT_EQ(run(on_ranks(2) + job + " --checkpoint c").out, result);
    EXPECT_EQ(output("census " + job + " --checkpoint copy/c"), result);
    save_wide_layers("census ", job);
    EXPECT_EQ(run(on_ranks(3) + job + " --checkpoint c").out, result);
  }
}

// These layers are large enough to have homes.
TEST_F(LargeLayersMpi, KnownValuesFromLayersWithHomesAfterStops) {
  const std::string job = "count graph --n 14 --method dp --json";
  const std::string fields = " | jq -c '[.count, .nodes]'";
  const Outcome resumed = run(fmt::format(R"(
      {0}{2} --checkpoint c --time-limit 700ms >/dev/null
      census {2} --checkpoint c --time-limit 300ms --memory 8M --scratch scratch >/dev/null
      {1}{2} --checkpoint c{3})",
                                          on_ranks(3), on_ranks(2), job, fields));
  EXPECT_EQ(resumed.out, output("census " + job + fields)) << resumed.err;
  EXPECT_THAT(resumed.out, HasSubstr("69450664761521361664274701548907358996488"));
}

TEST_F(LargeLayersMpi, AKilledRankLeavesTheCheckpointUsable) {
  const std::string job = "count graph --n 15 --method dp";
  const Outcome killed = run(on_ranks(3) + job + R"( --checkpoint c --checkpoint-every 1ms &
      until [[ $(find . -name 'c-*-dp' -size +150k) ]] || ! kill -0 $!; do :; done
      pkill -KILL --newest --parent $!; wait $!)");
  EXPECT_NE(killed.status, 0);
  EXPECT_EQ(run(on_ranks(2) + job + " --checkpoint c").out, output("census " + job));
}

}  // namespace
}  // namespace census::test
