#include "support/families.hpp"

#include <census/tables/formula.hpp>

namespace census::test {
namespace {

std::string value_of(const std::string& text) {
  return detail::Formula(text, "test").value({{"n", 8}, {"side-sum", 3}}, Runtime()).text();
}

TEST(Formula, Values) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"6 * binomial(n, 3)^2", "18816"},
      {"2^3^2", "512"},
      {"-2^2", "-4"},
      {"(-2)^2", "4"},
      {"2^-2", "1/4"},
      {"1/3 + 1/6", "1/2"},
      {"10 - 3 - 2", "5"},
      {"12 / 3 / 2", "2"},
      {"-7 % 3", "2"},
      {"7/2 % 1", "1/2"},
      {"3! != 6", "false"},
      {"3!=6", "true"},
      {"2^3!", "64"},
      {"25!", "15511210043330985984000000"},
      {"floor(-1/2)", "-1"},
      {"ceil(-1/2)", "0"},
      {"abs(-3/2)", "3/2"},
      {"min(3, 1, 2) + max(1, 5)", "6"},
      {"gcd(12, 18) * lcm(4, 6)", "72"},
      {"sum(i, 1, n, i^2)", "204"},
      {"sum(n, 1, n, sum(j, 1, n, 1))", "36"},
      {"sum(i, 3, 2, 1/0)", "0"},
      {"if(n > 3, 1, 1/0)", "1"},
      {"1 < 2 <= 2", "true"},
      {"1 < 3 < 2", "false"},
      {"n >= 9", "false"},
      {"(1 < 2) + (2 == 2)", "2"},
      {"2.925", "117/40"},
      {"1e3 + 1_000", "2000"},
      {"side_sum", "3"},
      {"binomial(3, 5) + binomial(3, -1)", "0"},
      {"binomial(-3, 2)", "6"},
      {"binomial(10^30, 0)", "1"},
      {"(-1)^(10^30 + 1)", "-1"},
      {"0^0", "1"}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(value_of(text), expected) << text;
}

TEST(Formula, ALongChainIsNotDeep) {
  std::string text = "0";
  for (int i = 0; i < 100'000; ++i) text += "+1";
  EXPECT_EQ(value_of(text), "100000");
}

TEST(Formula, Refusals) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "expected a number"},
      {"1 +", "column 4"},
      {"(1", "')'"},
      {"2n", "needs '*'"},
      {"1 2", "an operator"},
      {"m", "no number is named 'm'"},
      {"n(3)", "no function"},
      {"binomial(1)", "2 arguments"},
      {"sum(1, 2, 3, 4)", "a name"},
      {"1/(n-8)", "division by zero"},
      {"0^-1", "division by zero"},
      {"2^(1/2)", "whole number"},
      {"(-1)!", "negative"},
      {"5!!", "ambiguous"},
      {"9^9^9^9", "limit"},
      {"(10^9)!", "limit"},
      {"binomial(10^12, 10^11)", "limit"},
      {"sum(i, 1, 10^18, i)", "limit"},
      {std::string(100'000, '('), "nested"},
      {std::string(100'000, '-'), "nested"}};
  for (const auto& refusal : cases) {
    EXPECT_THAT([&] { value_of(refusal.first); },
                testing::ThrowsMessage<UsageError>(testing::HasSubstr(refusal.second)));
  }
}

}  // namespace
}  // namespace census::test
