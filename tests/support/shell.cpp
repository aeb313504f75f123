#include "support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace census::test {

void Shell::SetUp() {
  std::string pattern = testing::TempDir() + "census-XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
}

void Shell::TearDown() { std::filesystem::remove_all(folder_); }

Outcome Shell::run(const std::string& script) const {
  write(".script", "PATH='" CENSUS_BUILD_DIR "':$PATH SOURCE='" CENSUS_SOURCE_DIR "'\n" + script);
  const std::string command =
      "cd '" + folder_.string() + "' && bash -o pipefail .script >.out 2>.err </dev/null";
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), read(".out"), read(".err")};
}

std::string Shell::output(const std::string& script) const {
  const Outcome outcome = run(script);
  EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.out;
  EXPECT_EQ(outcome.err, "") << script;
  return outcome.out;
}

void Shell::expect_refusal(const std::string& script, const std::string& cause, int status) const {
  const Outcome outcome = run(script);
  EXPECT_EQ(outcome.status, status) << script;
  EXPECT_EQ(outcome.out, "") << script;
  EXPECT_THAT(outcome.err, testing::HasSubstr(cause)) << script;
}

void Shell::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name) << content;
}

std::string Shell::read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(folder_ / name).rdbuf();
  return content.str();
}

bool Shell::exists(const std::string& name) const {
  return std::filesystem::exists(folder_ / name);
}

}  // namespace census::test
