#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/base/count.hpp>
#include <census/text/parse.hpp>

#include <atomic>

namespace census::test {
namespace {

using namespace detail;

TEST(Count, AgreesWithGmpAcrossWordBoundaries) {
  for_random_cases(300, [] {
    Count count;
    Integer expected;
    for (int step = 0; step < 8; ++step) {
      const Integer operand = power(2, one_of<int>({1, 31, 32, 53, 63, 64, 65, 128})) + pick(-2, 2);
      if (pick(0, 2) == 0) {
        count = count * Count(operand);
        expected *= operand;
      } else {
        count += Count(operand);
        expected += operand;
      }
      EXPECT_EQ(count.value(), expected);
      EXPECT_EQ(count.at_most(UINT64_MAX), expected.fits_ulong_p());
    }
  });
}

TEST(Count, ChoosesOnBothSidesOfItsTable) {
  for (int n = 0; n < 72; ++n) {
    for (int k = -1; k <= n + 1; ++k) EXPECT_EQ(Count::choose(n, k).value(), binomial(n, k));
  }
}

TEST(Parse, WholeNumbers) {
  for (const char* text :
       {"1000000", "1_000_000", "1e6", "10^6", "100E4", " +1000000 ", "01000000"}) {
    EXPECT_EQ(parse_integer(text, "x"), 1'000'000) << text;
  }
  EXPECT_EQ(parse_integer("-2^70", "x"), -power(2, 70));
  for (const char* text : {"", "1.5", "1e", "e6", "_1", "1__0", "1e-3", "0x10", "1 0", "2^3^4",
                           "9^99999999999", "1e100000"}) {
    EXPECT_THROW(parse_integer(text, "x"), UsageError) << text;
  }
}

TEST(Parse, TimesAndSizes) {
  EXPECT_EQ(parse_duration("1.5h", "x").count(), 5400);
  EXPECT_EQ(parse_duration("250ms", "x").count(), 0.25);
  EXPECT_EQ(parse_size("512M", "x"), 512U << 20);
  EXPECT_EQ(parse_size("8GiB", "x"), std::uint64_t{8} << 30);
  for (const char* text : {"", "-1", "0", "nan", "inf", "5x", "1e99"}) {
    EXPECT_THROW(parse_duration(text, "x"), UsageError) << text;
    EXPECT_THROW(parse_size(text, "x"), UsageError) << text;
  }
}

TEST(Text, DecimalsOfEveryLength) {
  for (Integer ten = 1; ten.fits_ulong_p(); ten *= 10) {
    for (const std::uint64_t n : {ten.get_ui() - 1, ten.get_ui(), ten.get_ui() + 7, UINT64_MAX}) {
      std::array<char, 24> digits{};
      EXPECT_EQ(std::string(digits.data(), write_decimal(digits.data(), n)), std::to_string(n));
    }
  }
}

TEST(Runtime, ALoopRunsWholeOrThrows) {
  const Runtime runtime({.threads = 7});
  std::atomic<std::uint64_t> total = 0;
  runtime.parallel_for(10'000, [&](std::uint64_t i) { total += i; });
  EXPECT_EQ(total, 49'995'000U);
  EXPECT_THROW(
      runtime.parallel_for(1ULL << 50, [&](std::uint64_t) { runtime.cancellation().cancel(); }),
      Stopped);
}

class Machine : public Shell {
 protected:
  void SetUp() override {
    Shell::SetUp();
    for (const char* name :
         {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU"}) {
      unsetenv(name);
    }
  }
};

TEST_F(Machine, HeedsAnAncestorsLimitsInCgroupV2) {
  write("proc/self/cgroup", "0::/jobs/mine\n");
  write("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  write("sys/fs/cgroup/jobs/cpu.max", "50000 100000\n");
  write("sys/fs/cgroup/jobs/memory.max", "123456789\n");
  EXPECT_EQ(granted_threads(folder_), 1U);
  EXPECT_EQ(granted_memory(folder_), 123456789U);
}

TEST_F(Machine, HeedsTheLimitAboveWhichACgroupIsThrottled) {
  write("proc/self/cgroup", "0::/mine\n");
  write("sys/fs/cgroup/mine/memory.max", "9000000\n");
  write("sys/fs/cgroup/mine/memory.high", "6000000\n");
  EXPECT_EQ(granted_memory(folder_), 6'000'000U);
}

TEST_F(Machine, ProcessesDivideWhatTheyShare) {
  write("proc/self/cgroup", "0::/mine\n");
  write("sys/fs/cgroup/mine/memory.max", "9000000\n");
  write("sys/fs/cgroup/mine/cpu.max", "200000 100000\n");
  EXPECT_EQ(granted_memory(folder_, {.on_machine = 3}), 3'000'000U);
  EXPECT_EQ(granted_threads(folder_, {.on_machine = 2}), 1U);
  EXPECT_EQ(granted_threads("", {.on_machine = 9999, .on_same_cores = 9999}), 1U);
}

TEST_F(Machine, HeedsCgroupV1) {
  const unsigned unlimited = granted_threads(folder_);
  write("proc/self/cgroup", "4:memory:/a\n2:cpu,cpuacct:/b\n");
  write("sys/fs/cgroup/cpu/b/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu/b/cpu.cfs_quota_us", "-1\n");
  write("sys/fs/cgroup/memory/a/memory.limit_in_bytes", "5000000\n");
  EXPECT_EQ(granted_threads(folder_), unlimited);
  EXPECT_EQ(granted_memory(folder_), 5'000'000U);
  write("sys/fs/cgroup/cpu/b/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(granted_threads(folder_), 1U);
}

TEST_F(Machine, HeedsSlurmAndAffinity) {
  setenv("SLURM_CPUS_PER_TASK", "1", 1);
  setenv("SLURM_MEM_PER_CPU", "100", 1);
  EXPECT_EQ(granted_threads(folder_), 1U);
  EXPECT_EQ(granted_memory(folder_), 100U << 20);
  unsetenv("SLURM_CPUS_PER_TASK");
  unsetenv("SLURM_MEM_PER_CPU");
  EXPECT_THAT(
      output("taskset -c \"$(taskset -cp $$ | grep -oE '[0-9]+$')\" census count pawns --json"),
      testing::HasSubstr("\"threads\":1,"));
}

}  // namespace
}  // namespace census::test
