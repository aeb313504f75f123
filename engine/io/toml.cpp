#include <census/io/toml.hpp>

#include <census/core/error.hpp>
#include <census/core/parse.hpp>
#include <census/core/text_file.hpp>

#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 64
// The parser asserts on some bad input that it goes on to report, and must not assume it away.
#define TOML_ASSERT(condition) static_cast<void>(0)
#undef NDEBUG
#include <toml++/toml.h>

namespace census::detail {
namespace {

/// The library limits nested values but not dotted keys, which it follows by recursion.
void refuse_deep_keys(std::string_view text, const std::string& path) {
  constexpr std::ptrdiff_t kMostDots = 1000;
  for_each_line(text, [&](std::uint64_t number, std::string_view line) {
    if (std::count(line.begin(), line.end(), '.') <= kMostDots) return;
    throw UsageError("{}:{}: a line may hold {} dots", path, number, kMostDots);
  });
}

Toml convert(const toml::node& node, const std::string& key, const std::string& path) {
  Toml result{.place = fmt::format("{}:{}", path, node.source().begin.line), .key = key};
  if (const toml::table* table = node.as_table()) {
    result.kind = Toml::Kind::table;
    std::map<toml::source_position, toml::key> written;
    for (const auto& entry : *table) written.emplace(entry.first.source().begin, entry.first);
    for (const auto& [position, name] : written) {
      result.items.push_back(convert(table->at(name), std::string(name.str()), path));
    }
  } else if (const toml::array* array = node.as_array()) {
    result.kind = Toml::Kind::array;
    for (const toml::node& item : *array) result.items.push_back(convert(item, key, path));
  } else if (node.is_string()) {
    result.scalar = node.as_string()->get();
  } else if (node.is_integer()) {
    result.scalar = node.as_integer()->get();
  } else if (node.is_boolean()) {
    result.scalar = node.as_boolean()->get();
  } else {
    throw UsageError(
        "{}: {} is a float or a date; write an exact number as a string, such as \"7/18\"",
        result.place, quote(key));
  }
  return result;
}

}  // namespace

const Toml* Toml::find(std::string_view name) const {
  for (const Toml& item : items) {
    if (item.key == name) return &item;
  }
  return nullptr;
}

void Toml::allow_keys(const std::vector<std::string>& names) const {
  if (kind != Kind::table) throw UsageError("{}: {} must be a table", place, key);
  for (const Toml& item : items) {
    if (contains(names, item.key)) continue;
    throw UsageError("{}: there is no key {}; the keys are {}", item.place, quote(item.key),
                     join(names));
  }
}

void Toml::require_format(int format, std::string_view files) const {
  if (const Toml* given = find("format"); given != nullptr && given->value() != Value(format))
    throw UsageError("{}: this version reads {} of format {}", given->place, files, format);
}

const std::string& Toml::text() const {
  if (!scalar.is<std::string>()) throw UsageError("{}: {} must be a string", place, key);
  return scalar.as<std::string>();
}

std::vector<std::string> Toml::texts() const {
  if (kind != Kind::array) return {text()};
  std::vector<std::string> all;
  all.reserve(items.size());
  for (const Toml& item : items) all.push_back(item.text());
  return all;
}

Value Toml::value() const {
  if (kind == Kind::table) throw UsageError("{}: {} cannot be a table", place, key);
  if (kind == Kind::scalar) return scalar;
  Value::List list;
  for (const Toml& item : items) list.push_back(item.value());
  return list;
}

Toml parse_toml(std::string_view text, const std::string& path) {
  refuse_deep_keys(text, path);
  try {
    return convert(toml::parse(text), "the file", path);
  } catch (const toml::parse_error& error) {
    const bool is_large = error.description().find("64 bits") != std::string_view::npos;
    throw UsageError("{}:{}: {}{}", path, error.source().begin.line, error.description(),
                     is_large ? "; write a large number as a string" : "");
  }
}

}  // namespace census::detail
