// Every family under every verb, and at both ends of every numeric option.

#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/cli/verb.hpp>

namespace census::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Matrix : public Shell, public testing::WithParamInterface<std::string> {
 protected:
  const Family& family_ = built_in_families().at(GetParam());

  /// A result, or else no output and one line that gives the reason.
  Outcome attempt(const std::string& verb, const std::string& options) {
    write("cover", "a b\na\nb\na b\n");
    const std::string line = fmt::format(
        "timeout -s KILL 100 census {} {} {} {} --time-limit 100ms --memory 200M --progress never",
        verb, family_.name, family_.name == "cover" ? "--file cover" : "", options);
    Outcome outcome = run(line);
    EXPECT_THAT(outcome.status, testing::AnyOf(0, 2, 3, 4)) << line << '\n' << outcome.err;
    EXPECT_THAT(outcome.err, Not(HasSubstr("failed"))) << line;
    if (outcome.status != 0) {
      EXPECT_THAT(outcome.err, testing::MatchesRegex("(census: warning[^\n]*\n)*census: [^\n]*\n"))
          << line;
    }
    return outcome;
  }

  /// Methods that finish must agree.
  void expect_one_answer(const std::string& option) {
    std::map<std::string, std::string> answers;
    for (const Method& method : family_.methods) {
      if (method.replays) continue;
      const std::string& quantity = method.quantities[0];
      const Outcome outcome =
          attempt("solve", fmt::format("{} --method {} --of {}", option, method.name, quantity));
      if (outcome.status != 0) {
        EXPECT_EQ(outcome.out, "") << option;
        continue;
      }
      EXPECT_THAT(outcome.out, Not(testing::StartsWith("-"))) << option;
      EXPECT_EQ(answers.emplace(quantity, outcome.out).first->second, outcome.out) << option;
    }
  }
};

TEST_P(Matrix, AVerbWorksOrSaysWhyNot) {
  const std::map<std::string, std::string> needs{{"list", "--limit 2"}, {"table", "--for k=1..2"}};
  for (const detail::Verb& verb : detail::verbs()) {
    if (verb.subject != detail::Verb::Subject::family) continue;
    const Outcome outcome =
        attempt(verb.name, needs.contains(verb.name) ? needs.at(verb.name) : "");
    EXPECT_EQ(outcome.status == 2, !verb.serves(family_)) << verb.name << ": " << outcome.err;
    if (outcome.status == 2) {
      EXPECT_THAT(outcome.err, HasSubstr(", since it "));
    } else if (outcome.status == 0) {
      EXPECT_NE(outcome.out, "") << verb.name;
    }
  }
}

TEST_P(Matrix, OptionsHoldAtTheirEndsAndAreRefusedPastThem) {
  for (const Parameter& parameter : family_.parameters) {
    if (parameter.kind != Parameter::Kind::integer) continue;
    const auto option = [&](const Integer& value) {
      return fmt::format("--{}={}", parameter.name, value);
    };
    const auto expect_refused = [&](const Integer& value) {
      const Outcome outcome = attempt("solve", option(value));
      EXPECT_EQ(outcome.status, 2) << option(value);
      EXPECT_THAT(outcome.err, HasSubstr("--" + parameter.name));
    };
    expect_refused(parameter.least - 1);
    expect_one_answer(option(parameter.least));
    expect_one_answer(option(parameter.most.value_or(Integer(1) << 64)));
    if (parameter.most) expect_refused(*parameter.most + 1);
  }
}

INSTANTIATE_TEST_SUITE_P(Families, Matrix, testing::ValuesIn([] {
                           std::vector<std::string> names;
                           for (const Family& family : built_in_families())
                             names.push_back(family.name);
                           return names;
                         }()));

}  // namespace
}  // namespace census::test
