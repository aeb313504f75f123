// --memory, --time-limit and signals, in every verb and every phase.

#include "support/shell.hpp"

#include <census/cli/verb.hpp>

namespace census::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;

constexpr std::uint64_t kMiB = 1 << 20;

class Limits : public Shell {
 protected:
  /// A run that ignores its limits is killed, and so has another status.
  [[nodiscard]] Outcome run_census(const std::string& arguments,
                                   const std::string& before = "") const {
    return run(before + "timeout -s KILL 60 census " + arguments + " >/dev/null");
  }

  static void expect_within(const Outcome& outcome, std::uint64_t mebibytes) {
    if (is_sanitized()) return;
    EXPECT_LE(outcome.peak_bytes, (mebibytes * 11 / 10 + 32) * kMiB) << outcome.err;
  }

  /// 40 MB of options.
  void write_large_cover() const {
    EXPECT_EQ(output("{ echo a b c d; { yes 'a b c d' || true; } | head -n 5000000; } >large.dlx"),
              "");
  }
};

/// For each verb that reads or computes, commands that never end by themselves. Standard input is
/// a pipe that stays open, and the checkpoint `locked` is held by another program.
const std::map<std::string, std::vector<std::string>> kEndlessCommands{
    {"count",
     {"pawns --n 12 --pawns 40", "linear --equations 'a+b+c<=1000000000000' --min 1 --checkpoint l",
      "frogs --n 15", "perft --depth 12 --method dp", "cover --file -", "pawns --checkpoint locked",
      "graph --n 22", "graph --n 300 --kind spanning-trees"}},
    {"list", {"pawns --n 12 --pawns 40", "frogs --n 15", "magic --file -"}},
    {"solve", {"two-steps --pairs 31", "josephus --n 1e18 --step 1e17", "solitaire --file -"}},
    {"table",
     {"josephus --n 1..1e18",
      "josephus --for k=1..9000 --n 'if(k<6000,3,3e8)' --method simulation --threads 8",
      "linear --for k=1..1e9 --equations 'x={k}' --checkpoint t"}},
    {"verify",
     {"pawns --n 12 --pawns 40 --claimed 1",
      "pawns --n 1..2000 --claimed '2^4000000*sum(i,1,1e7,i)'", "pawns --bfile -", "/dev/stdin"}},
    {"guess", {"queens --n 1..24", "--bfile -", "josephus --n 1..1e12"}},
    {"estimate", {"uts --tree T3 --chance 1e6 --children 1", "cover --file -"}},
    {"sample", {"queens --n 30 --method search", "pawns --samples 1e18"}},
    {"status", {"locked"}},
    {"merge", {"locked"}},
    {"audit", {"locked"}},
    {"bench", {"--size small --stress 100h", "--suite -"}},
};

TEST_F(Limits, EveryVerbHeedsEachLimit) {
  ASSERT_EQ(run("mkfifo open hold; census count pawns --checkpoint locked").status, 0);
  const std::string setting = R"(exec 0<>open 3<>hold
      sqlite3 locked <hold >held 3>&- &
      trap 'echo .quit >&3; wait' EXIT
      echo 'BEGIN EXCLUSIVE; SELECT 1;' >&3; until [ -s held ]; do sleep 0.01; done; rm held
  )";
  for (const detail::Verb& verb : detail::verbs()) {
    if (verb.name == "families") continue;
    for (const std::string& subject : kEndlessCommands.at(verb.name)) {
      const std::string command = verb.name + ' ' + subject;
      SCOPED_TRACE(command);
      const Outcome timed = run_census(command + " --time-limit 200ms", setting);
      EXPECT_EQ(timed.status, 3) << timed.err;
      const Outcome signalled =
          run(setting + signalled_after("0.5") + "census " + command + " >/dev/null");
      EXPECT_EQ(signalled.status, 3) << signalled.err;
      const Outcome confined = run_census(command + " --memory 40M --time-limit 700ms", setting);
      EXPECT_THAT(confined.status, AnyOf(3, 4)) << confined.err;
      expect_within(confined, 40);
    }
  }
}

TEST_F(Limits, AHugeInputCountsAgainstTheLimits) {
  write_large_cover();
  for (const int mebibytes : {20, 100, 300}) {
    const Outcome outcome =
        run_census("count cover --file large.dlx --memory " + std::to_string(mebibytes) + 'M');
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(" needs "), HasSubstr("--memory")));
    expect_within(outcome, mebibytes);
  }
  EXPECT_EQ(run_census("count cover --file large.dlx --time-limit 1ms").status, 3);
}

TEST_F(Limits, AHugeItemIsNotGoneThroughOnceForEachOfItsOptions) {
  EXPECT_EQ(
      output("{ yes a || true; } | head -n 1000001 >f; timeout 200 census count cover --file f"),
      "1000000\n");
}

TEST_F(Limits, RowsThatCannotShareTheMemoryTakeTurns) {
  const std::string table =
      "table josephus --for k=1..3000 --n 'if(k<2990,3,2e5)' --of order --method simulation "
      "--threads 8";
  EXPECT_EQ(output("census " + table + " --memory 100M | cksum"),
            output("census " + table + " | cksum"));
}

TEST_F(Limits, AHugeCheckpointedTableIsNotHeldInMemory) {
  const std::string table =
      "table digits --for k=1..150000 --target k --digits 1 --checkpoint c --memory 16M";
  for (int run = 0; run < 2; ++run) {
    const Outcome outcome = this->run("census " + table + " | wc -l");
    EXPECT_EQ(outcome.out, "150000\n") << outcome.err;
    expect_within(outcome, 16);
  }
  expect_refusal("census status c --memory 16M", "--memory", 4);
}

TEST_F(Limits, AnEstimateIsGivenAtTheTimeLimit) {
  // However fast the machine, some limit falls between the first probes and the last.
  EXPECT_EQ(output(R"(for ((ms = 2; ms < 100000; ms += ms / 2)); do
        census estimate pawns --n 12 --pawns 30 --json --time-limit ${ms}ms >found 2>/dev/null; status=$?
        [ -s found ] && break
      done; echo $status; jq -c '[.complete, .count.mid > 0, .seconds.mid > 0]' found)"),
            "3\n[false,true,true]\n");
}

TEST_F(Limits, AStopDoesNotWaitForTheReaderOfALongLine) {
  EXPECT_THAT(run("{ timeout -s KILL 60 census solve josephus --n 1e5 --of order --time-limit 2s; "
                  "echo $? >ended; } |"
                  " until [ -s ended ]; do sleep 0.05; done")
                  .err,
              HasSubstr("time limit"));
  EXPECT_EQ(read("ended"), "3\n");
}

TEST_F(Limits, ALimitOnAddressesGivesAMessageAndNoAbort) {
  if (is_sanitized()) GTEST_SKIP() << "ASan reserves terabytes of addresses";
  expect_refusal("ulimit -v 200000; census count pawns --n 12 --pawns 40 --digest --threads 512",
                 "--threads", 4);
  expect_refusal(
      "ulimit -v 40000; census verify pawns --n 1..200 --claimed '2^4000000+n' --threads 1",
      "out of memory", 4);
}

}  // namespace
}  // namespace census::test
