#pragma once

#include <census/base/integer.hpp>

#include <map>
#include <string>
#include <vector>

namespace census::detail {

inline constexpr std::size_t kLongestBfileLine = 1 << 20;

/// Some whole lines of a b-file.
struct BfilePiece {
  /// Stands in `terms` for a term that is in `large_terms`.
  static constexpr std::int64_t kLarge = std::numeric_limits<std::int64_t>::min();

  /// Parses `text`, which ends with a line end, up to its first fault.
  explicit BfilePiece(std::string_view text);

  Integer first_index;
  int step = 1;  ///< From one index to the next: 1 or -1. It means nothing for a single term.
  std::uint64_t second_line = 0;  ///< That of the second term.
  std::uint64_t first_line = 0;   ///< That of the first term, from 1.
  std::uint64_t lines = 0;        ///< The last is the faulty one, if there is a fault.
  std::string fault;
  std::vector<std::int64_t> terms;
  std::map<std::size_t, Integer> large_terms;

 private:
  void add_line(std::string_view line);
};

// What is wrong with a line, for the messages of those who read many pieces.
std::string gap_text(const Integer& expected, const Integer& found);
std::string long_line_text();

}  // namespace census::detail
