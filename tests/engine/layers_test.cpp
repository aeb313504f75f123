#include "support/families.hpp"

#include <census/layers/dp.hpp>
#include <census/runtime/context.hpp>
#include <census/search/search.hpp>

namespace census::test {
namespace {

/// A random graph with `width` states at each depth.
struct Braid {
  struct State {
    std::uint32_t depth;
    std::uint32_t strand;
    std::uint32_t echo;
  };

  std::uint64_t seed;
  std::uint32_t depth;
  std::uint32_t width;
  std::uint64_t most_ways;

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const { return s.strand % 3 == 0; }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.depth % 5; }
  void children(const State& s, auto&& visit) const {
    for (std::uint64_t i = 0; i < 4 && s.depth < depth; ++i) {
      const std::uint64_t hash =
          mix(seed + key({s.depth, 4 * s.strand + static_cast<std::int64_t>(i)}));
      const std::uint32_t strand = hash % width;
      visit(State{s.depth + 1, strand, ~strand}, Ways{mix(hash) % most_ways});
    }
  }
};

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
    EXPECT_EQ(count_by_layers(braid, Job(family, {}, {.by = "depth"}), any_runtime()).by, expected);
  });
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
  EXPECT_THROW(count_by_layers(huge, Job(family, {}), detail::with_budget(Runtime(), 100'000)),
               detail::OverBudget);
}

}  // namespace
}  // namespace census::test
