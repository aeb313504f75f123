#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/cli/verb.hpp>

namespace census::test {
namespace {

using testing::HasSubstr;

class Manual : public Shell {
 protected:
  [[nodiscard]] std::string page(const std::string& name) const {
    return read(CENSUS_SOURCE_DIR "/" + name);
  }
};

class Page : public Shell, public testing::WithParamInterface<const char*> {};

// The README's commands verify every claim of the books.
TEST_P(Page, EachCommandPrintsWhatIsShown) {
  if (lacks_minizinc() && run(fmt::format("grep -q mzn \"$SOURCE/{}\"", GetParam())).status == 0)
    GTEST_SKIP();
  if (kLacksLibcsv &&
      run(fmt::format("grep -qE '^[$].*(--table|--file [^ ]*[.]csv)' \"$SOURCE/{}\"", GetParam()))
              .status == 0)
    GTEST_SKIP();
  EXPECT_EQ(output("ln -s \"$SOURCE\"/{results,examples} .; mkdir scripts; "
                   "ln -s \"$(command -v census)\" \"$SOURCE/scripts/cover-workload\" scripts"),
            "");
  expect_transcripts(GetParam());
}

INSTANTIATE_TEST_SUITE_P(Manual, Page,
                         testing::Values("README.md", "docs/benchmark.md", "docs/chess.md",
                                         "docs/choosing.md", "docs/graphs.md",
                                         "docs/command-line.md", "docs/families.md",
                                         "docs/layers.md", "docs/long-jobs.md", "docs/models.md",
                                         "docs/numbers.md", "docs/publishing.md",
                                         "docs/verification.md"));

TEST_F(Manual, EveryFamilyVerbAndOptionIsDescribed) {
  const std::string all = output("cat \"$SOURCE\"/docs/*.md");
  for (const Family& family : built_in_families()) {
    EXPECT_NE(all.find(family.name), std::string::npos) << family.name;
  }
  for (const detail::Verb& verb : detail::verbs()) {
    EXPECT_THAT(page("docs/command-line.md"), HasSubstr('`' + verb.name + '`'));
    for (const std::string& option : verb.options)
      EXPECT_NE(all.find("--" + option), std::string::npos) << option;
  }
}

TEST_F(Manual, TheAuditHasARowForEachPuzzleAndNamesEachErratum) {
  const std::string audit = page("docs/audit.md");
  for (int number = 350; number <= 381; ++number)
    EXPECT_NE(audit.find(fmt::format("\n| {} ", number == 350 ? 214 : number)), std::string::npos)
        << number;
  EXPECT_EQ(
      output(
          R"sh(awk -F '"' '/^id = / { id = $2 } /^corrected = / { print id }' "$SOURCE"/results/claims/*.toml |
      while read -r id; do grep -qF "\`$id\`" "$SOURCE/docs/audit.md" || echo "$id"; done)sh"),
      "");
}

}  // namespace
}  // namespace census::test
