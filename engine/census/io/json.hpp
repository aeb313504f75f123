#pragma once

#include <census/base/value.hpp>

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>

namespace census::detail {

/// A JSON value. It keeps the library's heavy header in one source file.
class Json {
 public:
  static Json object();
  static Json array();
  /// Numbers as decimal strings, since JSON readers round large ones.
  static Json result(const Value& value);
  /// Integers as numbers while a double holds them exactly, and as strings beyond.
  static Json plain(const Value& value);
  static Json real(double value);

  /// Throws a UsageError that names the file.
  static Json parse(std::string_view text, const std::string& path);

  Json(Json&&) noexcept;
  Json& operator=(Json&&) noexcept;
  ~Json();

  Json& set(const std::string& key, const Json& value);
  Json& set(const std::string& key, const Value& value) { return set(key, plain(value)); }
  Json& push(const Json& value);

  // Each throws a UsageError if the key is missing or of another type.
  [[nodiscard]] std::vector<Json> items(const std::string& key) const;
  [[nodiscard]] double number(const std::string& key) const;
  [[nodiscard]] std::string text(const std::string& key) const;

  /// On one line, with its newline.
  [[nodiscard]] std::string line() const;

 private:
  explicit Json(nlohmann::ordered_json value);

  std::unique_ptr<nlohmann::ordered_json> value_;
};

inline constexpr int kJsonFormat = 1;
inline constexpr std::int64_t kLargestJsonNumber = std::int64_t{1} << 53;

Json to_json(const Record& record);

}  // namespace census::detail
