// The library's functions, called as a program that embeds the engine would call them.

#include "support/families.hpp"
#include "support/shell.hpp"
#include "support/trees.hpp"

#include <census/api/api.hpp>
#include <census/census.hpp>

#include <future>
#include <latch>

namespace census::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Family& built_in(std::string_view name) { return built_in_families().at(name); }

using Api = Shell;

TEST_F(Api, TheSolutionsOfEveryFamilyAreThoseThatItLists) {
  for (const Family& family : built_in_families()) {
    const bool needs_input = family.name == "cover" || family.name == "model";
    if (family.method_with(&Method::list) == nullptr || family.help.one_off || needs_input ||
        family.name == "proof-game")
      continue;
    std::string listed;
    api::write_solutions(
        {family}, ListFormat::jsonl, [&](std::string_view lines) { listed += lines; }, 3);
    std::string held;
    Listing listing(ListFormat::jsonl, family.listed_shape.value_or(family.shape),
                    [&](std::string_view lines) { held += lines; });
    for (const Solution& solution : api::solutions({family}, 3)) listing.add(solution);
    listing.flush();
    EXPECT_EQ(held, listed) << family.name;
  }
}

TEST_F(Api, AHeldTableGivesItsLinesItsWordsAndItsFiles) {
  const api::Request request{built_in("josephus"), {{"n", "1..9000"}, {"step", "2..4"}}};
  const api::Table table(request);
  const std::vector<api::TableRow> rows = api::table(request);
  ASSERT_EQ(table.size(), rows.size());
  std::vector<std::int64_t> steps(table.size());
  ASSERT_TRUE(table.copy_column(1, steps));
  std::size_t row = 20'000;
  table.for_each_line(row, table.size(), [&](std::span<const Value> line) {
    EXPECT_THAT(line, ElementsAre(row / 3 + 1, steps[row], rows[row].value));
    EXPECT_EQ(steps[row], row % 3 + 2);
    ++row;
  });
  EXPECT_EQ(row, rows.size());
  table.write({folder_ / "t", api::TableFormat::csv});
  EXPECT_EQ(read("t"), output("census table josephus --n 1..9000 --step 2..4 --format csv"));
}

TEST_F(Api, CountsAndSolves) {
  const api::Result result =
      api::count({built_in("card-frame"), {}, {.by = "sum", .digest = true}});
  EXPECT_EQ(result.count(), 160);
  EXPECT_EQ(result.answer.digest, 0x3f9a17b5ff6ec56cU);
  EXPECT_EQ(result.answer.by.at(19), 64);
  EXPECT_THAT(result.json(), HasSubstr(R"("complete":true,"count":"160")"));
  EXPECT_EQ(api::solve({built_in("josephus"), {{"n", "1e6"}}}).value().text(), "637798");
  EXPECT_THAT(api::solve({built_in("queens"), {{"n", 6}}}).answer.solution,
              testing::Optional(testing::SizeIs(6)));
  EXPECT_THROW(api::count({built_in("pawns"), {{"m", 3}}}), UsageError);
}

TEST_F(Api, ListsAndSamplesAsValues) {
  const api::Request queens{built_in("queens"), {{"n", 8}}};
  const std::vector<Solution> all = api::solutions(queens);
  EXPECT_EQ(plain_digest(all),
            api::count({built_in("queens"), {{"n", 8}}, {.digest = true}}).answer.digest);
  EXPECT_EQ(api::solutions(queens, 3), std::vector(all.begin(), all.begin() + 3));
  std::size_t calls = 0;
  api::for_each_solution(queens, [&](const Solution& found) {
    EXPECT_EQ(found, all.at(calls));
    return ++calls < 5;
  });
  EXPECT_EQ(calls, 5);

  const std::vector<Solution> drawn = api::sample(queens, {.samples = 20, .seed = 1});
  EXPECT_THAT(drawn, testing::AllOf(testing::SizeIs(20), testing::Each(testing::AnyOfArray(all))));
  EXPECT_EQ(api::sample(queens, {.samples = 20, .seed = 1}), drawn);
  EXPECT_NE(api::sample(queens, {.samples = 20, .seed = 2}), drawn);
}

TEST_F(Api, TabulatesAndVerifies) {
  const api::Request pawns{built_in("pawns"), {{"n", "3..5"}}};
  std::vector<std::string> rows;
  for (const api::TableRow& row : api::table(pawns, api::Confirmation()))
    rows.push_back(row.indices.at("n").text() + ' ' + row.value.text());
  EXPECT_THAT(rows, ElementsAre("3 6", "4 96", "5 600"));

  const std::string path = folder_ / "b.txt";
  EXPECT_EQ(api::write_table(pawns, {path, api::TableFormat::bfile}).rows, 3);
  EXPECT_EQ(api::verify(pawns, {.bfile = path}).exit_code(), ExitCode::done);
  const api::Report wrong = api::verify(pawns, {.claimed = Value::List{6, 97, 600}});
  ASSERT_EQ(wrong.findings.size(), 1);
  EXPECT_EQ(wrong.findings[0].verdict, api::Verdict::refuted);
  EXPECT_THAT(wrong.json(), HasSubstr(R"("found":"96")"));

  write("claims/a.toml", "[[claim]]\nid = 'a'\nfamily = 'queens'\nclaimed = 92");
  EXPECT_EQ(api::verify_files(built_in_families(), {folder_ / "claims"}).summary(),
            "1 claim: 1 confirmed");
}

