// Do/undo problems, held to a plain walk of the same tree.

#include "support/undo.hpp"

#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/api/api.hpp>
#include <census/search/units.hpp>

namespace census::test {
namespace {

Undoing any_undoing() { return {random_tree(pick(0, 1'000'000), pick(0, 8), pick(1, 6))}; }

TEST(Undo, CountsDigestsListsAndSamplesAsAPlainWalk) {
  for_random_cases(100, [] {
    const Undoing problem = any_undoing();
    const Walked expected(problem.as_values());
    const Family family = problem.family();
    const Runtime runtime = any_runtime();
    const Answer answer = evaluate(Job(family, {}, {.by = "depth", .digest = true}), runtime);
    EXPECT_EQ(answer.quantities.at("count"), Value(expected.solutions.size()));
    EXPECT_EQ(answer.by, expected.by);
    EXPECT_EQ(answer.digest, plain_digest(expected.solutions));
    EXPECT_TRUE(solutions_of(Job(family, {}), runtime) == expected.solutions);
    const std::vector<Solution> drawn = api::sample({family}, {.samples = 3, .seed = 1});
    EXPECT_EQ(drawn.size(), expected.solutions.empty() ? 0 : 3);
    for (const Solution& solution : drawn)
      EXPECT_EQ(std::count(expected.solutions.begin(), expected.solutions.end(), solution), 1);
  });
}

TEST(Undo, AnyUnitsAndSlicesCoverTheTreeOnce) {
  for_random_cases(200, [] {
    const Undoing problem = any_undoing();
    const Family family = problem.family();
    const Runtime runtime = any_runtime();
    const auto tree = detail::tree_of(problem, Job(family, {}, {.digest = true}), runtime);
    std::vector<detail::Task> open = planned_tasks(*tree, pick(1, 300), runtime);
    detail::Tally total;
    for (const long slice = pick(1, 20); !open.empty();) {
      detail::Round round = detail::run_round(*tree, open, runtime, Clock::now(), slice);
      for (const auto& part : round.tallies) total += part.second;
      open = std::move(round.open);
    }
    EXPECT_EQ(total.digest, plain_digest(Walked(problem.as_values()).solutions));
  });
}

TEST(Undo, APathAHundredThousandDeep) {
  const Undoing problem{{[](Synthetic::State s) { return s.depth < 100'000 ? 1 : 0; }}};
  const Family family = problem.family();
  EXPECT_EQ(count_of(Job(family, {}), Runtime({.threads = 3})), 100'001);
}

using UndoJobs = Shell;

TEST_F(UndoJobs, ResumeFromACheckpoint) {
  CancellationToken token;
  std::atomic<std::uint64_t> visits = 0;
  const Undoing plain{{[](Synthetic::State s) { return s.depth < 10 ? 4 : 0; }}};
  const Family family = Undoing{{[&](Synthetic::State s) {
                          if (++visits % 100'000 == 0) token.cancel();
                          return plain.tree.fanout(s);
                        }}}.family();
  api::Request request{family,
                       {},
                       {.digest = true},
                       {.resources = {.cancellation = token}, .checkpoint = folder_ / "c"}};
  std::optional<std::uint64_t> digest;
  int runs = 0;
  for (; !digest && runs < 1000; ++runs, request.run.resources.cancellation = token = {}) {
    try {
      digest = api::count(request).answer.digest;
    } catch (const api::StoppedJob& stop) {
      EXPECT_FALSE(stop.result.is_complete);
    }
  }
  EXPECT_GT(runs, 1);
  EXPECT_EQ(digest, plain_digest(Walked(plain.as_values()).solutions));
}

}  // namespace
}  // namespace census::test
