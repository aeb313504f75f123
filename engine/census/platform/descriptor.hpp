#pragma once

#include <cstdint>
#include <string_view>

namespace census::detail {

/// Owns a file descriptor, which is negative if the file could not be opened.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  operator int() const { return number_; }

 private:
  int number_;
};

/// False unless all was read.
bool read_at(int descriptor, char* bytes, std::size_t size, std::uint64_t offset);
/// False, with `errno` set, unless all was written.
bool write_at(int descriptor, std::string_view bytes, std::uint64_t offset);

}  // namespace census::detail
