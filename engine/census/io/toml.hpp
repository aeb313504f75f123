#pragma once

#include <census/base/value.hpp>

#include <string>
#include <vector>

namespace census::detail {

inline constexpr std::uint64_t kLargestToml = 16 << 20;

/// A TOML value and where it was written. It keeps the library's heavy header in one source file.
/// Whatever throws here throws a UsageError that names the file and line.
struct Toml {
  enum class Kind { scalar, array, table };

  Kind kind = Kind::scalar;
  std::string place;        ///< `file:line`.
  std::string key;          ///< Its name in its table, or its array's.
  Value scalar;             ///< A boolean, an integer or a string.
  std::vector<Toml> items;  ///< In the order written.

  [[nodiscard]] const Toml* find(std::string_view name) const;
  /// Refuses any other key, and whatever is not a table.
  void allow_keys(const std::vector<std::string>& names) const;

  /// Returns the file's key `format`, which is 1 if absent, and refuses one above this.
  [[nodiscard]] int require_format(int format, std::string_view files) const;
  [[nodiscard]] const std::string& text() const;
  /// An array of strings, or one string.
  [[nodiscard]] std::vector<std::string> texts() const;
  /// A scalar or nested arrays of them.
  [[nodiscard]] Value value() const;
};

/// The text as a TOML string, with its quotes.
std::string toml_string(const std::string& text);

/// Floats and dates are refused: nothing here is approximate.
Toml parse_toml(std::string_view text, const std::string& path);

}  // namespace census::detail
