#include <census/problem/parameter.hpp>

#include <census/base/error.hpp>
#include <census/runtime/input_file.hpp>
#include <census/text/parse.hpp>

namespace census {
namespace {

/// The value that `text` spells for this parameter, or the text itself.
Value read(const Parameter& parameter, const std::string& text, const Runtime& runtime) {
  if (parameter.kind == Parameter::Kind::flag) {
    if (text == "true" || text == "yes" || text == "1") return true;
    if (text == "false" || text == "no" || text == "0") return false;
  } else if (parameter.kind == Parameter::Kind::integer) {
    if (parameter.allows_any && text == "any") return {};
    if (auto number = detail::try_parse_integer(text, option_text(parameter.name))) return *number;
  } else if (parameter.kind == Parameter::Kind::file) {
    return detail::read_input(text, Parameter::kLargestFile, runtime);
  }
  return text;
}

bool fits(const Parameter& parameter, const Value& value) {
  if (value.is_null()) return parameter.allows_any || parameter.default_value.is_null();
  if (parameter.kind == Parameter::Kind::flag) return value.is<bool>();
  if (parameter.kind == Parameter::Kind::text) return value.is<std::string>();
  if (parameter.kind == Parameter::Kind::file) return value.is<InputFile>();
  return value.is<Integer>() && value.as<Integer>() >= parameter.least &&
         (!parameter.most || value.as<Integer>() <= *parameter.most);
}

}  // namespace

Parameter Parameter::integer(std::string name, Value default_value, Integer least,
                             std::optional<Integer> most, std::string help) {
  return {.name = std::move(name),
          .help = std::move(help),
          .default_value = std::move(default_value),
          .least = std::move(least),
          .most = std::move(most)};
}

Parameter Parameter::integer_or_any(std::string name, Value default_value, Integer least,
                                    std::optional<Integer> most, std::string help) {
  Parameter parameter = integer(std::move(name), std::move(default_value), std::move(least),
                                std::move(most), std::move(help));
  parameter.allows_any = true;
  return parameter;
}

Parameter Parameter::flag(std::string name, std::string help) {
  return {std::move(name), std::move(help), Kind::flag, false};
}

Parameter Parameter::text(std::string name, Value default_value, std::string help) {
  return {std::move(name), std::move(help), Kind::text, std::move(default_value)};
}

Parameter Parameter::file(std::string name, std::string help) {
  return {std::move(name), std::move(help), Kind::file};
}

std::string Parameter::allowed() const {
  if (kind == Kind::flag) return "true or false";
  if (kind != Kind::integer) return kind == Kind::text ? "text" : "a path";
  return fmt::format("a whole number from {} {}{}", least, most ? "to " + most->get_str() : "up",
                     allows_any ? ", or any" : "");
}

Value Parameter::accept(const Value& given, const Runtime& runtime) const {
  Value value = given.is<std::string>() ? read(*this, given.as<std::string>(), runtime) : given;
  if (fits(*this, value)) return value;
  throw UsageError("<<{}>> must be {}, not {}", name, allowed(), detail::quote(given.text(",")));
}

const Value& Params::given(std::string_view name) const {
  const Value& value = at(name);
  if (value.is_null()) throw UsageError("<<{}>> needs a value here", name);
  return value;
}

int Params::number(std::string_view name) const {
  const Integer& value = integer(name);
  if (!value.fits_sint_p()) throw OutOfReach("<<{}>> is too large here: {}", name, value);
  return static_cast<int>(value.get_si());
}

std::optional<int> Params::optional_number(std::string_view name) const {
  return has(name) ? std::optional(number(name)) : std::nullopt;
}

}  // namespace census