TEST_F(Api, CancellingOneOfTwoJobsLeavesTheOtherAndALaterOne) {
  // Neither tree gets past its root until both jobs are running.
  std::latch both_running(2);
  std::array<std::once_flag, 2> arrived;
  const auto meet = [&](int job) {
    std::call_once(arrived.at(job), [&] { both_running.arrive_and_wait(); });
  };
  const CancellationToken token;
  const Family endless = Synthetic{[&](Synthetic::State s) {
                           meet(0);
                           return s.depth < 60 ? 2 : 0;
                         }}.family();
  const Synthetic finite{[](Synthetic::State s) { return s.depth < 9 ? 4 : 0; }};
  const Family cancels_the_other = Synthetic{[&](Synthetic::State s) {
                                     meet(1);
                                     if (s.depth == 9) token.cancel();
                                     return finite.fanout(s);
                                   }}.family();

  auto cancelled = std::async(std::launch::async, [&] {
    return api::count({.family = endless, .run = {{.threads = 3, .cancellation = token}}});
  });
  const api::Result other = api::count({.family = cancels_the_other, .run = {{.threads = 2}}});
  EXPECT_EQ(other.count(), Walked(finite).solutions.size());
  EXPECT_EQ(other.threads, 2);
  try {
    cancelled.get();
    FAIL() << "an endless search ended";
  } catch (const api::StoppedJob& stop) {
    EXPECT_EQ(stop.result.threads, 3);
    EXPECT_THROW((void)stop.result.count(), Stopped);
  }
  EXPECT_EQ(api::count({built_in("pawns")}).count(), 18816);
}

TEST_F(Api, ARuntimeOfOneThreadDoesNotThrottleAnother) {
  const Runtime narrow({.threads = 1});
  const Runtime wide({.threads = 4, .time_limit = Seconds(200)});
  std::mutex mutex;
  std::set<std::thread::id> seen;
  const Family endless = Synthetic{[&](Synthetic::State s) {
                           const std::lock_guard lock(mutex);
                           seen.insert(std::this_thread::get_id());
                           if (seen.size() == 4) wide.cancellation().cancel();
                           return s.depth < 60 ? 2 : 0;
                         }}.family();
  EXPECT_THROW(evaluate(Job(endless, {}), wide), Stopped);
  EXPECT_GE(seen.size(), 4);
}

TEST_F(Api, ProgressGoesToItsOwnCall) {
  const CancellationToken token;
  std::string text;
  const auto on_progress = [&](const Progress& progress) {
    text = progress.text;
    token.cancel();
  };
  EXPECT_THROW(api::count({.family = built_in("pawns"),
                           .options = {{"n", 12}, {"pawns", 30}},
                           .run = {{.on_progress = on_progress, .cancellation = token}}}),
               api::StoppedJob);
  EXPECT_NE(text, "");
}

TEST_F(Api, ARegistryCanBeMadeAtRunTime) {
  std::vector<Family> chosen;
  for (const char* name : {"pawns", "queens"}) chosen.push_back(built_in(name));
  EXPECT_THAT(Registry(chosen).names(), ElementsAre("pawns", "queens"));
}

/// A hundred steps, each of which can be made in two ways.
struct Steps {
  [[nodiscard]] int root() const { return 0; }
  [[nodiscard]] bool solved(int step) const { return step == 100; }
  void children(int step, auto&& visit) const {
    on_expand(step);
    for (int way = 0; way < 2 && step < 100; ++way) visit(step + 1);
  }

  std::function<void(int)> on_expand;
};

TEST_F(Api, LayeredMethodsResumeFromASavedLayer) {
  Steps steps;
  const Method merging{.name = "dp", .evaluate = [&](const Job& job, const Runtime& runtime) {
                         return count_by_layers(steps, job, runtime);
                       }};
  for (const Method& method : {merging, shortest([&](const Job&) { return steps; })}) {
    SCOPED_TRACE(method.name);
    const Family family{.name = "steps", .methods = {method}};
    CancellationToken token;
    api::Request request{.family = family,
                         .question = {.quantity = "count"},
                         .run = {.resources = {.cancellation = token},
                                 .checkpoint = folder_ / method.name,
                                 .checkpoint_every = Seconds(1e-6)}};
    const auto has_saved_layers = [&] {
      return run("ls " + method.name + "-????????*").status == 0;
    };
    steps.on_expand = [&](int step) {
      if (step > 3 && has_saved_layers()) token.cancel();
    };
    EXPECT_THROW(api::count(request), api::StoppedJob);

    request.run.resources.cancellation = token = {};
    // The check of the saved layout expands the root once, and a new start would do so again.
    std::atomic<int> starts = 0;
    steps.on_expand = [&](int step) {
      if (step == 0) ++starts;
    };
    EXPECT_EQ(api::count(request).count(), power(2, 100));
    EXPECT_EQ(starts, 1);
    EXPECT_FALSE(has_saved_layers());
  }
}

}  // namespace
}  // namespace census::test
