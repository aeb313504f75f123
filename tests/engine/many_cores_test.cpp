// What matters only on large machines: the replay of tasks, writes at offsets and NUMA nodes.

#include "support/property.hpp"
#include "support/shell.hpp"

#include <census/io/deferred_writes.hpp>
#include <census/layers/store/page_pool.hpp>
#include <census/runtime/pipeline.hpp>
#include <census/runtime/task_graph.hpp>

#include <set>

namespace census::test {
namespace {

using namespace detail;

TEST(ManyCores, AReplayKeepsToTheWaitsAndTheCores) {
  Seconds now{0};
  TaskGraph graph([&] { return now; });
  const Runtime runtime = with_task_graph(Runtime(), graph);
  now += Seconds(1);
  runtime.parallel_for(8, [&](std::uint64_t step) { now += Seconds(step == 7 ? 5 : 2); });
  now += Seconds(3);
  graph.start(graph.running());
  EXPECT_EQ(graph.work(), Seconds(23));
  EXPECT_EQ(graph.critical_path(), Seconds(9));
  for (const auto& [cores, seconds] : {std::pair(1U, 23), {2, 15}, {4, 11}, {256, 9}})
    EXPECT_NEAR(graph.replay(cores).count(), seconds, 1e-3) << cores;
}

TEST(ManyCores, OnlyTheTurnsOfAScanAreOnItsCriticalPath) {
  Seconds now{0};
  TaskGraph graph([&] { return now; });
  int steps = 0;
  scan_in_order(
      with_task_graph(Runtime({.memory = 1 << 30}), graph),
      [&]() -> TextBlock {
        if (++steps > 10) return {};
        return [&](Text& text) {
          now += Seconds(100);
          text.append("line\n", 1);
        };
      },
      [&](const Text& text) {
        now += Seconds(1);
        DeferredWrites::submit(text.view(), [&] { now += Seconds(1000); });
        return true;
      });
  EXPECT_EQ(graph.work(), Seconds(11010));
  EXPECT_EQ(graph.critical_path(), Seconds(1110));
}

TEST(ManyCores, AScanThatFailsLeavesNoGapInWhatItPlaced) {
  for_random_cases(100, [] {
    const Runtime runtime({.threads = static_cast<unsigned>(pick(1, 8))});
    const long last = pick(0, 200);
    const long unwritable = pick(0, 1) == 0 ? pick(0, last) : -1;
    std::string file(last + 1, ' ');
    long placed = 0;
    const auto place = [&](const Text& text) {
      const long offset = placed++;
      DeferredWrites::submit(text.view(), [&, offset, bytes = text.view()] {
        if (offset == unwritable) throw ResourceError("the disk is full");
        file[offset] = bytes[0];
      });
      if (offset == last) throw Stopped("interrupted");
      return true;
    };
    const auto scan = [&] {
      scan_in_order(
          runtime, []() -> TextBlock { return [](Text& text) { text.append("x", 1); }; }, place);
    };
    if (unwritable >= 0) {
      EXPECT_THROW(scan(), ResourceError);
      return;
    }
    EXPECT_THROW(scan(), Stopped);
    EXPECT_EQ(file, std::string(last + 1, 'x'));
  });
}

TEST(ManyCores, PagesStayOnTheirNodeWhileMemoryIsPlentiful) {
  constexpr std::uint64_t kLimit = 1 << 30;  // The pages are never touched.
  PagePool pool(kLimit, 256);
  const auto take_and_return = [&](Processor processor, std::uint64_t bytes) {
    std::vector<PagePool::Page> pages(bytes / PagePool::page_bytes());
    for (PagePool::Page& page : pages) page = pool.take(processor);
    std::set<void*> addresses;
    for (const PagePool::Page& page : pages) {
      addresses.insert(page.data);
      pool.give_back(page);
    }
    EXPECT_EQ(addresses.size(), pages.size());
    return addresses;
  };
  const std::set<void*> first = take_and_return({0, 0}, kLimit / 4);
  const auto reused = [&](const std::set<void*>& pages) {
    return std::count_if(pages.begin(), pages.end(),
                         [&](void* page) { return first.contains(page); });
  };
  EXPECT_EQ(reused(take_and_return({1, 0}, kLimit / 4)), first.size());
  EXPECT_EQ(reused(take_and_return({64, 1}, kLimit / 8)), 0);
  EXPECT_GT(reused(take_and_return({64, 1}, kLimit / 2)), 0);
}

using ManyCoresProgram = Shell;

TEST_F(ManyCoresProgram, AFileHasTheBytesOfAPipeWhateverTheThreads) {
  for (const std::string job : {"table josephus --n 1..1e6 --format bfile", "list josephus --n 2e6",
                                "list josephus --n 1e6 --step 999 --limit 654321"}) {
    EXPECT_EQ(
        output("census " + job + " --threads 1 | cat >piped; for threads in 1 3 256; do census " +
               job + " --threads $threads --output file && cmp piped file; done"),
        "");
  }
}

TEST_F(ManyCoresProgram, BlocksStayShortWhereMemoryIs) {
  if (is_sanitized()) GTEST_SKIP();
  EXPECT_EQ(output("census list josephus --n 2e7 --threads 400 --memory 128M --output /dev/null"),
            "");
}

TEST_F(ManyCoresProgram, ManyWorkersCountLayersAsOneDoes) {
  write("suite.toml",
        "[[claim]]\nid = 'f'\nfamily = 'frogs'\nparams = { n = 9 }\nof = 'count'\n"
        "methods = ['search', 'sweeps']\nclaimed = 17286");
  EXPECT_THAT(output("census bench --suite suite.toml --threads 1,256 --repeats 1"),
              testing::HasSubstr("every answer was right"));
}

}  // namespace
}  // namespace census::test
