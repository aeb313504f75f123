// The library, as a user meets it.

#include "support/shell.hpp"

namespace census::test {
namespace {

using testing::HasSubstr;

class Library : public Shell {
 protected:
  static std::string install() {
    return "set -e; cmake --install '" CENSUS_BUILD_DIR "' --prefix \"$PWD/prefix\" >/dev/null\n";
  }
};

TEST_F(Library, TheTutorialRunsAgainstAnInstalledCopy) {
  const Outcome built = run(install() + R"(cp -r "$SOURCE/examples" mine
      cmake -S mine -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" -DCMAKE_CXX_COMPILER=')" CENSUS_CXX
                                        "' -DCMAKE_CXX_FLAGS='" CENSUS_CXX_FLAGS
                                        R"('
      cmake --build build)");
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  expect_transcripts("docs/tutorial.md", "PATH=$PWD/build:$PATH\n");
  EXPECT_EQ(
      output(
          R"sh(awk '/^```/ { on = /cpp/; next } on' "$SOURCE/docs/tutorial.md" | diff - <(tail -n +3 mine/langford.cpp))sh"),
      "");
}

TEST_F(Library, AMissingMemberGetsOneShortError) {
  write("bad.cpp",
        "#include <census/census.hpp>\nstruct P { int root() const; void children(int, auto&&) "
        "const {} };\nauto m = census::search<P>();\n");
  const Outcome outcome =
      run(install() + CENSUS_CXX
          " $CPPFLAGS -std=c++20 -fsyntax-only -I prefix/include bad.cpp 2>&1 | grep error:");
  EXPECT_THAT(outcome.out, HasSubstr("a problem needs: bool solved"));
  EXPECT_EQ(std::count(outcome.out.begin(), outcome.out.end(), '\n'), 1);
}

}  // namespace
}  // namespace census::test
