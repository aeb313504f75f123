#include <census/cli/messages.hpp>

#include <fmt/format.h>

#include <cstdio>

namespace census::detail {

std::string& program_name() {
  static std::string name = "census";
  return name;
}

void tell(std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", program_name(), message).c_str(), stderr);
}

}  // namespace census::detail
