#pragma once

#include <census/core/integer.hpp>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading what users type. `what` names the option in the UsageError that bad text gets.
namespace census::detail {

inline constexpr std::size_t kMostDigits = 100'000;

/// `1000000`, `1_000_000`, `1e6` or `10^6`, with an optional sign; nothing for other text.
std::optional<Integer> try_parse_integer(std::string_view text, std::string_view what);
Integer parse_integer(std::string_view text, std::string_view what);
Integer parse_integer(std::string_view text, std::string_view what, const Integer& least,
                      const Integer& most);

/// Plain digits for a number in this range, or nothing.
std::optional<int> small_number(std::string_view text, int least, int most);

/// `90s`, `1.5h`; the units are ms, s, m, h and d, and a bare number is seconds.
std::chrono::duration<double> parse_duration(std::string_view text, std::string_view what);

/// To two or three figures, in a fitting unit.
std::string duration_text(std::chrono::duration<double> time);

/// `512M`, `8G`; the units are K, M, G and T, in powers of 1024, and a bare number is bytes.
std::uint64_t parse_size(std::string_view text, std::string_view what);
std::string size_text(std::uint64_t bytes);

/// The position of `text` among `choices`.
std::size_t parse_choice(std::string_view text, std::string_view what,
                         const std::vector<std::string>& choices);

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& words, std::string_view separator = ", ");
bool contains(const std::vector<std::string>& words, std::string_view word);

/// A user's text that cannot move the cursor or start a line of its own.
std::string printable(std::string text);

/// A user's text in quotes, cut short and made printable for a message.
std::string quote(std::string_view text);

}  // namespace census::detail
