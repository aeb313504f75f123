#include "support/braid.hpp"
#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/api/api.hpp>
#include <census/layers/dp.hpp>
#include <census/layers/shortest.hpp>
#include <census/layers/store/frame.hpp>
#include <census/runtime/context.hpp>
#include <census/search/search.hpp>

#include <fcntl.h>

#include <unistd.h>

namespace census::test {
namespace {

/// Often so little that layers spill, and that their partitions are too large for a table.
Resources any_room() {
  return {.threads = one_of<unsigned>({1, 2, 3, 7}),
          .memory = one_of<std::uint64_t>({1 << 20, 3 << 20, 12 << 20, 1 << 30}),
          .scratch = testing::TempDir()};
}

TEST(Layers, MatchAMapOfExactCounts) {
  const Family family{.methods = {{}}, .statistics = {"depth"}};
  for_random_cases(40, [&] {
    const Braid braid{
        static_cast<std::uint64_t>(pick(0, 1000)), static_cast<std::uint32_t>(pick(0, 24)),
        one_of<std::uint32_t>({1, 7, 300, 9000}), one_of<std::uint64_t>({2, 5, ~std::uint64_t{0}})};
    std::map<std::int64_t, Integer> expected;
    std::map<std::uint32_t, Integer> layer{{0, 1}};
    for (std::uint32_t depth = 0; !layer.empty(); ++depth) {
      for (const auto& entry : std::exchange(layer, {})) {
        if (entry.first % 3 == 0) expected[depth % 5] += entry.second;
        braid.children({depth, entry.first}, [&](Braid::State child, Ways ways) {
          if (ways.count > 0) layer[child.strand] += entry.second * ways.count;
        });
      }
    }
    EXPECT_EQ(count_by_layers(braid, Job(family, {}, {.by = "depth"}), Runtime(any_room())).by,
              expected);
  });
}

TEST(Layers, ListWhatTheSearchListsInItsOrder) {
  for_random_cases(60, [&] {
    Braid braid{static_cast<std::uint64_t>(pick(0, 1000)), static_cast<std::uint32_t>(pick(0, 6)),
                one_of<std::uint32_t>({1, 2, 7, 300}), one_of<std::uint64_t>({2, 3})};
    const Family family{.methods = {detail::dp_method([&](const Job&, const Runtime&) {
                                      return std::make_unique<detail::MergedProblem<Braid>>(
                                          [&] { return braid; });
                                    }),
                                    search([&](const Job&) { return braid; })}};
    const Job by_search(family, {}, {.goal = Question::Goal::list});
    const Job by_layers(family, {}, {.goal = Question::Goal::list, .method = "dp"});
    EXPECT_EQ(by_search.method->name, "search");
    const std::vector<Solution> all = solutions_of(by_search);
    EXPECT_TRUE(solutions_of(by_layers, any_runtime()) == all);
    EXPECT_EQ(by_layers.method->solve(by_layers, any_runtime()).solution, all.at(0));
  });
}

/// Every state of the second layer has the same few hundred children.
struct Funnel {
  static constexpr int kWide = 9000;
  static constexpr int kNarrow = 400;

  [[nodiscard]] int root() const { return 0; }
  [[nodiscard]] bool solved(int state) const { return state < 0; }
  void children(int state, auto&& visit) const {
    for (int i = 1; i <= (state == 0 ? kWide : state > 0 ? kNarrow : 0); ++i)
      visit(state == 0 ? i : -i);
  }
};

TEST(Layers, EqualChildrenAreMergedBeforeTheyFillTheMemory) {
  const Family family{.methods = {{}}};
  for (const std::uint64_t memory : {2 << 20, 1 << 30}) {
    EXPECT_EQ(count_by_layers(Funnel(), Job(family, {}), Runtime({.memory = memory}))
                  .quantities.at("count"),
              Value(Funnel::kWide * Funnel::kNarrow));
  }
}

/// A puzzle on a random graph, whose layers are wide enough to be divided.
template <bool Reversible>
struct Tangle {
  static constexpr bool kReversible = Reversible;
  static constexpr std::uint32_t kStates = 1 << 17;

  [[nodiscard]] std::uint32_t root() const { return 1; }
  [[nodiscard]] bool solved(std::uint32_t state) const { return state == last; }
  void children(std::uint32_t state, auto&& visit) const {
    if (on_state) on_state();
    visit(state ^ 5);
    visit(state * 3 % kStates);
    visit((state + 77) % kStates);
    if (!Reversible) return;
    visit(state * 43691 % kStates);  // The inverse of 3.
    visit((state - 77) % kStates);
  }

  /// The fewest moves, and the ways to make them.
  [[nodiscard]] Value plain_answer() const {
    std::vector<int> depths(kStates, -1);
    std::vector<std::uint64_t> ways(kStates);
    std::vector<std::uint32_t> queue{root()};
    depths[root()] = 0;
    ways[root()] = 1;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      children(queue[i], [&](std::uint32_t child) {
        if (depths[child] < 0) queue.push_back(child);
        if (depths[child] < 0) depths[child] = depths[queue[i]] + 1;
        if (depths[child] == depths[queue[i]] + 1) ways[child] += ways[queue[i]];
      });
    }
    return Value::List{depths[last], ways[last]};
  }

