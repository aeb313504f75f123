// The choice of a method, and what the others make of a job that is out of their reach.

#include "support/shell.hpp"

#include <census/api/api.hpp>
#include <census/census.hpp>

namespace census::test {
namespace {

using Planning = Shell;

/// A method that plans to take `*time`, and counts whatever its plan found, or else 7.
Method taking(const std::string& name, const double* time) {
  return {.name = name,
          .evaluate =
              [](const Job& job, const Runtime&) {
                const int* found = std::any_cast<int>(&job.plan.findings);
                return Answer{{{"count", found != nullptr ? *found : 7}}};
              },
          .plan =
              [time](const Job&, double, const Runtime&) {
                return Plan{*time, 8};
              }};
}

std::string chosen_among(std::vector<Method> methods) {
  const Family family{.name = "own", .methods = std::move(methods)};
  return api::count({family}).job.method->name;
}

const double kQuick = 1e3;
const double kSlow = 1e9;
const double kSlower = 1e12;

TEST_F(Planning, TheQuickestWinsUnlessTheFirstIsQuickEnough) {
  EXPECT_EQ(chosen_among({taking("a", &kSlower), taking("b", &kQuick), taking("c", &kSlow)}), "b");
  EXPECT_EQ(chosen_among({taking("a", &kSlower), taking("b", &kSlow), taking("c", &kQuick)}), "c");
  EXPECT_EQ(chosen_among({taking("a", &kSlow), taking("b", &kSlower)}), "a");
  const double instant = 0;
  EXPECT_EQ(chosen_among({taking("a", &kQuick), taking("b", &instant)}), "a");
}

TEST_F(Planning, AMethodThatCannotAnswerOrPlansTooLongIsPassedOver) {
  Method unable = taking("unable", &kQuick);
  unable.obstacle = [](const Job&) { return "count this"; };
  Method far = taking("far", &kQuick);
  far.plan = [](const Job&, double, const Runtime&) -> Plan { throw OutOfReach("too large"); };
  Method ponderous = taking("ponderous", &kQuick);
  ponderous.plan = [](const Job&, double rival, const Runtime& runtime) {
    runtime.charge(rival);
    return Plan();
  };
  EXPECT_EQ(chosen_among({taking("a", &kSlow), unable, far, ponderous}), "a");
}

TEST_F(Planning, TheWinnerGetsWhatItsPlanFound) {
  const Family family{.name = "own", .methods = {taking("a", &kSlow), taking("b", &kQuick)}};
  EXPECT_EQ(api::count({family}).count(), 8);
  EXPECT_EQ(evaluate(Job(family, {}), Runtime()).quantities.at("count"), Value(8));
  EXPECT_EQ(api::count({family, {}, {.method = "b"}}).count(), 7);
}

TEST_F(Planning, ACheckpointKeepsTheChoice) {
  double time = kQuick;
  const Family family{.name = "own", .methods = {taking("a", &kSlow), taking("b", &time)}};
  const api::Request saved{.family = family, .run = {.checkpoint = folder_ / "c"}};
  EXPECT_EQ(api::count(saved).job.method->name, "b");
  time = kSlower;
  EXPECT_EQ(api::count({family}).job.method->name, "a");
  EXPECT_EQ(api::count(saved).job.method->name, "b");
  // A report must name the method whose answer it shows.
  EXPECT_THAT(api::verify(saved, {.claimed = 8}, {{.effort = 0}}).findings.at(0).text,
              testing::HasSubstr(" b\n"));
}

template <class Failure>
api::Report verify_beside_one_that_throws() {
  static const Family kFamily{
      .name = "own",
      .methods = {taking("a", &kQuick),
                  {.name = "b",
                   .evaluate = [](const Job&, const Runtime&) -> Answer { throw Failure("no"); }}}};
  return api::verify({kFamily}, {.claimed = 7});
}

TEST_F(Planning, ASecondOpinionMayBeOutOfReachButMayNotHideBadInput) {
  EXPECT_EQ(verify_beside_one_that_throws<OutOfReach>().findings.at(0).independent, 1);
  EXPECT_THROW(verify_beside_one_that_throws<UsageError>(), UsageError);
}

TEST(Message, NamesOptionsInItsOwnTextAlone) {
  EXPECT_EQ(
      message("{} needs <<up-to>> or <<{} {}..{:.0f}>>, not {{{}}}", "<<a>>", "n", 3, 8.0, "--b"),
      "<<a>> needs --up-to or --n 3..8, not {--b}");
  EXPECT_EQ(message("<<{0}>> or <<by {0}>>; a << b", "sum"), "--sum or --by sum; a << b");
}

}  // namespace
}  // namespace census::test
