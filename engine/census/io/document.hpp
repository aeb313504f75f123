#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace census::detail {

/// Another program's answer in JSON, as a plain tree that keeps the order of its keys.
struct Document {
  /// Throws a UsageError if the text is not JSON.
  static Document parse(std::string_view json);

  [[nodiscard]] bool has(std::string_view wanted) const;
  /// Throws a UsageError if there is no such key.
  [[nodiscard]] const Document& at(std::string_view wanted) const;

  std::string key;              ///< Within its object.
  std::string text;             ///< Of a string.
  std::vector<Document> items;  ///< Of an object or an array.
};

}  // namespace census::detail
