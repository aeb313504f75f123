// A checkpoint among other programs, permissions and file systems.

#include "support/families.hpp"
#include "support/shell.hpp"

namespace census::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using CheckpointFiles = Shell;

const std::string kCount = "census count pawns --pawns 12 --digest --checkpoint c";
const std::string kTotal = "226534448 98e3ecd7f25c7c3a\n";

/// Has the SQLite shell run these statements on `c`, and keep its transaction open.
std::string held_by(const std::string& statements) {
  return "mkfifo hold; exec 3<>hold; sqlite3 c <hold >held 3>&- & holder=$!\necho \"" + statements +
         "; SELECT 1;\" >&3; until [ -s held ]; do sleep 0.01; done\n";
}

TEST_F(CheckpointFiles, AChangeAnywhereInAPartialFileIsNoticed) {
  const std::string table = "census table josephus --n 1..1e6 ";
  const std::string saved = table + "--checkpoint c --checkpoint-every 0.001ms --output t";
  ASSERT_EQ(run("ulimit -f 9000; " + saved).status, 4);
  const Outcome outcome =
      run("printf 9 | dd of=t.partial bs=1 seek=2 conv=notrunc status=none; " + saved);
  EXPECT_THAT(outcome.err, HasSubstr("has been changed"));
  EXPECT_EQ(output(table + "| cmp - t"), "");
}

TEST_F(CheckpointFiles, APartialFileOfTheFirstReleaseIsNotTrusted) {
  const Outcome outcome =
      run(R"(cp "$SOURCE"/tests/fixtures/format-1/table-position.db c; echo 1 9 >t.partial
      census table josephus --n 1..3e7 --checkpoint c --output t && census verify josephus --bfile t --effort 0)");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("starts again"));
}

TEST_F(CheckpointFiles, ATableThatAnEarlierVersionStoppedGoesOn) {
  const std::string table =
      "census table josephus --n 1e12 --step 1..600 --format bfile --offset 1 ";
  EXPECT_THAT(output("cp \"$SOURCE\"/tests/fixtures/format-2/table-position.* .; " + table +
                     "--checkpoint table-position.db --output table-position.txt; "
                     "head -n 2 table-position.txt"),
              HasSubstr("Computed by census 0.1.0"));
  EXPECT_EQ(output("tail -n +3 table-position.txt"), output(table + "| tail -n +3"));
}

TEST_F(CheckpointFiles, AFinishedJobNeedsNoWriting) {
  for (const std::string job : {"count queens --up-to symmetry", "count frogs",
                                "table pawns --n 3..5", "table josephus --n 1..9"}) {
    const std::string command = "census " + job + " --checkpoint shelf/c";
    const std::string result = output("mkdir shelf; " + command);
    EXPECT_EQ(output("chmod a-w shelf; " + unprivileged() + command), result);
    EXPECT_EQ(output("chmod a-w shelf/c; " + unprivileged() + command +
                     "; chmod u+w shelf; rm -rf shelf"),
              result);
  }
  expect_refusal("census table pawns --n 3..3 --checkpoint c >/dev/null; chmod a-w c; " +
                     unprivileged() + "census table pawns --n 3..4 --checkpoint c >/dev/null",
                 "cannot write the checkpoint c: it is write-protected");
}

TEST_F(CheckpointFiles, ReadersLeaveAJournalAlone) {
  // A writer that is killed looks like one on another node whose locks cannot be seen.
  EXPECT_EQ(
      output(
          kCount + "\n" +
          held_by(
              "PRAGMA cache_size = 1; BEGIN; UPDATE units SET count = 0, host = zeroblob(4000)") +
          R"(kill -KILL $holder; wait $holder 2>/dev/null; cksum c c-journal >before
      census status c | grep -c finished; census merge c; census audit c | grep -c ' 0 differ'
      cksum c c-journal | cmp - before)"),
      kTotal + "1\n" + kTotal + "1\n");
}

TEST_F(CheckpointFiles, AStalledReaderNeitherEndsAJobNorKeepsItFromStopping) {
  ASSERT_EQ(run("census table pawns --n 12 --pawns 4..4 --checkpoint c").status, 0);
  const Outcome outcome =
      run_long_enough("rm -f hold held; " + held_by("BEGIN; SELECT count(*) FROM jobs") +
                          "census table pawns --n 12 --pawns 4..6:2 --checkpoint c; echo $?\n" +
                          signalled_after("$seconds") +
                          "census table pawns --n 12 --pawns 4..40:36 --checkpoint c; echo $?; "
                          "echo .quit >&3; wait",
                      "(($(grep -c 4356 out) == 2))");
  EXPECT_EQ(outcome.out, "4 4356\n6 290400\n0\n4 4356\n3\n");
  EXPECT_THAT(outcome.err, HasSubstr("another program is keeping c locked"));
}

