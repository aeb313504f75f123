#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

// Text for the user. Each front end has its own way to write an option, so a message only names it.
namespace census {

/// Writes an option, with its value unless that is empty. The name `verb` stands for a verb.
using OptionSpelling = std::string (*)(std::string_view name, std::string_view value);

/// A front end calls it once, before any other function. The default is `--name value`.
void spell_options_by(OptionSpelling spelling);

std::string option_text(std::string_view name, std::string_view value = {});

namespace detail {
std::string format_message(fmt::string_view text, fmt::format_args args);
}

/// As `fmt::format`, where `<<by>>` or `<<method {}>>` in the text itself names an option. What the
/// arguments say, which may be the user's own words, is left as it is.
template <class... Args>
std::string message(fmt::format_string<Args...> text, Args&&... args) {
  return detail::format_message(text, fmt::make_format_args(args...));
}

}  // namespace census
