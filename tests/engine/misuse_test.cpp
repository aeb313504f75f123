// Mistakes in a user's problem must not become wrong answers.

#include "support/families.hpp"
#include "support/trees.hpp"

#include <census/census.hpp>
#include <census/search/scheduler.hpp>
#include <census/search/units.hpp>

#include <gmock/gmock.h>

namespace census::test {
namespace {

/// The strings of four bits.
struct Bits {
  [[nodiscard]] int root() const { return 0; }
  [[nodiscard]] bool solved(int depth) const { return depth == 4; }
  void children(int depth, auto&& visit) const {
    for (int bit = 0; bit < 2 && depth < 4; ++bit) visit(depth + 1);
  }
};

struct NeverWorks : Bits {
  [[nodiscard]] std::uint64_t bulk_work(int) const { return 0; }
  [[nodiscard]] std::optional<Count> count_below(int depth) const { return 16 >> depth; }
};

struct NeverCounts : Bits {
  [[nodiscard]] std::uint64_t bulk_work(int) const { return 1; }
  [[nodiscard]] std::optional<Count> count_below(int) const { return {}; }
};

struct Generic : Bits {
  void solution(int, SearchPath, auto& out) const { out.push_back({0, 7}); }
};

TEST(Misuse, BulkWorkAtOddsWithTheBulkCount) {
  const Runtime runtime;
  const Family family{.methods = {search<NeverWorks>(), renamed(search<NeverCounts>(), "other")}};
  const Job job(family, {});
  const auto tree = detail::own_tree(job, runtime);
  detail::Tally total;
  const detail::Round round = detail::run_round(*tree, planned_tasks(*tree, 4, runtime), runtime);
  for (const auto& [unit, tally] : round.tallies) total += tally;
  EXPECT_EQ(total.count.value(), 16);
  EXPECT_THROW(evaluate(Job(family, {}, {.method = "other"}), runtime), Disagreement);
}

TEST(Misuse, AnOptionalMemberMayBeATemplate) {
  const Family family{.methods = {search<Generic>()}};
  EXPECT_EQ(solutions_of(Job(family, {})).at(0), sequence({7}));
}

TEST(Misuse, AMethodCannotIgnoreTheQuestion) {
  const Family family{.methods = {shortest<Bits>()},
                      .statistics = {"ones"},
                      .equivalences = {{"nothing", [](const Params&) { return Group(); }}}};
  EXPECT_THROW(evaluate(Job(family, {}, {.quantity = "count", .by = "ones"}), Runtime()),
               Disagreement);
  EXPECT_THROW(evaluate(Job(family, {}, {.quantity = "count", .up_to = "nothing"}), Runtime()),
               UsageError);
}

TEST(Misuse, AnOptionThatWasLeftOutIsNamed) {
  const Params params{{"file", Value()}};
  EXPECT_THAT([&] { return params.file("file"); },
              testing::ThrowsMessage<UsageError>(testing::HasSubstr("file")));
}

TEST(Misuse, RenamingGainsNoIndependence) {
  EXPECT_THAT(renamed(dp<Bits>(), "other").shares, testing::Contains("dp"));
}

}  // namespace
}  // namespace census::test
