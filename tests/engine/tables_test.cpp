// Methods that compute runs of rows, with planted faults that the other methods must catch.

#include "support/families.hpp"

#include <census/claims/verify.hpp>
#include <census/tables/formula.hpp>

namespace census::test {
namespace {

using detail::Terms;
using testing::HasSubstr;

/// Makes the method's tables give one too many at the row with this number, from 0.
void plant_fault(Method& method, std::uint64_t wrong_row) {
  method.plan_rows = [=, right = method.plan_rows](const Job& job, const detail::RowRun& run,
                                                   detail::RowPlan& plan) {
    if (!right(job, run, plan)) return false;
    plan.start = [=, start = plan.start](std::uint64_t row) -> detail::RowPlan::Cursor {
      return [=, cursor = start(row)](std::uint64_t rows, Terms& terms, Pacer& pacer) mutable {
        Terms sound;
        cursor(rows, sound, pacer);
        for (const std::uint64_t term : sound.unpacked()) terms.add(term + (row++ == wrong_row));
      };
    };
    return true;
  };
}

std::string conflict_in(const Family& family) {
  const Registry families{family};
  const Runtime runtime;
  const std::string claim =
      "[[claim]]\nid = 'x'\nfamily = 'josephus'\nparams = {n = '1..20000'}\nbetween = [1, 1000000]";
  const detail::PreparedClaim subject(detail::parse_claims(families, claim, "x.toml").at(0),
                                      runtime);
  const detail::Finding finding = detail::verify(subject, {}, runtime);
  return finding.verdict == detail::Verdict::conflict ? finding.reason : "";
}

TEST(Tables, OneWrongRowOfEitherMethodIsAConflict) {
  const Family& sound = built_in_families().at("josephus");
  EXPECT_EQ(conflict_in(sound), "");
  for (const int method : {0, 1}) {
    Family family = sound;
    plant_fault(family.methods[method], 12344);
    EXPECT_THAT(conflict_in(family), HasSubstr("at n = 12345,"));
  }
}

TEST(Tables, TheSampleCatchesWhatBothMethodsGetWrong) {
  Family family = built_in_families().at("josephus");
  for (const int method : {0, 1}) plant_fault(family.methods[method], 9999);
  EXPECT_THAT(conflict_in(family), HasSubstr("gives 2693 but simulation gives 2692"));
}

TEST(Tables, TermsAreEqualHoweverTheyAreCutIntoProgressions) {
  for_random_cases(300, [] {
    std::array<Terms, 2> terms;
    for (Terms& each : terms) {
      for (long left = 3; left > 0;) {
        const auto length = static_cast<std::uint64_t>(pick(1, left));
        each.add({static_cast<std::uint64_t>(pick(5, 6)), pick(0, 1), length});
        left -= static_cast<long>(length);
      }
    }
    EXPECT_EQ(terms[0] == terms[1], terms[0].unpacked() == terms[1].unpacked());
  });
}

TEST(Tables, OnlyLinearFormulasAreSwept) {
  for (const char* text : {"k", "2*k+1", "-(3-k)*m^2", "k/2+k", "5"})
    EXPECT_TRUE(detail::Formula(text, "").is_linear_in("k")) << text;
  for (const char* text :
       {"k*k", "k^2", "2^k", "6/k", "k%5", "max(k,3)", "k!", "k>2", "(k+1)*(2+k)"})
    EXPECT_FALSE(detail::Formula(text, "").is_linear_in("k")) << text;
}

}  // namespace
}  // namespace census::test
