#include <census/text/json.hpp>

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
  return parse_large(text, path, {}, {});
}

Json Json::parse_large(std::string_view text, const std::string& path,
                       const std::vector<std::string>& keys,
                       const std::function<void(const std::string&, const Json&)>& use) {
  using Event = nlohmann::json::parse_event_t;
  constexpr int kDeepest = 64;
  std::vector<std::string> open(kDeepest + 1);  // The latest key at each depth, from 1.
  const auto keeps = [&](int depth, Event event, nlohmann::ordered_json& parsed) {
    if (depth > kDeepest)
      throw UsageError("{}: values may be nested at most {} deep", path, kDeepest);
    if (event == Event::key) open[depth] = parsed;
    if (!use || event != Event::object_end || depth != std::ssize(keys) + 1 ||
        !std::equal(keys.begin(), keys.end(), open.begin() + 1))
      return true;
    use(open[depth], Json(std::move(parsed)));
    return false;
  };
  try {
    Json whole(nlohmann::ordered_json::parse(text, keeps));
    const nlohmann::ordered_json* inner = whole.value_.get();
    for (const std::string& key : keys) inner = &member(*inner, key, "object");
    return whole;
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

std::vector<std::pair<std::string, Json>> Json::members(const std::string& key) const {
  std::vector<std::pair<std::string, Json>> all;
  for (const auto& each : member(*value_, key, "object").items())
    all.emplace_back(each.key(), Json(each.value()));
  return all;
}

std::vector<std::string> Json::texts(const std::string& key) const {
  std::vector<std::string> all;
  for (const auto& item : member(*value_, key, "array")) {
    if (!item.is_string()) throw UsageError("the array \"{}\" must hold strings", key);
    all.push_back(item);
  }
  return all;
}

bool Json::has(const std::string& key) const { return value_->contains(key); }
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
