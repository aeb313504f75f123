#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace census::detail {

/// A text file as people save it: the BOM is dropped, UTF-16 becomes UTF-8, and every kind of line
/// end becomes LF. `-` is standard input. Throws UsageError, also past `most_bytes`.
std::string read_text(const std::string& path, std::uint64_t most_bytes);

/// The runs of characters between spaces and tabs.
std::vector<std::string_view> words_of(std::string_view line);

/// Calls `visit(number, line)` for each line that is not blank, trimmed and numbered from 1.
void for_each_line(std::string_view text, auto&& visit) {
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::size_t first = line.find_first_not_of(" \t");
    if (first == std::string_view::npos) continue;
    visit(number, line.substr(first, line.find_last_not_of(" \t") + 1 - first));
  }
}

}  // namespace census::detail
