#pragma once

#include "support/shell.hpp"

#include <fmt/format.h>

namespace census::test {

/// A test that needs the program minizinc, and has the example models in its folder.
class MiniZinc : public Shell {
 protected:
  void SetUp() override {
    Shell::SetUp();
    if (lacks_minizinc()) GTEST_SKIP();
    ASSERT_EQ(output("cp \"$SOURCE\"/examples/models/*.mzn ."), "");
  }

  /// By each of the methods.
  void expect_count(const std::string& options, const std::string& count,
                    const std::vector<std::string>& methods = {"search", "dp", "solver"}) const {
    for (const std::string& method : methods) {
      const Outcome outcome =
          run(fmt::format("census count model {} --method {}", options, method));
      EXPECT_EQ(outcome.out, count + '\n') << options << ' ' << method << '\n' << outcome.err;
    }
  }

  void expect_refusal_of(const std::string& model, const std::string& cause,
                         const std::string& options = "") const {
    write("m.mzn", model);
    expect_refusal("census count model --file m.mzn " + options, cause);
  }

  /// As in 20604, for the program on the path.
  [[nodiscard]] int version() const {
    return std::stoi(output(
        R"(minizinc --version | awk -F 'version |[.,]' 'NR == 1 { printf "%d%02d%02d", $3, $4, $5 }')"));
  }

  /// The start of a command under which `minizinc` is this script, which may call `$real`.
  [[nodiscard]] std::string with_minizinc(const std::string& script) const {
    write("other/minizinc", "#!/bin/bash\nreal=" + output("command -v minizinc") + script + '\n');
    return "chmod +x other/minizinc; PATH=$PWD/other:$PATH ";
  }
};

}  // namespace census::test
