// Second opinions: --confirm, the method recount, and --modulus.

#include "support/families.hpp"
#include "support/shell.hpp"

namespace census::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Confirm = Shell;

const std::string kKings = "model --file \"$SOURCE\"/examples/models/kings.mzn ";

TEST_F(Confirm, ASecondMethodMayTakeTenTimesTheFirst) {
  const Outcome table = run("census table graph --n 2..13 --confirm");
  EXPECT_EQ(table.status, 0);
  EXPECT_THAT(table.out, HasSubstr("64528039343270018963357185158482118"));
  EXPECT_THAT(table.err, HasSubstr("independent methods at every row: 2"));
}

TEST_F(Confirm, AModelIsRecountedAtFullSize) {
  if (lacks_minizinc()) GTEST_SKIP();
  const Outcome outcome = run("census count " + kKings + "-D n=18 --confirm");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "38227887218717761202510261178854062185464315\n");
  EXPECT_THAT(outcome.err, HasSubstr("independent methods: 2; ran: dp, recount"));
}

TEST_F(Confirm, BoundsThatAreConstraintsCostRecountNothing) {
  std::string variables;
  std::string terms;
  for (int i = 0; i < 30; ++i) {
    variables += fmt::format("var 0..1: x{} :: output_var;\n", i);
    terms += fmt::format("x{},", i);
  }
  const auto recount = [&](const std::string& domain, const std::string& bounds) {
    write("m.fzn",
          fmt::format(
              "{}var {}: total;\n{}constraint int_lin_eq([{},-1], [{}total], 0);\nsolve satisfy;\n",
              variables, domain, bounds, fmt::join(std::vector(30, 1), ","), terms));
    return output(
        "census count model --file m.fzn --method recount --json | jq -c '[.count, .nodes]'");
  };
  for (const int most : {30, 20}) {
    EXPECT_EQ(
        recount("int",
                fmt::format("constraint int_le(0, total);\nconstraint int_le(total, {});\n", most)),
        recount(fmt::format("0..{}", most), ""));
  }
}

TEST_F(Confirm, WithNoSecondOpinionTheStatusIsThree) {
  const Outcome count = run("census count graph --n 9 --confirm --effort 1000 --json");
  EXPECT_EQ(count.status, 3);
  EXPECT_THAT(count.out, AllOf(HasSubstr("3266598486981642"), HasSubstr(R"("confirmed":false)")));
  EXPECT_THAT(count.err, HasSubstr("not confirmed"));
  const Outcome table = run("census table graph --n 2..9 --confirm --effort 3e3");
  EXPECT_EQ(table.status, 3);
  EXPECT_THAT(table.out, HasSubstr("3266598486981642"));
  EXPECT_THAT(table.err, testing::ContainsRegex("not confirmed at n = [3-8]..9"));
  expect_refusal("census count graph --n 3 --effort 5", "--effort goes with --confirm");
}

TEST_F(Confirm, VerifySaysWhenOneMethodAloneChecked) {
  const std::string verify = "census verify graph --n 5 --claimed 8512";
  EXPECT_THAT(output(verify + " --method dp"), HasSubstr("only one independent method"));
  EXPECT_THAT(output(verify), Not(HasSubstr("only one")));
}

TEST_F(Confirm, ACheckpointKeepsBothMethods) {
  const std::string count = "census count graph --n 13 --confirm --checkpoint c.db --threads 1";
  const Outcome stopped =
      run_long_enough(count + " --time-limit ${seconds}s", "census status c.db | grep -q recount");
  if (stopped.status != 0) {
    EXPECT_EQ(stopped.status, 3);
    EXPECT_EQ(stopped.out, "");
    EXPECT_THAT(stopped.err, HasSubstr("which is not confirmed"));
  }
  for (const std::string limit : {"", " --memory 1M"}) {
    const Outcome resumed = run(count + limit);
    EXPECT_EQ(resumed.status, 0) << resumed.err;
    EXPECT_EQ(resumed.out, "64528039343270018963357185158482118\n");
    EXPECT_THAT(resumed.err, HasSubstr("independent methods: 2"));
  }
}

