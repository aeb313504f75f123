#include <census/base/message.hpp>

#include <algorithm>

namespace census {
namespace {

std::string with_dashes(std::string_view name, std::string_view value) {
  if (name == "verb") return fmt::format("the verb {}", value);
  return std::string("--").append(name).append(value.empty() ? "" : " ").append(value);
}

OptionSpelling spell_option = with_dashes;

/// `{0} {1}` for `{} {}`, so that each piece of a text can be formatted by itself.
std::string with_numbered_fields(std::string text) {
  int field = 0;
  for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', at + 2)) {
    if (text[at + 1] == '}' || text[at + 1] == ':') text.insert(at + 1, std::to_string(field++));
  }
  return text;
}

}  // namespace

void spell_options_by(OptionSpelling spelling) { spell_option = spelling; }

std::string option_text(std::string_view name, std::string_view value) {
  return spell_option(name, value);
}

std::string detail::format_message(fmt::string_view text, fmt::format_args args) {
  if (std::string_view(text.data(), text.size()).find("<<") == std::string_view::npos)
    return fmt::vformat(text, args);
  const std::string numbered = with_numbered_fields({text.begin(), text.end()});
  const auto piece = [&](std::size_t first, std::size_t end) {
    return fmt::vformat(numbered.substr(first, end - first), args);
  };
  std::string result;
  for (std::size_t at = 0;;) {
    const std::size_t open = numbered.find("<<", at);
    const std::size_t close = numbered.find(">>", open);
    if (close == std::string::npos) return result + piece(at, numbered.size());
    const std::size_t space = std::min(numbered.find(' ', open), close);
    result += piece(at, open);
    result += option_text(piece(open + 2, space), piece(std::min(space + 1, close), close));
    at = close + 2;
  }
}

}  // namespace census
