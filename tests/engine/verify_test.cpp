// Families with planted faults, which verify must catch.

#include "support/families.hpp"

#include <census/claims/report.hpp>

namespace census::test {
namespace {

using detail::Verdict;
using testing::HasSubstr;

struct Judged {
  Judged(const Family& family, const std::string& keys, std::uint64_t effort = kDefaultEffort)
      : families{family},
        subject(detail::parse_claims(families, "[[claim]]\nid = 'x'\nfamily = 'pawns'\n" + keys,
                                     "x.toml")
                    .at(0),
                runtime),
        finding(detail::verify(subject, {.effort = effort}, runtime)) {}

  Runtime runtime;
  Registry families;
  detail::PreparedClaim subject;
  detail::Finding finding;
};

Family pawns() { return built_in_families().at("pawns"); }

const std::string kTrue = "params = {n = '3..9'}\nclaimed = '6 * binomial(n, 3)^2'\n";

TEST(Verify, AWrongSecondMethodIsAConflict) {
  Family family = pawns();
  family.methods[1].evaluate = [right = family.methods[1].evaluate](const Job& job,
                                                                    const Runtime& runtime) {
    return job.params.number("rows") == 7 ? Answer{{{"count", 1}}} : right(job, runtime);
  };
  const Judged judged(family, kTrue);
  EXPECT_EQ(judged.finding.verdict, Verdict::conflict);
  EXPECT_THAT(judged.finding.reason,
              testing::AllOf(HasSubstr("n = 7"), HasSubstr("search gives 7350 but dp gives 1")));
  EXPECT_EQ(detail::exit_code({judged.finding}), ExitCode::disagreement);
}

TEST(Verify, ASolutionThatBreaksTheRulesIsAConflict) {
  Family family = pawns();
  family.is_valid = [](const Params&, const Solution& solution) { return solution[0].first == 0; };
  EXPECT_THAT(Judged(family, kTrue).finding.reason, HasSubstr("breaks the rules"));
}

TEST(Verify, AListThatIsShorterThanTheCountIsAConflict) {
  Family family = pawns();
  family.methods[0].list = [](const Job&, const Runtime&, Listing&) {};
  EXPECT_THAT(Judged(family, kTrue).finding.reason,
              HasSubstr("0 solutions were listed, but the count is 6"));
}

TEST(Verify, AGroupThatDoesNotKeepTheRulesIsAConflict) {
  Family family = pawns();
  family.methods[0] = Method(*family.methods[0]
                                  .as<detail::TreeMethod>()
                                  ->earlier->as<detail::TreeMethod>()
                                  ->earlier);  // It sees every solution.
  family.equivalences[0].group = [](const Params&) { return board_symmetries(6, 6); };
  EXPECT_THAT(Judged(family, "params = {n = 5}\nup_to = 'symmetry'\nclaimed = 86").finding.reason,
              HasSubstr("do not add up"));
}

TEST(Verify, ADerivedMethodIsNotIndependent) {
  Family family = pawns();
  EXPECT_EQ(Judged(family, kTrue).finding.coverage.independent(), 3U);
  family.methods[1].shares = {"search"};
  EXPECT_EQ(Judged(family, kTrue + "min_methods = 2").finding.verdict, Verdict::confirmed);
  EXPECT_EQ(Judged(family, kTrue + "min_methods = 3").finding.verdict, Verdict::incomplete);
}

TEST(Verify, EffortDecidesWhichMethodsRunTheSameWayEachTime) {
  const std::string coverage = Judged(pawns(), kTrue, 190).finding.coverage.text();
  EXPECT_EQ(coverage, "search, dp at n = 3..9; formula at n = 3");
  EXPECT_EQ(Judged(pawns(), kTrue, 0).finding.coverage.text(), "search at n = 3..9");
  EXPECT_EQ(Judged(pawns(), kTrue + "methods = ['formula']", 0).finding.coverage.text(),
            "formula at n = 3..9");
}

}  // namespace
}  // namespace census::test
