#include "support/families.hpp"
#include "support/trees.hpp"

#include <cmath>

namespace census::test {
namespace {

/// Chi-square must lie within four standard deviations of its mean, on either side.
void expect_uniform(const Job& job, const std::vector<Solution>& all) {
  constexpr int kDrawsEach = 30;
  std::map<Solution, int> draws;
  Sampling sampling{Random(1917), kDrawsEach * all.size(),
                    [&](const Solution& solution) { ++draws[solution]; }};
  job.method->sample(job, Runtime(), sampling);
  double chi_square = 0;
  for (const Solution& solution : all)
    chi_square += std::pow(draws[solution] - kDrawsEach, 2) / kDrawsEach;
  EXPECT_EQ(draws.size(), all.size());
  const double freedom = static_cast<double>(all.size()) - 1;
  EXPECT_NEAR(chi_square, freedom, 4 * std::sqrt(2 * freedom))
      << job.family->name << ' ' << job.method->name;
}

TEST(Sample, IsUniformOnALopsidedTree) {
  const Synthetic tree{[](Synthetic::State s) {
    return s.label == 0 ? (s.depth < 60 ? 3 : 0) : s.label % 5 == 0 ? 4 : 0;
  }};
  const Family family = tree.family();
  expect_uniform(Job(family, {}, {.goal = Question::Goal::sample}), Walked(tree).solutions);
}

TEST(Sample, IsUniformByEveryKindOfMethod) {
  const std::vector<std::tuple<std::string, Record, std::string>> cases{
      {"pawns", {{"n", 5}}, "search"},
      {"card-frame", {}, "search"},
      {"queens", {}, "search"},
      {"domino-chain", {{"sum", 9}}, "dp"},
      {"domino-train", {{"max", 2}}, "dp"},
      {"frogs", {{"n", 7}}, "search"},
      {"solitaire", {{"cols", 4}, {"last", "any"}}, "search"},
      {"domino-frame",
       {{"max", 4}, {"without", "2-2"}, {"width", 8}, {"height", 8}, {"sum", 16}},
       "dp"}};
  for (const auto& [family, given, method] : cases) {
    expect_uniform(job_of(family, given, {.goal = Question::Goal::sample, .method = method}),
                   solutions_of(job_of(family, given, {.goal = Question::Goal::list})));
  }
}

}  // namespace
}  // namespace census::test
