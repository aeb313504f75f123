#include <census/io/line_buffer.hpp>

namespace census::detail {

constinit const std::array<std::array<char, 4>, kGroup> kGroupDigits = [] {
  std::array<std::array<char, 4>, kGroup> groups{};
  for (std::uint32_t n = 0; n < kGroup; ++n) {
    for (std::uint32_t place = 4, rest = n; place-- > 0; rest /= 10) {
      groups[n][place] = static_cast<char>('0' + rest % 10);
    }
  }
  return groups;
}();

}  // namespace census::detail
