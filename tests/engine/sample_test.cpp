#include "support/families.hpp"
#include "support/shell.hpp"
#include "support/trees.hpp"

#include <census/search/sampling.hpp>

#include <cmath>

namespace census::test {
namespace {

/// Chi-square must lie within four standard deviations of its mean, on either side.
void expect_uniform(const Job& job, const std::vector<Solution>& all) {
  constexpr int kDrawsEach = 30;
  std::map<Solution, int> draws;
  Sampling sampling{Random(1917), kDrawsEach * all.size(),
                    [&](const Solution& solution) { ++draws[solution]; }};
  detail::draw_samples(job, Runtime(), sampling);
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
      {"linear", {{"equations", "a+2b+3c+5d=40; a-b<=7"}, {"min", 1}}, "dp"},
      {"cover", file_of(domino_tilings(4, 5)), "dp"},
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

TEST(Sample, ClassesOfDifferentSizesAreEquallyLikely) {
  Family queens = built_in_families().at("queens");
  queens.methods.push_back(
      {.name = "blind", .sample = [](const Job& job, const Runtime& runtime, Sampling& sampling) {
         const Job plain = job_of("queens", job.params, {.goal = Question::Goal::sample});
         plain.method->sample(plain, runtime, sampling);
       }});
  const Params params = queens.params({{"n", 7}});
  const std::vector<Solution> least =
      solutions_of(Job(queens, params, {.goal = Question::Goal::list, .up_to = "symmetry"}));
  for (const std::string method : {"search", "blind"}) {
    expect_uniform(Job(queens, params,
                       {.goal = Question::Goal::sample, .method = method, .up_to = "symmetry"}),
                   least);
  }
}

TEST(Sample, ALongSearchGivesWayToAMethodThatCanDraw) {
  Family family = Synthetic{[](Synthetic::State s) { return s.depth < 30 ? 4 : 0; }}.family();
  family.methods.push_back(
      {.name = "refusing",
       .sample = [](const Job&, const Runtime&, Sampling&) { throw ResourceError("too large"); }});
  std::vector<Solution> drawn;
  const auto draw = [&] {
    Sampling sampling{Random(1), 1, [&](const Solution& solution) { drawn.push_back(solution); }};
    detail::draw_samples_by_any_method(Job(family, {}, {.goal = Question::Goal::sample}), Runtime(),
                                       sampling);
  };
  EXPECT_THROW(draw(), ResourceError);
  family.methods.push_back(
      {.name = "able", .sample = [](const Job&, const Runtime&, Sampling& sampling) {
         sampling.receive(sequence({7}));
       }});
  draw();
  EXPECT_EQ(drawn, std::vector<Solution>{sequence({7})});
}

using SampleProgram = Shell;

TEST_F(SampleProgram, AHopelessSearchRunsOnlyIfItIsNamed) {
  expect_refusal("census sample queens --n 28", "give --method search", 4);
  expect_refusal("census sample queens --n 28 --method search --time-limit 50ms", "time limit", 3);
}

TEST_F(SampleProgram, ACheapSearchDrawsTheSameNamedOrNot) {
  const std::string draws = "census sample pawns --n 9 --samples 20 --seed 5";
  EXPECT_EQ(output(draws), output(draws + " --method search"));
}

}  // namespace
}  // namespace census::test
