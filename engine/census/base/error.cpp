#include <census/base/error.hpp>

#include <filesystem>

namespace census {

void detail::fail_assertion(const char* condition, const char* file, int line) {
  throw std::logic_error(fmt::format("the assertion {} failed at {}:{}", condition,
                                     std::filesystem::path(file).filename().string(), line));
}

}  // namespace census
