#pragma once

#include <census/core/integer.hpp>

#include <string>
#include <vector>

namespace census::detail {

inline constexpr std::uint64_t kLargestBfile = 256 << 20;

/// An OEIS b-file: one term for each index from `first` on.
struct Bfile {
  std::string path;
  Integer first;
  std::vector<Integer> terms;

  [[nodiscard]] Integer last() const { return first + terms.size() - 1; }
};

/// Both throw a UsageError that names the file and line.
Bfile parse_bfile(std::string_view text, const std::string& path);
Bfile read_bfile(const std::string& path);

}  // namespace census::detail
