#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Cutting, joining and showing short texts.
namespace census::detail {

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& words, std::string_view separator = ", ");
std::string replaced(std::string text, std::string_view part, std::string_view with);
bool contains(const std::vector<std::string>& words, std::string_view word);

/// A user's text that cannot move the cursor or start a line of its own.
std::string printable(std::string text);

/// A user's text in quotes, cut short and made printable for a message.
std::string quote(std::string_view text);

/// To two or three figures, in a fitting unit.
std::string duration_text(std::chrono::duration<double> time);
std::string size_text(std::uint64_t bytes);

}  // namespace census::detail
