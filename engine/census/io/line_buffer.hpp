#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace census::detail {

inline constexpr std::uint32_t kGroup = 10'000;

/// The four decimal digits of every number below kGroup.
extern const std::array<std::array<char, 4>, kGroup> kGroupDigits;

/// Writes `n` in decimal and returns the end. Up to three bytes past the end are spoiled.
inline char* write_decimal(char* out, std::uint64_t n) {
  if (n >= kGroup) {
    out = write_decimal(out, n / kGroup);
    std::memcpy(out, &kGroupDigits[n % kGroup], 4);
    return out + 4;
  }
  const int zeros = (n < 1000) + (n < 100) + (n < 10);
  std::memcpy(out, reinterpret_cast<const char*>(kGroupDigits.data()) + 4 * n + zeros, 4);
  return out + 4 - zeros;
}

/// A buffer of whole lines that is written through a bare pointer, and reused.
class Text {
 public:
  /// Where at least `bytes` may be written. Nothing counts until it is committed.
  char* room(std::size_t bytes) {
    if (size_ + bytes > bytes_.size()) bytes_.resize(std::max(2 * bytes_.size(), size_ + bytes));
    return bytes_.data() + size_;
  }
  void commit(const char* end, std::uint64_t lines) {
    size_ = end - bytes_.data();
    lines_ += lines;
  }
  void append(std::string_view text, std::uint64_t lines) {
    commit(std::copy(text.begin(), text.end(), room(text.size())), lines);
  }
  void clear() { size_ = lines_ = 0; }

  [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }
  [[nodiscard]] std::uint64_t lines() const { return lines_; }
  [[nodiscard]] std::size_t capacity() const { return bytes_.size(); }

 private:
  std::string bytes_;
  std::size_t size_ = 0;
  std::uint64_t lines_ = 0;
};

}  // namespace census::detail