TEST_F(Confirm, TheSolverKeepsToWorkAndNotToTheClock) {
  if (lacks_minizinc()) GTEST_SKIP();
  const std::string verify = "census verify " + kKings + "-D n=5 --claimed 6427 --effort ";
  EXPECT_THAT(output(verify + "1e6"), HasSubstr("solver"));
  EXPECT_THAT(output(verify + "101000"), Not(HasSubstr("solver")));
}

TEST_F(Confirm, EachMethodTellsSolutionsApartByTheCountedVariables) {
  if (lacks_minizinc()) GTEST_SKIP();
  const std::vector<std::pair<std::string, std::string>> models{
      {"var bool: x; var 1..3: y;", "6"},
      {"var set of 1..3: s; array[1..0] of var set of 1..2: none; constraint 1 in s;", "4"},
      {"var 1..3: i; var bool: y; constraint y = [not y, y, not y][i];", "2"},
      {"var 0..9: y; constraint let { var 0..5: x } in y = 2 * x;", "5"},
      {"var 1..3: x; solve :: int_search([let { var 1..2: h } in h], input_order, indomain_min) "
       "satisfy;",
       "3"}};
  for (const auto& [model, count] : models) {
    write("m.mzn", model);
    for (const std::string method : {"search", "recount", "solver"})
      EXPECT_EQ(output("census count model --file m.mzn --method " + method), count + '\n')
          << model << method;
  }
}

TEST_F(Confirm, AModulusIsPartOfAClaimAndOfAJob) {
  EXPECT_EQ(output("census count graph --n 9 --modulus 1000 --checkpoint c.db"), "642\n");
  expect_refusal("census count graph --n 9 --checkpoint c.db", "--modulus 1000");
  EXPECT_THAT(output(R"(census table graph --n 2..9 --modulus 1000 --claim t.toml --output t.txt
      census verify t.toml)"),
              HasSubstr("1 confirmed"));
  EXPECT_EQ(run("census verify graph --n 9 --modulus 1000 --claimed 643").status, 1);
  expect_refusal("census count graph --modulus 1", "--modulus");
  expect_refusal("census table josephus --n 1..5 --modulus 7", "only with a count");
}

TEST(Modulus, EveryMethodGivesTheRemainderOfItsCount) {
  const std::vector<std::pair<std::string, Record>> subjects{
      {"graph", {{"n", 4}, {"kind", "cycles"}}},
      {"graph", {{"n", 4}, {"kind", "independent-sets"}}},
      {"graph", {{"n", 3}, {"kind", "colourings"}, {"colours", 4}}},
      {"cover", file_of(domino_tilings(4, 6))},
      {"pawns", {{"n", 5}}},
      {"queens", {{"n", 8}}}};
  for_random_cases(200, [&] {
    const auto& [family, given] = subjects[pick(0, std::ssize(subjects) - 1)];
    const Family& found = built_in_families().at(family);
    Question question{.method = found.methods[pick(0, std::ssize(found.methods) - 1)].name,
                      .by = found.statistics.empty() || pick(0, 1) ? "" : found.statistics[0].name,
                      .up_to = pick(0, 1) ? "" : "symmetry"};
    Answer whole;
    try {
      whole = evaluate(job_of(family, given, question), any_runtime());
    } catch (const UsageError&) {
      return;
    }
    question.modulus = one_of<std::uint64_t>({2, 8, 10, 97, 1ULL << 63, ~0ULL});
    const Answer reduced = evaluate(job_of(family, given, question), any_runtime());
    EXPECT_EQ(reduced.quantities.at("count"),
              Value(Integer(whole.quantities.at("count").as<Integer>() % question.modulus)));
    for (auto& [key, count] : whole.by) count %= question.modulus;
    std::erase_if(whole.by, [](const auto& part) { return part.second == 0; });
    EXPECT_EQ(reduced.by, whole.by);
  });
}

TEST_F(Confirm, LongCountsAreReducedOnTheWay) {
  const std::string count = "census count graph --rows 6 --cols 200 --kind matchings ";
  const Integer whole(output(count + "| tr -d '\\n'"));
  for (const std::uint64_t modulus : {1'000'000'007ULL, ~0ULL}) {
    for (const char* method : {"dp", "recount"})
      EXPECT_EQ(output(fmt::format("{} --method {} --modulus {}", count, method, modulus)),
                Integer(whole % modulus).get_str() + '\n');
  }
}

}  // namespace
}  // namespace census::test
