#pragma once

#include <census/platform/descriptor.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A frame is the unit in which layers go to disk: a header, and then bytes compressed with LZ4.
// Its checksum covers its offset in the file too, so that a misplaced frame is noticed.
namespace census::detail {

class Frame {
 public:
  explicit Frame(std::string_view bytes);

  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  /// False, with `errno` set, if it could not be written whole.
  [[nodiscard]] bool write(int descriptor, std::uint64_t offset);

  /// The bytes of the frame at `offset`, which then moves past it. There are none if the frame is
  /// damaged or cut short.
  static std::optional<std::string> read(int descriptor, std::uint64_t& offset);

 private:
  std::string bytes_;
  std::uint32_t plain_size_;
};

}  // namespace census::detail
