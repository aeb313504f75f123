// Methods that users put together from those of the engine.

#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/api/api.hpp>
#include <census/census.hpp>
#include <census/jobs/merge.hpp>
#include <census/jobs/runner.hpp>

namespace census::test {
namespace {

using OwnMethods = Shell;
using testing::HasSubstr;

/// Set by a test, and called at each node.
std::function<void()> at_each_node;

/// The strings of `Length` digits in base `Base`.
template <int Base, int Length>
struct Strings {
  [[nodiscard]] int root() const { return 0; }
  [[nodiscard]] bool solved(int depth) const { return depth == Length; }
  void children(int depth, auto&& visit) const {
    if (at_each_node) at_each_node();
    for (int digit = 0; digit < Base && depth < Length; ++digit) visit(depth + 1);
  }
};

Family family_of(std::vector<Method> methods) {
  return {.name = "own", .methods = std::move(methods)};
}

Method plus_one(Method method) {
  method.evaluate = [inner = method.evaluate](const Job& job, const Runtime& runtime) -> Answer {
    return {{{"count", Integer(inner(job, runtime).quantities.at("count").as<Integer>() + 1)}}};
  };
  return method;
}

Method sum_of(const Method& first, const Method& second) {
  return {
      .name = "sum", .evaluate = [=](const Job& job, const Runtime& runtime) -> Answer {
        const Integer one = first.evaluate(job, runtime).quantities.at("count").as<Integer>();
        return {
            {{"count",
              Integer(one + second.evaluate(job, runtime).quantities.at("count").as<Integer>())}}};
      }};
}

/// Counts in runs that are each stopped after so many nodes, and says how many runs it took.
std::pair<Integer, int> count_in_runs(const Family& family, const std::string& path, int nodes) {
  for (int runs = 1; runs < 100; ++runs) {
    const CancellationToken token;
    int left = nodes;
    at_each_node = [&] {
      if (--left == 0) token.cancel();
    };
    try {
      const api::Result result =
          api::count({.family = family, .run = {{.threads = 1, .cancellation = token}, path}});
      at_each_node = nullptr;
      return {result.count(), runs};
    } catch (const Stopped&) {
      at_each_node = nullptr;
    }
  }
  return {-1, 0};
}

TEST_F(OwnMethods, AWrappedEvaluateIsWhatACountGives) {
  const Family family = family_of({plus_one(search<Strings<2, 21>>())});
  constexpr int kStrings = (1 << 21) + 1;
  EXPECT_EQ(api::count({family}).count(), kStrings);
  EXPECT_THAT(count_in_runs(family, folder_ / "c", 1'000'000),
              testing::Pair(kStrings, testing::Gt(1)));
  EXPECT_THAT(count_in_runs(family, folder_ / "c", 1), testing::Pair(kStrings, 1));

  const std::vector<std::string> shards{folder_ / "s0", folder_ / "s1"};
  for (std::uint32_t i = 0; i < 2; ++i)
    EXPECT_FALSE(api::count({.family = family, .run = {.checkpoint = shards[i], .shard = {i, 2}}})
                     .is_complete);
  const Runtime runtime;
  EXPECT_EQ(answer_of(detail::merge(shards, runtime).at(0), Job(family, {}), {}, runtime)
                .quantities.at("count"),
            Value(kStrings));
}

TEST_F(OwnMethods, EachTreeSearchOfAJobIsSavedByItself) {
  const Family family = family_of({sum_of(search<Strings<2, 20>>(), search<Strings<3, 13>>())});
  EXPECT_THAT(count_in_runs(family, folder_ / "c", 700'000),
              testing::Pair(1'048'576 + 1'594'323, testing::Gt(2)));
  EXPECT_EQ(output("ls"), "c\n");
}

TEST_F(OwnMethods, EachBreadthFirstSearchOfAJobIsSavedByItself) {
  const Family family = family_of({sum_of(shortest<Strings<2, 9>>(), shortest<Strings<3, 600>>())});
  EXPECT_THAT(count_in_runs(family, folder_ / "c", 250),
              testing::Pair(512 + power(3, 600), testing::Gt(2)));
}

/// Leaves a checkpoint of a count that was stopped after so many nodes.
void stop_after(const Family& family, const std::string& path, int nodes) {
  const CancellationToken token;
  at_each_node = [&] {
    if (--nodes == 0) token.cancel();
  };
  EXPECT_THROW(api::count({.family = family, .run = {{.threads = 1, .cancellation = token}, path}}),
               Stopped);
  at_each_node = nullptr;
}

TEST_F(OwnMethods, OneSearchOfAJobNeverTakesTheFileOfAnother) {
  const std::vector<std::tuple<Method, int>> methods{
      {sum_of(dp<Strings<2, 300>>(), dp<Strings<3, 300>>()), 200},
      {sum_of(shortest<Strings<2, 300>>(), shortest<Strings<3, 300>>()), 200},
      {sum_of(search<Strings<2, 20>>(), search<Strings<3, 13>>()), 700'000}};
  for (const auto& [method, nodes] : methods) {
    const Family family = family_of({method});
    stop_after(family, folder_ / "c", nodes);
    ASSERT_EQ(output("first=$(echo c-*); cp $first $first-2"), "");
    EXPECT_THAT([&] { api::count({.family = family, .run = {.checkpoint = folder_ / "c"}}); },
                testing::ThrowsMessage<UsageError>(HasSubstr("another search of this job")));
    ASSERT_EQ(output("rm c c-*"), "");
  }
}

/// The paths of 200 steps with 50 to the right. Two versions of a program differ only in the order
/// of the state's fields.
template <int Right>
struct Paths {
  struct State {
    std::array<int, 2> steps;
  };
  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(State s) const { return s.steps[0] + s.steps[1] == 200; }
  void children(State s, auto&& visit) const {
    if (at_each_node) at_each_node();
    for (const int way : {Right, 1 - Right}) {
      State next = s;
      if (++next.steps.at(way) <= (way == Right ? 50 : 150)) visit(next);
    }
  }
};

TEST_F(OwnMethods, LayersInAnotherLayoutAreNotResumed) {
  Integer paths;
  mpz_bin_uiui(paths.get_mpz_t(), 200, 50);
  for (const auto& [before, after] :
       {std::pair{dp<Paths<0>>(), dp<Paths<1>>()}, {shortest<Paths<0>>(), shortest<Paths<1>>()}}) {
    stop_after(family_of({before}), folder_ / "c", 6000);
    std::string told;
    const Family family = family_of({after});
    const api::RunOptions run{{.on_message = [&](const std::string& text) { told += text; }},
                              folder_ / "c"};
    EXPECT_EQ(api::count({.family = family, .run = run}).count(), paths);
    EXPECT_THAT(told, HasSubstr("starts again"));
    ASSERT_EQ(output("rm c"), "");
  }
}

TEST_F(OwnMethods, ADigestThatWasNotGivenIsNotConfirmed) {
  const Registry families{family_of({plus_one(search<Strings<2, 3>>())})};
  write("c.toml", "[[claim]]\nid = 'a'\nfamily = 'own'\nclaimed = 9\ndigest = '0123456789abcdef'");
  const api::Finding found = api::verify_files(families, {folder_ / "c.toml"}).findings.at(0);
  EXPECT_EQ(found.verdict, api::Verdict::incomplete);
  EXPECT_THAT(found.reason, HasSubstr("gave no digest"));
  EXPECT_THROW(api::count({families.at("own"), {}, {.digest = true}}), Error);
}

std::size_t independent_among(std::vector<Method> methods, const std::string& up_to = "") {
  Family family = family_of(std::move(methods));
  family.equivalences = {{"flip", [](const Params&) {
                            return Group{{[](Pair p) { return p; },
                                          [](Pair p) {
                                            return Pair{p.first, 1 - p.second};
                                          }},
                                         {},
                                         2};
                          }}};
  const api::Finding found =
      api::verify({family, {}, {.up_to = up_to}}, {.claimed = up_to.empty() ? 8 : 4})
          .findings.at(0);
  EXPECT_EQ(found.verdict, api::Verdict::confirmed);
  return found.independent;
}

TEST_F(OwnMethods, MethodsThatShareLogicCountAsOne) {
  using Binary = Strings<2, 3>;
  const auto formula = [](const std::string& name, std::vector<std::string> shares = {}) {
    return Method{.name = name,
                  .evaluate =
                      [](const Job&, const Runtime&) {
                        return Answer{{{"count", 8}}};
                      },
                  .shares = std::move(shares)};
  };
  Method backtracking = search<Binary>();
  backtracking.name = "backtracking";
  EXPECT_EQ(independent_among({backtracking, dp<Binary>()}), 1);
  EXPECT_EQ(independent_among({formula("a"), formula("b", {"a"}), formula("c", {"b"})}), 1);
  EXPECT_EQ(independent_among({formula("a", {"x", "y"}), formula("b", {"x"}), formula("c", {"y"})}),
            2);
  EXPECT_EQ(independent_among({search<Binary>(), formula("a")}), 2);
  EXPECT_EQ(independent_among({search<Binary>(), formula("a")}, "flip"), 1);
  EXPECT_EQ(independent_among({search<Binary>(), formula("a"), by_least_members(search<Binary>())},
                              "flip"),
            2);
  EXPECT_EQ(independent_among({search<Binary>(), by_least_members(search<Binary>())}, "flip"), 1);
  Method merged = dp<Binary>();
  merged.shares = {"x"};
  EXPECT_EQ(independent_among({search<Binary>(), merged}), 1);
  Method checked = search<Binary>();
  checked.shares = {"x"};
  EXPECT_EQ(independent_among({formula("a", {"x"}), by_least_members(checked)}, "flip"), 1);
}

/// Three steps, each by one of 10^12 moves or by one more.
struct ManyWays {
  [[nodiscard]] int root() const { return 0; }
  [[nodiscard]] bool solved(int depth) const { return depth == 3; }
  void children(int depth, auto&& visit) const {
    if (solved(depth)) return;
    visit(depth + 1, Ways{1'000'000'000'000});
    visit(depth + 1);
  }
};

TEST_F(OwnMethods, DpTakesAProblemWithWays) {
  const Family family = family_of({dp<ManyWays>()});
  EXPECT_EQ(api::count({family}).count(), power(1'000'000'000'001, 3));
  std::set<std::int64_t> moves;
  for (const Solution& drawn : api::sample({family}, {20, 1})) {
    for (const Pair& move : drawn) moves.insert(move.second);
  }
  EXPECT_EQ(moves.size(), 60);
  EXPECT_LE(*moves.rbegin(), 1'000'000'000'000);
}

struct Padded {
  struct State {
    char depth;
    long sum;
  };
  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State&) const { return true; }
  void children(const State&, auto&&) const {}
};

TEST_F(OwnMethods, AMissingDpIsExplained) {
  const Family family = family_of(methods_of<Padded>());
  const auto by_dp = [&] { api::count({family, {}, {.method = "dp"}}); };
  EXPECT_THAT(by_dp, testing::ThrowsMessage<UsageError>(HasSubstr("padding")));
}

}  // namespace
}  // namespace census::test
