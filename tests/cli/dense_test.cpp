// Dense layers: their counts, passes, checkpoints and ranks.

#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/layers/dense/dense.hpp>
#include <census/tables/grid.hpp>

namespace census::test {
namespace {

using Dense = Shell;

TEST_F(Dense, RandomGridsAgreeWithOtherMethods) {
  for_random_cases(150, [] {
    const bool is_small = pick(0, 1) == 0;
    const long width = pick(1, is_small ? 4 : 8);
    const long lines = pick(1, is_small ? 5 : width < 5 ? 500 : 40);
    const bool is_by_rows = pick(0, 1) == 0;
    const auto kind =
        one_of<std::string>({"paths", "cycles", "hamiltonian-paths", "hamiltonian-cycles"});
    Record given{{"kind", kind},
                 {is_by_rows ? "cols" : "rows", width},
                 {is_by_rows ? "rows" : "cols", lines}};
    for (long line = pick(0, 1) * (lines - 1); const char* end : {"from", "to"}) {
      if (kind.ends_with("paths"))
        given.set(end, fmt::format(fmt::runtime(is_by_rows ? "{0},{1}" : "{1},{0}"), line,
                                   pick(0, width - 1)));
      line = lines - 1 - line;
    }
    const auto modulus =
        one_of<std::uint64_t>({0, 0, 0, 2, 1'000'003, std::uint64_t{1} << 63, ~std::uint64_t{0}});
    SCOPED_TRACE(detail::describe(given));
    EXPECT_EQ(
        count_of(job_of("graph", given, {.method = "brackets", .modulus = modulus}), any_runtime()),
        count_of(
            job_of("graph", given, {.method = is_small ? "search" : "dp", .modulus = modulus})));
  });
}

// These layers are large enough for a stage to take several steps.
TEST_F(Dense, RandomBoardsWithHolesAgreeWithRecount) {
  for_random_cases(10, [] {
    const auto kind = one_of<std::string>(
        {"matchings", "perfect-matchings", "independent-sets", "dominating-sets"});
    const long width = kind == "dominating-sets" ? 10 : kind == "perfect-matchings" ? 18 : 15;
    const long cells = width * (width + pick(0, 2));
    std::string edges;
    for (long cell = 0; cell < cells; ++cell) {
      for (const long next : {cell % width + 1 < width ? cell + 1 : cells, cell + width}) {
        if (next < cells && pick(0, 60) > 0) edges += fmt::format("{} {}\n", cell, next);
      }
    }
    Record given = file_of(edges);
    given.set("kind", kind);
    given.set("input-format", "edgelist");
    EXPECT_EQ(dense_count_of(job_of("graph", given, {.method = "dp"}), any_runtime()),
              count_of(job_of("graph", given, {.method = "recount"})));
  });
}

TEST_F(Dense, ACountMayBeTooLongForFloatingPoint) {
  const Record strip{{"kind", "matchings"}, {"rows", 4}, {"cols", 700}};
  const Job job = job_of("graph", strip, {.method = "dp"});
  EXPECT_GT(count_of(job), power(2, 2100));
  EXPECT_EQ(dense_count_of(job, Runtime()), count_of(job));
}

TEST_F(Dense, KnownValuesInLittleMemory) {
  EXPECT_EQ(output("census count tiling --pieces dominoes --rows 24 --cols 24 --memory 60M"),
            "7435775679122922965141930394167684120105535297322308613569173527105536\n");
  EXPECT_EQ(output("census count graph --n 15 --memory 20M"),
            "227449714676812739631826459327989863387613323440\n");
  EXPECT_EQ(output("census count graph --n 14 --kind hamiltonian-cycles --memory 20M"),
            "56126499620491437281263608\n");
}

TEST_F(Dense, KnownValuesAfterKillsWithOtherThreadsAndRanks) {
  for (const std::string graph : {"--n 15", "--n 24 --kind perfect-matchings"}) {
    const std::string job = "count graph " + graph +
                            " --checkpoint c --checkpoint-every 10ms --threads $((RANDOM % 3 + 1))";
    const std::string ranks = lacks_mpi() ? "census " : mpirun(2) + "census-mpi ";
    const Outcome outcome = run(fmt::format(R"(
        rm -f c c-*
        for i in 1 2 3 4 5 6; do {0} census {1} >/dev/null; done
        {2}{1} --time-limit 200ms >/dev/null
        {2}{1})",
                                            killed_after("0.2"), job, ranks));
    EXPECT_EQ(outcome.out, output("census count graph " + graph)) << outcome.err;
    EXPECT_THAT(outcome.err, testing::Not(testing::ContainsRegex("alone|starts again")));
  }
}

TEST_F(Dense, AStoppedCountResumes) {
  const std::string job = "census count graph --n 14 --threads 1";
  const Outcome stopped =
      run_long_enough(job + " --checkpoint c --time-limit $seconds", "ls c-*-brackets");
  if (stopped.status == 3) {
    EXPECT_THAT(run("census status c").out, testing::HasSubstr("passes done"));
  }
  EXPECT_EQ(run(job + " --checkpoint c").out, output(job));
}

TEST_F(Dense, AJobThatWasSavedDenseNamesAllTheMemoryThatItNeeds) {
  const std::string job =
      "census count graph --n 24 --kind matchings --method dp --checkpoint c --checkpoint-every "
      "1ms";
  ASSERT_EQ(
      run(job + " & until [[ -e $(echo c-*-dp) ]]; do sleep 0.01; done; kill $!; wait $!").status,
      3);
  expect_refusal(job + " --memory 40M --scratch .", "cannot spill to disk, needs 256 MiB", 4);
}

TEST_F(Dense, KnownValuesFromHashedLayersThatGoOnWhereDenseOnesWouldFit) {
  const std::string job = "count graph --n 22 --kind perfect-matchings --method dp";
  ASSERT_EQ(run("census " + job + " --checkpoint c --memory 8M").status, 4);
  const Outcome resumed =
      run((lacks_mpi() ? "census " : mpirun(2) + "census-mpi ") + job + " --checkpoint c");
  EXPECT_EQ(resumed.out, output("census " + job));
  EXPECT_THAT(resumed.err, testing::Not(testing::ContainsRegex("alone|starts again")));
}

TEST_F(Dense, SweepsOfRoutesAgreeWithTheTransferMatrix) {
  for_random_cases(8, [&] {
    const bool is_down = pick(0, 1) == 1;
    const auto kind =
        one_of<std::string>({"paths", "cycles", "hamiltonian-paths", "hamiltonian-cycles"});
    const std::string from =
        fmt::format(fmt::runtime(is_down ? "--from 0,{}" : "--from {},0"), pick(0, 10));
    const std::string table = fmt::format(
        "census table graph --kind {0} {1} --{2} 11 --{3} 11..{4} --along {3} {5} --threads {6}",
        kind, kind.ends_with("paths") ? from : "", is_down ? "cols" : "rows",
        is_down ? "rows" : "cols", pick(12, 50), one_of<std::string>({"", "", "--modulus 1000003"}),
        pick(1, 3));
    // The matrix would not fit in this memory.
    const Outcome swept = run(table + " --memory 4M");
    EXPECT_EQ(swept.out, output(table + " --method dp")) << table;
    EXPECT_THAT(swept.err, testing::Not(testing::HasSubstr("by itself"))) << table;
  });
}

// No transfer matrix of these fits in this memory.
TEST_F(Dense, KnownValuesFromSweepsOfLocalRules) {
  for (const std::string strip :
       {"graph --kind perfect-matchings --cols 18", "graph --kind matchings --cols 15",
        "graph --kind matchings --maximal --cols 9", "graph --kind dominating-sets --cols 10",
        "graph --kind independent-sets --graph king --cols 21",
        "graph --kind matchings --graph cylinder --cols 14 --modulus 18446744073709551615",
        "tiling --pieces dominoes --cols 18"}) {
    const std::string table = "census table " + strip + " --rows 21..24";
    const Outcome swept = run(table + " --along rows --memory 24M");
    EXPECT_EQ(swept.out, output(table + " --method recount")) << strip;
    EXPECT_THAT(swept.err, testing::Not(testing::HasSubstr("by itself"))) << strip;
  }
}

TEST_F(Dense, KnownValuesFromASweepWhoseMatrixProvesTooLarge) {
  const std::string table = "census table graph --rows 14 --cols 14..100 --kind matchings";
  const Outcome swept = run(table + " --memory 24M");
  EXPECT_EQ(swept.out, output(table));
  EXPECT_THAT(swept.err, testing::Not(testing::HasSubstr("by itself")));
}

TEST_F(Dense, AStoppedSweepIsUnfinished) {
  const std::string table =
      "census table graph --rows 15 --cols 15..400 --checkpoint c --checkpoint-every 1ms --memory "
      "200M";
  ASSERT_EQ(
      run(table + " & until [[ -e $(echo c-*-sweep) ]]; do sleep 0.01; done; kill $!; wait $!")
          .status,
      3);
  EXPECT_THAT(run("census status c").out,
              testing::ContainsRegex("unfinished; layer .* passes done"));
}

TEST_F(Dense, KnownValuesFromASweepThatIsKilled) {
  for (const std::string strip : {"--cols 12", "--cols 18 --kind perfect-matchings"}) {
    const std::string table = "census table graph --rows 18..80 " + strip;
    const Outcome resumed = run(fmt::format(R"(
        rm -f c c-*
        for seconds in 0.2 0.3 0.4 0.5 0.6; do
          {0} {1} --checkpoint c --checkpoint-every 10ms --threads $((RANDOM % 3 + 1)) >/dev/null
        done
        {1} --checkpoint c && ! compgen -G 'c-*-sweep*')",
                                            killed_after("$seconds"), table));
    EXPECT_EQ(resumed.out, output(table)) << resumed.err;
    EXPECT_THAT(resumed.err, testing::Not(testing::HasSubstr("starts again")));
  }
}

