#include <enumerators/puzzles/frames/cards_values.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>
#include <enumerators/puzzles/frames/border.hpp>

namespace census::detail {
namespace {

int value_of(std::string_view text) {
  return static_cast<int>(parse_integer(trim(text), message("each of <<values>>"),
                                        -CardValues::kLargest, CardValues::kLargest)
                              .get_si());
}

}  // namespace

CardValues::CardValues(const Params& params) {
  const Border border(params);
  const int cells = border.cells();
  if (cells > kMostCards) {
    throw UsageError("<<width>> and <<height>> make a frame of {} cards; the most is {}", cells,
                     kMostCards);
  }
  const std::string list =
      params.has("values") ? params.text("values") : fmt::format("1..{}", cells);
  std::int64_t given = 0;
  for (const std::string_view item : split(list, ',')) {
    const std::size_t dots = item.find("..");
    const int first = value_of(item.substr(0, dots));
    const int last = dots == std::string_view::npos ? first : value_of(item.substr(dots + 2));
    if (last < first) throw UsageError("the range {} in <<values>> must rise", quote(item));
    given += last - first + 1;
    for (int value = first; value <= last && given <= cells; ++value) rising.push_back(value);
  }
  if (given != cells) {
    throw UsageError("a frame of width {} and height {} needs {} values, but <<values>> gives {}",
                     border.width, border.height, cells, given);
  }
  std::sort(rising.begin(), rising.end());
}

}  // namespace census::detail
