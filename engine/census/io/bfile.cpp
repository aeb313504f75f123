#include <census/io/bfile.hpp>

#include <census/base/error.hpp>
#include <census/text/digits.hpp>
#include <census/text/lines.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

Integer plain_integer(std::string_view word) {
  const std::string_view digits = word.substr(word.starts_with('-') || word.starts_with('+'));
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw UsageError("{} is not a whole number", quote(word));
  }
  if (digits.size() > kMostDigits)
    throw UsageError("a number may have at most {} digits", kMostDigits);
  return Integer(std::string(word.substr(word.starts_with('+'))), 10);
}

bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// Takes a number of up to 18 digits and the blanks around it, or else returns kLarge.
[[gnu::always_inline]] inline std::int64_t take_word(const char*& at, const char* end) {
  while (is_blank(*at)) ++at;
  const bool is_negative = *at == '-';
  if (is_negative) ++at;
  const char* const start = at;
  const std::uint64_t value = take_digits(at, end);
  if (at == start || at - start > 18 || *at == '-') return BfilePiece::kLarge;
  while (is_blank(*at)) ++at;
  return static_cast<std::int64_t>(is_negative ? -value : value);
}

}  // namespace

std::string gap_text(const Integer& expected, const Integer& found) {
  return fmt::format("index {} must come next, not {}: a b-file has no gap or repeat", expected,
                     found);
}

std::string long_line_text() {
  return fmt::format("a line of a b-file may be up to {} long", size_text(kLongestBfileLine));
}

BfilePiece::BfilePiece(std::string_view text) {
  terms.reserve(text.size() / 8);
  std::optional<std::int64_t> first;
  const char* const end = text.data() + text.size();
  for (const char* line = text.data(); line != end;) {
    ++lines;
    // Nearly every line is the next index and a small term, and needs no more than this.
    const char* at = line;
    if (first && take_word(at, end) == *first + step * std::ssize(terms)) {
      if (const std::int64_t term = take_word(at, end);
          term != kLarge && (*at == '\n' || *at == '#')) {
        terms.push_back(term);
        line = (*at == '\n' ? at : std::find(at, end, '\n')) + 1;
        continue;
      }
    }
    at = std::find(at, end, '\n');
    try {
      add_line({line, at});
    } catch (const UsageError& error) {
      fault = error.what();
      return;
    }
    if (terms.size() > 1 && bit_length(first_index) < 62) first = first_index.get_si();
    line = at + 1;
  }
}

void BfilePiece::add_line(std::string_view line) {
  if (line.size() > kLongestBfileLine) throw UsageError("{}", long_line_text());
  if (line.find('\0') != std::string_view::npos)
    throw UsageError("this is not a text file in UTF-8");
  const std::vector<std::string_view> words = words_of(line.substr(0, line.find('#')));
  if (words.empty()) return;
  if (words.size() != 2)
    throw UsageError("each line must hold an index and a term, but this one is {}",
                     quote(trim(line)));
  const Integer index = plain_integer(words[0]);
  const Integer term = plain_integer(words[1]);
  if (terms.empty()) {
    first_index = index;
    first_line = lines;
  }
  if (terms.size() == 1) {
    step = index == first_index - 1 ? -1 : 1;
    second_line = lines;
  }
  if (const Integer next = first_index + step * std::ssize(terms); index != next)
    throw UsageError("{}", gap_text(next, index));
  if (bit_length(term) > 63) large_terms.emplace(terms.size(), term);
  terms.push_back(bit_length(term) > 63 ? kLarge : term.get_si());
}

}  // namespace census::detail
