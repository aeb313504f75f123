#include "support/property.hpp"

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>

namespace census::test {

void for_random_cases(int cases, const std::function<void()>& property,
                      const std::function<bool()>& has_enough) {
  constexpr int kMostRounds = 6;
  const auto one_case = [&] {
    testing::TestPartResultArray results;
    {
      const testing::ScopedFakeTestPartResultReporter catcher(&results);
      property();
    }
    for (int i = 0; i < results.size(); ++i) {
      if (results.GetTestPartResult(i).failed())
        RC_FAIL(testing::PrintToString(results.GetTestPartResult(i)));
    }
  };
  const char* seed = std::getenv("CENSUS_TEST_SEED");
  rc::detail::TestParams params;
  params.seed = seed != nullptr ? std::stoull(seed) : 1917;
  const char* most = std::getenv("CENSUS_TEST_CASES");
  params.maxSuccess = most != nullptr ? std::min(cases, std::stoi(most)) : cases;
  for (int round = 0; round < kMostRounds; ++round, params.seed += 1'000'003) {
    const rc::detail::TestResult result =
        rc::detail::checkTestable(one_case, rc::detail::TestMetadata(), params);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    ASSERT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
    if (!has_enough || most != nullptr || has_enough()) return;
  }
  FAIL() << "too few cases were of the kind that the test is about";
}

long pick(long least, long most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

}  // namespace census::test
