#pragma once

#include <census/problem/family.hpp>

// From the options as they were written to a job's parameters.
namespace census::detail {

/// A family's option or a `--for` index, as it was written.
struct Setting {
  std::string name;
  Value value;  ///< For a number, a string may hold a range or a formula.
  bool is_index = false;
  /// Internal: it belongs to a claim of format 1 or to a job in a checkpoint, and so keeps the
  /// reading that it had even where a new command would be refused as ambiguous.
  bool is_stored = false;
  /// Internal: a column of a claimed table gives its values. `value` is null, or else limits them.
  bool is_column = false;
};

/// Whether it is a text with two dots, as in `3..40`.
bool is_range(const Value& value);
/// Whether it is a `--for`, or a range on an option.
bool makes_index(const Family& family, const Setting& setting);

/// `k=3..6` as a setting. `what` names the option in an error.
Setting parse_assignment(std::string_view text, std::string_view what, bool is_index);

/// Throws UsageError unless it is from 2 to 2^64 - 1.
std::uint64_t parse_modulus(std::string_view text);

/// The options that splitting a count `by` a statistic sets. Throws UsageError if a setting is
/// given twice.
Record implied_options(const Family& family, const std::vector<Setting>& settings,
                       const std::string& by);

/// As `Family::params`, but with no model, and stored options keep their reading.
Params resolved(const Family& family, const Record& given, bool is_stored, const Runtime& runtime);
/// The parameters with their model, if the family has one.
Params with_model(const Family& family, Params params, const Runtime& runtime);

/// The parameters of one job. Throws UsageError if a setting is a range.
Params params_of(const Family& family, const std::vector<Setting>& settings, const std::string& by,
                 const Runtime& runtime);

}  // namespace census::detail