/// Each stage doubles its one count, which may change by itself in between.
struct Doubling final : detail::DenseProblem {
  [[nodiscard]] Layout layout() const override { return {1, 0, {{100, 101}}, 100, 0}; }
  [[nodiscard]] detail::DenseSize size() const override { return {}; }
  [[nodiscard]] std::uint64_t groups(std::uint64_t) const override { return 1; }
  Sums advance(std::uint64_t stage, std::uint64_t, detail::Arithmetic by,
               std::span<std::uint64_t> counts) const override {
    std::uint64_t& count = counts[0];
    count ^= stage == flipped_at ? 4 : 0;
    const std::uint64_t before = count;
    count = by.is_real        ? std::bit_cast<std::uint64_t>(2 * std::bit_cast<double>(count))
            : by.modulus != 0 ? 2 * count % by.modulus
                              : 2 * count;
    count += stage == 99 && !by.is_real ? miscounted : 0;
    return {before, count};
  }
  std::uint64_t read(std::size_t, detail::Arithmetic, std::span<std::uint64_t> counts,
                     const Runtime&) const override {
    return counts[0];
  }

  std::uint64_t flipped_at = 100;
  std::uint64_t miscounted = 0;
};

TEST_F(Dense, DamageIsNoticed) {
  const Job job = job_of("graph", {});
  Doubling problem;
  EXPECT_EQ(count_dense(problem, job, Runtime(), {}).quantities.at("count"), Value(power(2, 100)));
  problem.miscounted = std::uint64_t{1} << 62;
  EXPECT_THROW(count_dense(problem, job, Runtime(), {}), Disagreement);
  problem.miscounted = 0;
  problem.flipped_at = 50;
  EXPECT_THROW(count_dense(problem, job, Runtime(), {}), Disagreement);
}

}  // namespace
}  // namespace census::test