TEST_F(CheckpointFiles, AnExclusiveLockNeitherEndsALayeredJobNorKeepsItFromStopping) {
  write("endless", domino_tilings(40, 40));
  const Outcome outcome =
      run(R"(census count cover --file endless --method dp --threads 1 --checkpoint c \
          --checkpoint-every 1ms --memory 100M --scratch . --time-limit 60s 2>said & job=$!
      until census status c 2>&1 | grep -q layer || ! kill -0 $job; do sleep 0.02; done
      )" + held_by("PRAGMA busy_timeout = 60000; BEGIN EXCLUSIVE") +
          R"(
      until grep -q locked said || ! kill -0 $job; do sleep 0.02; done
      kill $job; wait $job; echo $?; echo .quit >&3; wait)");
  EXPECT_EQ(outcome.out, "3\n");
  EXPECT_THAT(read("said"), HasSubstr("another program is keeping c locked"));
}

TEST_F(CheckpointFiles, AFileSystemWithoutLocksIsNamed) {
  ASSERT_EQ(output(kCount), kTotal);
  const std::string lockless = preloading(R"(#define _GNU_SOURCE
      #include <errno.h>
      long syscall(long, ...);
      #include <sys/syscall.h>
      int fcntl(int file, int command, void* argument) {
        int is_lock = (5 <= command && command <= 7) || (36 <= command && command <= 38);
        if (!is_lock) return syscall(SYS_fcntl, file, command, argument);
        errno = ENOLCK;
        return -1;
      }
      int fcntl64(int file, int command, void* argument) { return fcntl(file, command, argument); })");
  expect_refusal(lockless + "census count pawns --checkpoint new --time-limit 20s", "has no locks",
                 4);
  EXPECT_EQ(output(lockless + kCount + "; " + lockless + "census merge c"), kTotal + kTotal);
}

TEST_F(CheckpointFiles, NoStatementNeedsARecentSqlite) {
  const std::string old_sqlite = preloading(R"(#define _GNU_SOURCE
      #include <dlfcn.h>
      #include <string.h>
      int sqlite3_prepare_v2(void* db, const char* sql, int size, void** out, const char** tail) {
        int (*real)(void*, const char*, int, void**, const char**) = dlsym(RTLD_NEXT, "sqlite3_prepare_v2");
        return real(db, strstr(sql, "RETURNING") ? "RETURNING" : sql, -1, out, tail);
      })");
  EXPECT_EQ(output(old_sqlite + kCount + "; " + old_sqlite + "census merge c --into c2"),
            kTotal + kTotal);
}

TEST_F(CheckpointFiles, OneBadFileHidesNoOthers) {
  ASSERT_EQ(run(kCount + "; echo text >bad").status, 0);
  for (const std::string verb : {"status", "audit"}) {
    const Outcome outcome = run("census " + verb + " bad c missing");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.out, testing::StartsWith("c: "));
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("bad is not a valid"), HasSubstr("cannot open missing")));
  }
  EXPECT_EQ(run("census status bad c --json | jq -c '[.files[] | has(\"error\")]'").out,
            "[true,false]\n");
}

TEST_F(CheckpointFiles, AnIndexIsShownEvenAtItsDefault) {
  EXPECT_EQ(
      output("census table queens --n 7..9 --shard 0/1 --checkpoint c >/dev/null; census merge c;"
             "census status c | grep -c -- --n"),
      "queens --n 7 --method search: 40\nqueens --n 8 --method search: 92\n"
      "queens --n 9 --method search: 352\n3\n");
}

TEST_F(CheckpointFiles, ASubtotalSaysWhetherItIsOfClasses) {
  const std::string shard =
      "census count card-frame --up-to symmetry --shard 0/1 --json --checkpoint ";
  const std::string shown = " | jq -c '[.partial, .partial_counts]'";
  EXPECT_EQ(output(shard + "a" + shown), "[\"160\",\"solutions\"]\n");
  EXPECT_EQ(output(shard + "b --digest" + shown), "[\"40\",\"classes\"]\n");
  EXPECT_EQ(output("census status a b --json | jq -c '[.files[].jobs[].partial_counts]'"),
            "[\"solutions\",\"classes\"]\n");
}

TEST_F(CheckpointFiles, AStoredSolutionKeepsItsPicture) {
  const std::string solve = "census solve two-steps --checkpoint c";
  const std::string first = output(solve);
  EXPECT_EQ(output(solve), first);
}

TEST_F(CheckpointFiles, ASearchBehindAnotherQuantityIsSaved) {
  const Outcome outcome = run_long_enough(
      "census solve uts --tree T1XL --of leaves --checkpoint c --time-limit ${seconds}s; echo $?\n"
      "census status c --json | jq '[.files[0].jobs[].nodes | tonumber] | add > 0'",
      "grep -q true out");
  EXPECT_EQ(outcome.out, "3\ntrue\n");
}

TEST_F(CheckpointFiles, AHugeLayerIsSavedAtAStop) {
  // The run is stopped once it has grown past 300 MB.
  const Outcome outcome =
      run(R"(census count frogs --n 13 --checkpoint c --checkpoint-every 1h --memory 2G &
      while (($(awk '/VmRSS/ { print $2 }' /proc/$!/status) < 300000)); do sleep 0.02; done
      kill $!; wait $!; echo $?; ls c-* | wc -l)");
  EXPECT_EQ(outcome.out, "3\n1\n");
  EXPECT_THAT(outcome.err, HasSubstr("the same command resumes from c"));
}

}  // namespace
}  // namespace census::test
