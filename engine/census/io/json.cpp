#include <census/io/json.hpp>

#include <census/base/error.hpp>

#include <nlohmann/json.hpp>

namespace census::detail {
namespace {

nlohmann::ordered_json convert(const Value& value, bool small_numbers) {
  if (value.is_null()) return nullptr;
  if (value.is<bool>()) return value.as<bool>();
  if (value.is<Value::List>()) {
    auto items = nlohmann::ordered_json::array();
    for (const Value& item : value.as<Value::List>()) items.push_back(convert(item, small_numbers));
    return items;
  }
  if (small_numbers && value.is<Integer>() && abs(value.as<Integer>()) < kLargestJsonNumber) {
    return value.as<Integer>().get_si();
  }
  return value.text();
}

const nlohmann::ordered_json& member(const nlohmann::ordered_json& object, const std::string& key,
                                     std::string_view type) {
  const auto found = object.find(key);
  if (found == object.end() || found->type_name() != type)
    throw UsageError("the {} \"{}\" is missing", type, key);
  return *found;
}

}  // namespace

Json::Json(nlohmann::ordered_json value)
    : value_(std::make_unique<nlohmann::ordered_json>(std::move(value))) {}
Json::Json(Json&&) noexcept = default;
Json& Json::operator=(Json&&) noexcept = default;
Json::~Json() = default;

Json Json::object() { return Json(nlohmann::ordered_json::object()); }
Json Json::array() { return Json(nlohmann::ordered_json::array()); }
Json Json::result(const Value& value) { return Json(convert(value, false)); }
Json Json::plain(const Value& value) { return Json(convert(value, true)); }
Json Json::real(double value) { return Json(nlohmann::ordered_json(value)); }

Json Json::parse(std::string_view text, const std::string& path) {
  constexpr int kDeepest = 64;
  const auto shallow = [&](int depth, nlohmann::json::parse_event_t, nlohmann::ordered_json&) {
    if (depth > kDeepest)
      throw UsageError("{}: values may be nested at most {} deep", path, kDeepest);
    return true;
  };
  try {
    return Json(nlohmann::ordered_json::parse(text, shallow));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view reason = error.what();
    throw UsageError("{}: this is not JSON:{:.200}", path, reason.substr(reason.find(']') + 1));
  }
}

std::vector<Json> Json::items(const std::string& key) const {
  std::vector<Json> all;
  for (const auto& item : member(*value_, key, "array")) all.push_back(Json(item));
  return all;
}

double Json::number(const std::string& key) const { return member(*value_, key, "number"); }
std::string Json::text(const std::string& key) const { return member(*value_, key, "string"); }

Json& Json::set(const std::string& key, const Json& value) {
  (*value_)[key] = *value.value_;
  return *this;
}

Json& Json::push(const Json& value) {
  value_->push_back(*value.value_);
  return *this;
}

std::string Json::line() const {
  return value_->dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

Json to_json(const Record& record) {
  Json object = Json::object();
  for (const auto& [name, value] : record) object.set(name, value);
  return object;
}

}  // namespace census::detail
