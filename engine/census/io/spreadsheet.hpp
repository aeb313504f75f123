#pragma once

#include <census/base/value.hpp>

#include <optional>

// Values as spreadsheets save them.
namespace census::detail {

/// A cell without the blanks around it, or the apostrophe that marks it as text.
std::string bare_cell(std::string_view cell);

/// What the numbers in a table show of its decimal mark, which decides whether `6.000` is 6 or
/// 6000.
class DecimalMark {
 public:
  explicit DecimalMark(char separator) : separator_(separator) {}

  /// Learns from a bare cell of numbers, and says whether it has one such as `6.000`.
  bool learn(std::string_view cell);
  [[nodiscard]] bool has_evidence() const { return is_point_ || is_comma_; }
  /// The cell with such numbers in plain digits. Throws UsageError if they could be either.
  std::string settled(std::string_view cell);
  /// Throws UsageError if later cells have put a settled one in doubt again.
  void require_consistency() const;

 private:
  char separator_;
  bool is_point_ = false;
  bool is_comma_ = false;
  std::string first_settled_;
  char mark_taken_ = 0;  // For that number.
};

/// A whole number in a bare cell: `-5`, `1,234,567`, `1 234` or `12.00`. In a file whose separator
/// is the comma, `1.234` is none. One such as `6.000` must have been settled by a DecimalMark.
std::optional<Integer> cell_integer(std::string_view cell, char separator);

/// Such a number, a fraction, a boolean or `none`. Throws a UsageError that says why not.
Value cell_scalar(std::string_view cell, char separator);

/// Several of them, with spaces between.
Value::List cell_list(std::string_view cell, char separator);

/// Whether `claimed` is what a spreadsheet, which keeps 15 digits, would make of `found`.
bool is_rounded_from(const Value& claimed, const Value& found);

/// A name with its case, and the difference between `-`, `_` and a space, taken out.
std::string folded_name(std::string_view name);

}  // namespace census::detail
