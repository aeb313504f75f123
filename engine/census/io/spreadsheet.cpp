#include <census/io/spreadsheet.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

#include <functional>

namespace census::detail {
namespace {

bool are_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The digits of `1,234,567` or `12,34,567`, whatever the mark between the groups.
std::optional<std::string> ungrouped(std::string_view text, char separator) {
  const std::size_t at = text.find_first_of(",.' _");
  if (at == std::string_view::npos)
    return are_digits(text) ? std::optional<std::string>(text) : std::nullopt;
  const std::vector<std::string_view> groups = split(text, text[at]);
  if (at > 3 || text[0] == '0' || groups.back().size() != 3) return {};
  if (text[at] == '.' && separator == ',' && groups.size() == 2) return {};
  std::string digits;
  for (const std::string_view group : groups) {
    if (!are_digits(group) || (!digits.empty() && group.size() != 2 && group.size() != 3))
      return {};
    digits += group;
  }
  return digits;
}

bool has_exponent(std::string_view cell) {
  const std::size_t at = cell.find_first_of("eE");
  return at != std::string_view::npos && at > 0 && cell.find_first_not_of("0123456789.,+-") == at &&
         are_digits(cell.substr(std::min(cell.find_first_not_of("+-", at + 1), cell.size())));
}

/// Calls `visit` with each number of a list or a fraction, without its sign, that has a mark.
void for_marked_numbers(std::string_view cell, const std::function<void(std::string_view)>& visit) {
  if (cell.find_first_of(".,") == std::string_view::npos) return;
  while (!cell.empty()) {
    const std::string_view number = cell.substr(0, cell.find_first_of(" /+-"));
    if (number.find_first_of(".,") != std::string_view::npos) visit(number);
    cell.remove_prefix(std::min(number.size() + 1, cell.size()));
  }
}

/// As `6.000` or `120,000`.
bool has_two_readings(std::string_view number) {
  const std::size_t mark = number.find_first_of(".,");
  return mark <= 3 && are_digits(number.substr(0, mark)) && number[0] != '0' &&
         number.substr(mark + 1) == "000";
}

std::string readings_text(std::string_view number) {
  return fmt::format("{0} could be {1} or {1}000", quote(number),
                     number.substr(0, number.size() - 4));
}

}  // namespace

bool DecimalMark::learn(std::string_view cell) {
  bool has_doubt = false;
  for_marked_numbers(cell, [&](std::string_view number) {
    if (has_two_readings(number)) {
      has_doubt = true;
    } else if (cell_integer(number, separator_)) {
      // A value is whole, so its last mark either parts two groups or has only zeros after it.
      const bool ends_in_point = number[number.find_last_of(".,")] == '.';
      (ends_in_point != ungrouped(number, separator_).has_value() ? is_point_ : is_comma_) = true;
    }
  });
  return has_doubt;
}

std::string DecimalMark::settled(std::string_view cell) {
  std::string plain;
  const char* rest = cell.data();
  for_marked_numbers(cell, [&](std::string_view number) {
    if (!has_two_readings(number)) return;
    const std::size_t at = number.size() - 4;
    // Whoever parts fields by commas has no decimal comma, unless some cell shows one.
    const bool is_plain_group = !has_evidence() && separator_ == ',' && number[at] == ',';
    if (is_point_ == is_comma_ && !is_plain_group)
      throw UsageError("{}, and the other cells do not settle it; write it in plain digits",
                       readings_text(number));
    mark_taken_ = is_comma_ ? ',' : '.';
    if (first_settled_.empty()) first_settled_ = number;
    plain.append(rest, number.data() + at).append(number[at] == mark_taken_ ? "" : "000");
    rest = number.data() + number.size();
  });
  return plain.append(rest, cell.data() + cell.size());
}

void DecimalMark::require_consistency() const {
  if (mark_taken_ == 0 || !(mark_taken_ == '.' ? is_comma_ : is_point_)) return;
  throw UsageError(
      "this cell has another decimal mark than earlier ones, so {}; write that in "
      "plain digits",
      readings_text(first_settled_));
}

std::string bare_cell(std::string_view cell) {
  std::string text(cell);
  if (std::ranges::any_of(text, [](unsigned char c) { return c > 127; })) {
    for (const char* space : {"\u00A0", "\u2009", "\u202F"}) text = replaced(text, space, " ");
    text = replaced(replaced(text, "\u2212", "-"), "\u2019", "'");
  }
  const std::string_view trimmed = trim(text);
  return std::string(trimmed.substr(trimmed.starts_with('\'') ? 1 : 0));
}

std::optional<Integer> cell_integer(std::string_view cell, char separator) {
  const bool is_negative = cell.starts_with('-');
  if (is_negative || cell.starts_with('+')) cell.remove_prefix(1);
  if (cell.size() > 2 * kMostDigits)
    throw UsageError("a number may have at most {} digits", kMostDigits);
  std::optional<std::string> digits = ungrouped(cell, separator);
  const std::size_t point = cell.find_last_not_of('0');
  if (!digits && point + 1 < cell.size() && point != std::string_view::npos &&
      cell.find_first_of(".,", point) == point && cell.find(cell[point]) == point)
    digits = ungrouped(cell.substr(0, point), 0);
  if (!digits) return {};
  const Integer size(*digits, 10);
  return is_negative ? Integer(-size) : size;
}

Value cell_scalar(std::string_view cell, char separator) {
  if (const std::optional<Integer> number = cell_integer(cell, separator)) return *number;
  if (const std::vector<std::string_view> parts = split(cell, '/'); parts.size() == 2) {
    const std::optional<Integer> above = cell_integer(trim(parts[0]), separator);
    const std::optional<Integer> below = cell_integer(trim(parts[1]), separator);
    if (above && below && *below > 0) return Fraction(Fraction(*above) / *below);
  }
  const std::string word = folded_name(cell);
  if (word == "none") return {};
  if (word == "true" || word == "false") return word == "true";
  if (has_exponent(cell)) {
    throw UsageError(
        "the spreadsheet has rounded this value to {}; format the cells as text, and enter or "
        "import their digits again",
        quote(cell));
  }
  throw UsageError("{} is not a whole number or a fraction", quote(cell));
}

Value::List cell_list(std::string_view cell, char separator) {
  Value::List items;
  for (const std::string_view word : words_of(cell)) items.push_back(cell_scalar(word, separator));
  return items;
}

bool is_rounded_from(const Value& claimed, const Value& found) {
  constexpr std::size_t kDigitsKept = 15;
  if (!claimed.is<Integer>() || !found.is<Integer>()) return false;
  const std::size_t digits = Integer(abs(found.as<Integer>())).get_str().size();
  if (digits <= kDigitsKept) return false;
  const Integer unit = power(10, digits - kDigitsKept);
  return claimed.as<Integer>() % unit == 0 &&
         abs(claimed.as<Integer>() - found.as<Integer>()) < unit;
}

std::string folded_name(std::string_view name) {
  std::string folded(trim(name));
  for (char& c : folded)
    c = c == '-' || c == ' ' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return folded;
}

}  // namespace census::detail