  std::uint32_t last;
  std::function<void()> on_state;
};

template <bool Reversible>
struct TwoEndedTangle : Tangle<Reversible> {
  [[nodiscard]] std::uint32_t goal() const { return this->last; }
  void parents(std::uint32_t state, auto&& visit) const {
    if (Reversible) return this->children(state, visit);
    visit(state ^ 5);
    visit(state * 43691 % this->kStates);
    visit((state - 77) % this->kStates);
  }
};

class StoppedLayers : public Shell {
 protected:
  /// Stops the job again and again, at any state, and resumes it with other threads and memory.
  api::Result count_in_pieces(const Method& method, const std::string& by = "") {
    const Family family{.name = "pieces", .methods = {method}, .statistics = {"depth"}};
    const std::string path = folder_ / std::to_string(++jobs_);
    while (true) {
      token_ = {};
      states_left_ = pick(1, 30'000);
      Resources resources = any_room();
      resources.cancellation = token_;
      try {
        return api::count({.family = family,
                           .question = {.by = by},
                           .run = {.resources = resources, .checkpoint = path}});
      } catch (const api::StoppedJob&) {
        ++stops_;
      }
    }
  }

  void on_state() {
    if (--states_left_ == 0) token_.cancel();
  }

  template <class Puzzle>
  void expect_shortest_in_pieces() {
    for_random_cases(4, [&] {
      Puzzle puzzle{};
      puzzle.last = pick(2, Puzzle::kStates - 1);
      const Value expected = puzzle.plain_answer();
      puzzle.on_state = [this] { on_state(); };
      const Record found =
          count_in_pieces(shortest([&](const Job&) { return puzzle; })).answer.quantities;
      EXPECT_EQ(Value(Value::List{found.at("moves"), found.at("count")}), expected);
    });
  }

  CancellationToken token_;
  std::atomic<long> states_left_ = 0;
  int jobs_ = 0;
  int stops_ = 0;
};

TEST_F(StoppedLayers, ACountResumesFromWithinALayer) {
  std::atomic<std::uint64_t> visits = 0;
  Braid braid{7, 15, 40'000, 1U << 30};
  const Family family{.methods = {{}}, .statistics = {"depth"}};
  const Answer whole = count_by_layers(braid, Job(family, {}, {.by = "depth"}), Runtime());
  braid.on_state = [&] {
    ++visits;
    on_state();
  };
  for_random_cases(2, [&] {
    visits = 0;
    const Method method{.name = "dp", .evaluate = [&](const Job& job, const Runtime& runtime) {
                          return count_by_layers(braid, job, runtime);
                        }};
    const Answer pieced = count_in_pieces(method, "depth").answer;
    EXPECT_EQ(pieced.by, whole.by);
    EXPECT_EQ(pieced.nodes, whole.nodes);
    EXPECT_LT(visits, whole.nodes.value_or(0) * 3 / 2);
  });
  EXPECT_GT(stops_, 2);
}

TEST_F(StoppedLayers, ABreadthFirstSearchResumesFromWithinALayer) {
  expect_shortest_in_pieces<Tangle<false>>();
  expect_shortest_in_pieces<Tangle<true>>();
  expect_shortest_in_pieces<TwoEndedTangle<false>>();
  expect_shortest_in_pieces<TwoEndedTangle<true>>();
  EXPECT_GT(stops_, 2);
}

TEST_F(StoppedLayers, AnyChangeToAFrameIsNoticed) {
  const detail::Descriptor file(open((folder_ / "frames").c_str(), O_RDWR | O_CREAT, 0600));
  const std::string text = "a frame, a frame, a frame and a frame";
  detail::Frame frame(text);
  const auto read_at = [&](std::uint64_t offset) { return detail::Frame::read(file, offset); };
  ASSERT_TRUE(frame.write(file, 0));
  ASSERT_EQ(read_at(0), text);
  const std::string bytes = read("frames");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    ASSERT_TRUE(detail::write_at(file, std::string(1, static_cast<char>(bytes[i] ^ 4)), i));
    EXPECT_EQ(read_at(0), std::nullopt) << i;
    ASSERT_EQ(ftruncate(file, static_cast<off_t>(i)), 0);
    EXPECT_EQ(read_at(0), std::nullopt) << i;
    ASSERT_TRUE(detail::write_at(file, bytes, 0));
  }
  ASSERT_TRUE(detail::write_at(file, bytes, bytes.size()));
  EXPECT_EQ(read_at(bytes.size()), std::nullopt);
}

/// Two ways down at every step, so that counts pass through every multiple of 2^64.
struct Ladder {
  [[nodiscard]] int root() const { return 0; }
  [[nodiscard]] bool solved(int rung) const { return rung == 300; }
  void children(int rung, auto&& visit) const {
    for (int way = 0; way < 2 && rung < 300; ++way) visit(rung + 1);
  }
};

TEST(Layers, ACountThatCarriesToZeroIsKept) {
  const Family family{.methods = {{}}};
  EXPECT_EQ(count_by_layers(Ladder(), Job(family, {}), Runtime()).quantities.at("count"),
            Value(power(2, 300)));
}

TEST(Layers, StopCleanly) {
  const Family family{.methods = {{}}};
  const Braid huge{1, 100, 1U << 29, 9};
  EXPECT_THAT(
      [&] { count_by_layers(huge, Job(family, {}), Runtime({.memory = 8 << 20})); },
      testing::ThrowsMessage<ResourceError>(testing::ContainsRegex("layer [0-9]+, with .* used")));
  EXPECT_THROW(count_by_layers(huge, Job(family, {}), Runtime({.time_limit = Seconds(0.05)})),
               Stopped);
  EXPECT_THROW(count_by_layers(huge, Job(family, {}), Runtime().with_budget(100'000)),
               detail::OverBudget);
}

}  // namespace
}  // namespace census::test
