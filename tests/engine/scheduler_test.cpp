#include "support/families.hpp"
#include "support/trees.hpp"

#include <census/search/ordered.hpp>
#include <census/search/tree_execution.hpp>
#include <census/search/units.hpp>

#include <atomic>

namespace census::test {
namespace {

using namespace detail;
using State = Synthetic::State;

void expect_as_plain_walk(const Synthetic& tree, const Runtime& runtime) {
  const Walked expected(tree);
  const Family family = tree.family();
  for (const bool digest : {false, true}) {
    const Answer answer = evaluate(Job(family, {}, {.by = "depth", .digest = digest}), runtime);
    EXPECT_EQ(answer.quantities.at("count"), Value(expected.solutions.size()));
    EXPECT_EQ(answer.nodes, expected.nodes);
    EXPECT_EQ(answer.by, expected.by);
    EXPECT_EQ(answer.digest,
              digest ? std::optional(plain_digest(expected.solutions)) : std::nullopt);
  }
  EXPECT_TRUE(solutions_of(Job(family, {}), runtime) == expected.solutions);
}

class AnyThreads : public testing::TestWithParam<unsigned> {
 protected:
  Runtime runtime_{{.threads = GetParam()}};
};
INSTANTIATE_TEST_SUITE_P(Scheduler, AnyThreads, testing::Values(1, 2, 7, 64));

TEST_P(AnyThreads, EmptyTreeAndLoneRoot) {
  for (const bool solved : {false, true}) {
    expect_as_plain_walk({[](State) { return 0; }, [=](State) { return solved; }}, runtime_);
  }
}

TEST_P(AnyThreads, PathAHundredThousandDeep) {
  expect_as_plain_walk({[](State s) { return s.depth < 100'000 ? 1 : 0; },
                        [](State s) { return s.depth % 25'000 == 0; }},
                       runtime_);
}

TEST_P(AnyThreads, LopsidedTree) {
  const auto spine_with_bushes = [](State s) {
    if (s.label == 0) return s.depth < 20'000 ? 3 : 0;
    return s.label % 5 == 0 ? 4 : 0;
  };
  expect_as_plain_walk({spine_with_bushes, [](State s) { return s.label % 3001 == 1; }}, runtime_);
}

TEST_P(AnyThreads, FlatTree) {
  expect_as_plain_walk({[](State s) { return s.depth == 0 ? 200'000 : 0; }}, runtime_);
}

TEST_P(AnyThreads, ATreeThatThrowsGivesNoResult) {
  const Family family = Synthetic{[](State s) {
                          if (s.depth == 9 && s.label % 50'021 == 1)
                            throw std::domain_error("bad node");
                          return s.depth < 9 ? 4 : 0;
                        }}.family();
  EXPECT_THROW(evaluate(Job(family, {}), runtime_), std::domain_error);
  EXPECT_THROW(solutions_of(Job(family, {}), runtime_), std::domain_error);
}

TEST_P(AnyThreads, AStopIsNeverTakenForTheEnd) {
  std::atomic<int> visits = 0;
  const Family family = Synthetic{[&](State s) {
                          if (++visits == 100'000) runtime_.cancellation().cancel();
                          return s.depth < 60 ? 2 : 0;
                        }}.family();
  try {
    evaluate(Job(family, {}), runtime_);
    FAIL() << "an endless search ended";
  } catch (const Stopped& stop) {
    EXPECT_GT(stop.partial.value_or(0), 0);
  }
  EXPECT_THROW(solutions_of(Job(family, {}), runtime_), Stopped);
}

TEST(Scheduler, RandomTrees) {
  for_random_cases(100, [] {
    expect_as_plain_walk(random_tree(pick(0, 1'000'000), pick(0, 9), pick(1, 6)), any_runtime());
  });
}

TEST(Scheduler, AnyUnitsSlicesAndPausesCoverTheTreeOnce) {
  for_random_cases(200, [] {
    const Synthetic problem = random_tree(pick(0, 1'000'000), pick(0, 7), pick(1, 6));
    const Walked expected(problem);
    const Family family = problem.family();
    const Runtime runtime = any_runtime();
    const ProblemTree tree(problem, Job(family, {}, {.digest = true}), runtime);
    const std::uint32_t units = pick(1, 300);
    const std::uint64_t slice = pick(1, 20);
    const Clock::time_point until = pick(0, 1) == 0 ? Clock::now() : Clock::time_point::max();

    std::vector<Task> open = planned_tasks(tree, units, runtime);
    EXPECT_LT(open.back().unit, units);
    Tally total;
    while (!open.empty()) {
      Round round = run_round(tree, open, runtime, until, slice);
      for (const auto& part : round.tallies) total += part.second;
      open = std::move(round.open);
    }
    EXPECT_EQ(total.nodes, expected.nodes);
    EXPECT_EQ(total.count.value(), expected.solutions.size());
    EXPECT_EQ(total.digest, plain_digest(expected.solutions));
  });
}

TEST(Scheduler, DividingASearchUnderWayLosesAndRepeatsNothing) {
  int divided = 0;
  for_random_cases(
      30,
      [&] {
        const Synthetic problem = random_tree(pick(0, 1'000'000), 10, 6);
        const Family family = problem.family();
        const Job job(family, {}, {.digest = true});
        const Runtime runtime = any_runtime();
        const auto search = tree_execution(tree_of(problem, job, runtime), job, runtime);
        // The first question about its progress divides what is left into units.
        double share = 0;
        int rounds = 0;
        for (; !search->advance(Clock::now() + std::chrono::microseconds(rounds)); ++rounds) {
          if (rounds > 3) continue;
          if (const std::optional<Progress> progress = search->progress())
            share = progress->share.value_or(0);
        }
        divided += static_cast<int>(share > 0);
        const Walked expected(problem);
        EXPECT_EQ(search->result().nodes, expected.nodes);
        EXPECT_EQ(search->result().digest, plain_digest(expected.solutions));
      },
      [&] { return divided >= 3; });
}

TEST(Scheduler, ListsKeepTheirOrderUnderAnySliceWindowAndLimit) {
  for_random_cases(200, [] {
    const Synthetic problem = random_tree(pick(0, 1'000'000), pick(0, 7), pick(1, 6));
    const Family family = problem.family();
    const Runtime runtime({.threads = pick(1, 8), .memory = pick(2, 100'000)});
    const std::uint64_t limit = pick(0, 1) == 0 ? pick(1, 50) : Listing::kUnlimited;
    std::string listed;
    Listing listing(
        ListFormat::csv, Shape::sequence, [&](std::string_view lines) { listed += lines; }, limit);
    list_in_order(ProblemTree(problem, Job(family, {}), runtime), runtime, listing, pick(1, 20));
    Text expected;
    for (const Solution& solution : Walked(problem).solutions) {
      if (expected.lines() < limit) listing.encode(solution, expected);
    }
    EXPECT_EQ(listed, expected.view());
  });
}

/// A thousand leaves that each count 2^63 in bulk, but mix only one.
struct Boastful {
  explicit Boastful(const Params&) {}
  [[nodiscard]] int root() const { return 0; }
  [[nodiscard]] bool solved(int) const { return false; }
  void children(int state, auto&& visit) const {
    for (int leaf = 1; state == 0 && leaf <= 1000; ++leaf) visit(leaf);
  }
  [[nodiscard]] std::optional<Count> count_below(int state) const {
    return state == 0 ? std::nullopt
                      : std::optional<Count>(state == 1 ? 2 : std::uint64_t{1} << 63);
  }
  [[nodiscard]] bool mixable(int) const { return true; }
  void mix_below(int, SearchPath, DigestAccumulator& accumulator) const {
    accumulator.product(0, {});
  }
};

TEST(Scheduler, TotalsPassAMachineWord) {
  const Family family{.methods = {search<Boastful>()}};
  EXPECT_EQ(count_of(Job(family, {})), 999 * power(2, 63) + 2);
}

TEST(Scheduler, ABatchThatMixesFewerThanItCountsIsCaught) {
  const Family family{.methods = {search<Boastful>()}};
  EXPECT_THROW(count_of(Job(family, {}, {.digest = true})), Disagreement);
}

}  // namespace
}  // namespace census::test
