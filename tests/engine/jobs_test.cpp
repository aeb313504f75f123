#include "support/families.hpp"
#include "support/shell.hpp"
#include "support/trees.hpp"

#include <census/jobs/job_codec.hpp>
#include <census/jobs/merge.hpp>
#include <census/jobs/runner.hpp>
#include <census/search/cluster.hpp>
#include <census/search/estimate.hpp>

namespace census::test {
namespace {

using namespace detail;
using Jobs = Shell;

/// Walks a few tasks for as many nodes, and asks for a stop.
struct FailingCluster final : Cluster {
  Round walk(const Job&, const Tree& tree, const std::vector<Task>& tasks, const Runtime& runtime,
             Clock::time_point, Hosts&) override {
    Round round;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const Task& task = tasks[i];
      for (const Span& span :
           i < nodes ? tree.tally(task.span, {.nodes = nodes}, round.tallies[task.unit])
                     : std::vector{task.span}) {
        round.open.push_back({task.unit, span});
      }
    }
    runtime.cancellation().cancel();
    return round;
  }

  std::uint64_t nodes = 1;
};

/// Returns how many runs it took.
int expect_resumes(const Synthetic& tree, const std::string& path, std::uint64_t nodes_a_run) {
  const Walked expected(tree);
  const Family family = tree.family();
  const Job job(family, {}, {.by = "depth", .digest = true});
  FailingCluster cluster;
  cluster.nodes = nodes_a_run;
  for (int runs = 1;; ++runs) {
    try {
      const Runtime runtime({.threads = 1});
      Checkpoint checkpoint(path, {}, runtime);
      const Answer answer = Runner{.checkpoint = &checkpoint, .cluster = &cluster}(job, runtime);
      EXPECT_EQ(answer.nodes, expected.nodes);
      EXPECT_EQ(answer.by, expected.by);
      EXPECT_EQ(answer.digest, plain_digest(expected.solutions));
      return runs;
    } catch (const Stopped&) {
    }
  }
}

TEST_F(Jobs, AnOutcomeLeavesTheSearchAsItIs) {
  const std::string path = folder_ / "c";
  const JobRecord search{
      .name = "job", .job = "definition", .plan = {1, 2, 3, 4}, .work_left = 5, .units = {{0, {}}}};
  const auto expect_both = [&](const JobRecord& found) {
    EXPECT_EQ(std::tuple(found.plan, found.work_left, found.units.size()),
              std::tuple(search.plan, 5.0, 1U));
    EXPECT_EQ(std::tuple(found.seconds, found.cpu_seconds, found.answer),
              std::tuple(6.0, 7.0, "answer"));
  };
  for (const bool is_flushed_between : {false, true}) {
    std::filesystem::remove(path);
    Checkpoint checkpoint(path, {}, Runtime());
    checkpoint.put(search);
    if (is_flushed_between) checkpoint.flush();
    checkpoint.put_outcome("job", 6, 7, "answer");
    expect_both(checkpoint.find("job").value());
    ASSERT_TRUE(checkpoint.flush());
    expect_both(read_checkpoint(path, Runtime()).jobs.at("job"));
  }
}

TEST_F(Jobs, ResumeFromEveryStopPoint) {
  const Synthetic tree{[](Synthetic::State s) {
    return s.depth < 6 ? 1 + static_cast<int>(mix(s.label + s.depth) % 3) : 0;
  }};
  EXPECT_EQ(expect_resumes(tree, folder_ / "c", 1), Walked(tree).nodes);
}

TEST_F(Jobs, ResumeDeepInALopsidedTree) {
  const Synthetic comb{[](Synthetic::State s) { return s.label == 0 && s.depth < 3000 ? 2 : 0; },
                       [](Synthetic::State s) { return s.label % 101 == 1; }};
  EXPECT_GT(expect_resumes(comb, folder_ / "c", 1000), 3);
}

TEST_F(Jobs, ShardsOfRandomTreesAddUp) {
  int serial = 0;
  for_random_cases(15, [&] {
    const Synthetic tree = random_tree(pick(0, 1000), pick(0, 9), pick(1, 6));
    const Family family = tree.family();
    const Job job(family, {}, {.by = "depth", .digest = true});
    const auto shards = one_of<std::uint32_t>({1, 2, 7, 20});
    std::vector<std::string> paths;
    for (std::uint32_t index = 0; index < shards; ++index) {
      Checkpoint checkpoint(paths.emplace_back(folder_ / std::to_string(++serial)), {index, shards},
                            Runtime());
      EXPECT_TRUE(Runner{&checkpoint}(job, any_runtime()).quantities.empty());
      checkpoint.flush();
    }
    const Answer merged = answer_of(merge(paths, Runtime()).at(0), job, {}, Runtime());
    const Walked expected(tree);
    EXPECT_EQ(merged.nodes, expected.nodes);
    EXPECT_EQ(merged.by, expected.by);
    EXPECT_EQ(merged.digest, plain_digest(expected.solutions));
  });
}

TEST(Units, DoNotDependOnTheMemory) {
  for_random_cases(40, [] {
    const Synthetic problem = random_tree(pick(0, 1000), pick(0, 9), pick(1, 6));
    const Family family = problem.family();
    const std::uint32_t wanted = pick(1, 300);
    const auto cut_within = [&](std::uint64_t memory) {
      const Runtime runtime({.memory = memory});
      const ProblemTree tree(problem, Job(family, {}), runtime);
      std::vector<std::tuple<std::uint32_t, std::vector<Pair>, std::uint64_t, std::uint64_t, bool>>
          cut;
      for (const auto& [unit, span] : planned_tasks(tree, wanted, runtime))
        cut.emplace_back(unit, path_to(span.parent.get()), span.from, span.to, span.shallow);
      return cut;
    };
    EXPECT_EQ(cut_within(pick(1, 20'000)), cut_within(1 << 30));
  });
}

TEST(Estimate, ASmallTreeIsCountedOutright) {
  const Job job = job_of("queens", {{"n", 11}}, {.digest = true});
  const Interval count = estimate(*own_tree(job, Runtime()), 1, Runtime()).count;
  EXPECT_EQ(count.low, 2680);
  EXPECT_EQ(count.high, 2680);
}

TEST(Codec, ValuesComeBackWhole) {
  const Value value = Value::List{Value(),
                                  true,
                                  Integer(-power(2, 200)),
                                  Fraction(7, 18),
                                  "",
                                  "3:[ none",
                                  Value::List{},
                                  Value::List{Value::List{1}},
                                  InputFile{"a b", std::make_shared<std::string>("x\n]")}};
  const std::string text = encode(value);
  EXPECT_EQ(decode(text), value);
  for (std::size_t size = 0; size < text.size(); ++size)
    EXPECT_THROW(decode(text.substr(0, size)), UsageError);
}

TEST(Estimate, TheIntervalHoldsTheTruthAndTheSeedDecides) {
  const Job job = job_of("card-frame", {{"width", 6}, {"height", 6}});
  const Answer truth = evaluate(job, Runtime());
  const auto tree = own_tree(job, Runtime());
  const Estimate found = estimate(*tree, 1, Runtime());
  const double count = truth.quantities.at("count").as<Integer>().get_d();
  EXPECT_LT(found.count.low, count);
  EXPECT_GT(found.count.high, count);
  EXPECT_LT(found.count.high, 2 * found.count.low);
  EXPECT_NEAR(found.nodes.mid / static_cast<double>(truth.nodes.value_or(0)), 1, 0.2);
  EXPECT_EQ(estimate(*tree, 1, Runtime({.threads = 3})).count.mid, found.count.mid);
}

}  // namespace
}  // namespace census::test
