#include <enumerators/solvers/model/flatzinc/scanner.hpp>

#include <census/base/error.hpp>

#include <charconv>

namespace census::detail::csp {

bool Scanner::is_at_float() {
  if (!is_at_number()) return false;
  std::size_t end = at_ + 1;
  while (end < text_.size() && is_digit(text_[end])) ++end;
  const std::string_view rest = text_.substr(end);
  return rest.starts_with('e') || rest.starts_with('E') ||
         (rest.starts_with('.') && !rest.starts_with(".."));
}

Int Scanner::integer() {
  if (!is_at_number() || is_at_float()) refuse("a whole number");
  const bool is_negative = take("-");
  if (!is_negative) take("+");
  const int base = take("0x") ? 16 : take("0o") ? 8 : 10;
  std::uint64_t size = 0;
  const auto [end, error] =
      std::from_chars(text_.data() + at_, text_.data() + text_.size(), size, base);
  if (error == std::errc::invalid_argument) refuse("a digit");
  if (error != std::errc() || size >> 63 != 0) refuse("a number of at most 63 bits");
  at_ = end - text_.data();
  return is_negative ? -static_cast<Int>(size) : static_cast<Int>(size);
}

std::string_view Scanner::string() {
  expect("\"");
  const std::size_t start = at_;
  while (at_ < text_.size() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
  if (at_ >= text_.size()) {
    at_ = start;
    throw UsageError("a string has no closing quotation mark");
  }
  return text_.substr(start, at_++ - start);
}

void Scanner::skip() {
  std::size_t depth = 0;
  do {
    const char next = peek();
    if (next == 0 || (next == ';' && depth > 0)) refuse(depth > 0 ? "a closing bracket" : "';'");
    if (next == '"') {
      string();
    } else if (is_at_name()) {
      name();
    } else {
      ++at_;
      if (next == '(' || next == '[' || next == '{') ++depth;
      if ((next == ')' || next == ']' || next == '}') && depth > 0) --depth;
    }
  } while (depth > 0);
}

void Scanner::refuse(const std::string& expected) {
  if (peek() == 0) throw UsageError("the file ends where {} should follow", expected);
  const std::string_view rest = text_.substr(at_, 24);
  throw UsageError("expected {}, but found {}", expected, quote(rest.substr(0, rest.find('\n'))));
}

std::size_t Scanner::line() const {
  // The end of the file belongs to its last line that is not blank.
  const std::string_view before = text_.substr(0, std::min(at_, text_.find_last_not_of(" \t\n")));
  return 1 + std::ranges::count(before, '\n');
}

}  // namespace census::detail::csp
