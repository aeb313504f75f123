#include <census/io/codec.hpp>

#include <census/base/error.hpp>

namespace census::detail {
namespace {

void append(const Value& value, std::string& text) {
  if (value.is<std::string>()) {
    text += fmt::format("{}:{}", value.as<std::string>().size(), value.as<std::string>());
  } else if (value.is<InputFile>()) {
    const auto& [path, content] = value.as<InputFile>();
    text += fmt::format("file[{}:{} {}:", path.size(), path, content->size());
    text.reserve(text.size() + content->size() + 1024);  // It may be too large to move again.
    text.append(*content).append("]");
  } else if (value.is<Value::List>()) {
    text += '[';
    for (const Value& item : value.as<Value::List>()) {
      append(item, &item == value.as<Value::List>().data() ? text : text += ' ');
    }
    text += ']';
  } else {
    text += value.text();
  }
}

bool skip(std::string_view& text, std::string_view start) {
  const bool found = text.starts_with(start);
  text.remove_prefix(found ? start.size() : 0);
  return found;
}

Value take(std::string_view& text, int depth) {
  if (depth > 64) refuse_stored_value();
  if (skip(text, "none")) return {};
  if (skip(text, "true")) return true;
  if (skip(text, "false")) return false;
  if (skip(text, "file")) {
    const Value parts = take(text, depth + 1);
    Items items(parts);
    return InputFile{items.text(), std::make_shared<std::string>(items.text())};
  }
  if (skip(text, "[")) {
    Value::List items;
    for (; !skip(text, "]"); skip(text, " ")) items.push_back(take(text, depth + 1));
    return items;
  }
  const std::string digits(text.substr(0, text.find_first_not_of("-/0123456789")));
  text.remove_prefix(digits.size());
  Fraction number;
  if (number.set_str(digits, 10) != 0 || number.get_den() == 0) refuse_stored_value();
  if (!skip(text, ":")) return number;
  if (number < 0 || number > text.size()) refuse_stored_value();
  const std::string_view string = text.substr(0, number.get_num().get_ui());
  text.remove_prefix(string.size());
  return std::string(string);
}

}  // namespace

void refuse_stored_value() { throw UsageError("a stored value cannot be read"); }

std::string encode(const Value& value) {
  std::string text;
  append(value, text);
  return text;
}

Value decode(std::string_view text) {
  Value value = take(text, 0);
  if (!text.empty()) refuse_stored_value();
  return value;
}

const Value& Items::refuse() { refuse_stored_value(); }

}  // namespace census::detail
