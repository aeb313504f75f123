#include <census/io/document.hpp>

#include <census/base/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace census::detail {

// The library is told to keep nothing, since its own ordered objects take quadratic time.
Document Document::parse(std::string_view json) {
  using Event = nlohmann::json::parse_event_t;
  constexpr int kDeepest = 256;
  std::vector<Document> open(1);
  std::string key;
  const auto take = [&](int depth, Event event, nlohmann::ordered_json& parsed) {
    if (depth > kDeepest) throw UsageError("values may be nested at most {} deep", kDeepest);
    if (event == Event::key) {
      key = parsed;
    } else if (event == Event::value) {
      open.back().items.push_back(
          {std::exchange(key, ""), parsed.is_string() ? parsed.get<std::string>() : ""});
    } else if (event == Event::object_start || event == Event::array_start) {
      open.push_back({std::exchange(key, "")});
    } else {
      open[open.size() - 2].items.push_back(std::move(open.back()));
      open.pop_back();
    }
    return event != Event::value && event != Event::object_end && event != Event::array_end;
  };
  try {
    const auto ignored = nlohmann::ordered_json::parse(json, take);
  } catch (const nlohmann::json::exception&) {
    throw UsageError("this is not JSON: {:.100}", json);
  }
  return std::move(open[0].items.at(0));
}

bool Document::has(std::string_view wanted) const {
  return std::ranges::find(items, wanted, &Document::key) != items.end();
}

const Document& Document::at(std::string_view wanted) const {
  const auto found = std::ranges::find(items, wanted, &Document::key);
  if (found == items.end()) throw UsageError("the key \"{}\" is missing", wanted);
  return *found;
}

}  // namespace census::detail
