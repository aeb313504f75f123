#pragma once

#include <enumerators/solvers/model/network/domain.hpp>

#include <census/text/words.hpp>

namespace census::detail::csp {

/// The tokens of FlatZinc. Each function skips white space and comments first, and throws
/// UsageError if what it needs is not there.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  /// The next character, or zero at the end.
  char peek() {
    while (at_ < text_.size()) {
      if (text_[at_] == '%') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (is_space(text_[at_])) {
        ++at_;
      } else {
        return text_[at_];
      }
    }
    return 0;
  }

  /// Each takes the mark or the whole word if it comes next, and says whether it did.
  bool take(std::string_view mark) {
    if (peek() != mark[0] || !text_.substr(at_).starts_with(mark)) return false;
    at_ += mark.size();
    return true;
  }
  bool take_word(std::string_view word) {
    if (!take(word)) return false;
    if (at_ == text_.size() || !is_in_name(text_[at_])) return true;
    at_ -= word.size();
    return false;
  }
  void expect(std::string_view mark) {
    if (!take(mark)) refuse(quote(mark));
  }

  bool is_at_name() { return is_in_name(peek()) && !is_digit(peek()); }
  bool is_at_number() { return is_digit(peek()) || peek() == '-' || peek() == '+'; }
  bool is_at_float();

  std::string_view name() {
    if (!is_at_name()) refuse("a name");
    const std::size_t start = at_;
    while (at_ < text_.size() && is_in_name(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }
  Int integer();
  /// Without its quotes, and with its escapes as they are.
  std::string_view string();

  /// Skips one token of any kind, or a whole pair of brackets.
  void skip();

  [[noreturn]] void refuse(const std::string& expected);
  /// Counted from 1.
  [[nodiscard]] std::size_t line() const;
  [[nodiscard]] std::size_t offset() const { return at_; }

 private:
  static bool is_digit(char c) { return '0' <= c && c <= '9'; }
  static bool is_in_name(char c) {
    return is_digit(c) || c == '_' || ('a' <= (c | 0x20) && (c | 0x20) <= 'z');
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace census::detail::csp
