#pragma once

#include <census/base/integer.hpp>
#include <census/text/words.hpp>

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

/// `512M`, `8G`; the units are K, M, G and T, in powers of 1024, and a bare number is bytes.
std::uint64_t parse_size(std::string_view text, std::string_view what);

[[noreturn]] void refuse_choice(std::string_view text, std::string_view what,
                                const std::vector<std::string>& choices);
/// The position of `text` among `choices`.
std::size_t parse_choice(std::string_view text, std::string_view what,
                         const std::vector<std::string>& choices);

}  // namespace census::detail
