#include <census/base/error.hpp>

#include <filesystem>

namespace census {

void detail::fail_assertion(const char* condition, const char* file, int line) {
  throw std::logic_error(fmt::format("the assertion {} failed at {}:{}", condition,
                                     std::filesystem::path(file).filename().string(), line));
}

}  // namespace census

fmt::appender fmt::formatter<census::Integer>::format(const census::Integer& value,
                                                      format_context& context) {
  const std::string digits = value.get_str();
  return std::copy(digits.begin(), digits.end(), context.out());
}
