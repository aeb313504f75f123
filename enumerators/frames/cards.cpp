// Dudeney 381: the cards 1..N round a frame whose four sides have equal sums.

#include <census/enumerators/frames/cards_search.hpp>

namespace census::detail {
namespace {

constexpr int kLongestSide = CardFrames::kMostCards / 2;

void resolve(Params& params, const Record&) {
  if (const int cards = Border(params).cells(); cards > CardFrames::kMostCards) {
    throw UsageError("--width and --height make a frame of {} cards; the most is {}", cards,
                     CardFrames::kMostCards);
  }
}

}  // namespace

Family card_frame() {
  return {
      .name = "card-frame",
      .summary = "cards 1..N round a frame whose four sides have equal sums (Dudeney 381)",
      .parameters = {Parameter::integer("width", 3, 2, kLongestSide, "cards along the top"),
                     Parameter::integer("height", 4, 2, kLongestSide, "cards down a side"),
                     Parameter::integer_or_any("sum", {}, 0, 10'000, "the sum of each side")},
      .resolve = resolve,
      .methods = {search<CardFrames>()},
      .statistics = {"sum"},
      .draw = draw_border,
      .examples = {"solve card-frame --sum 18",
                   "count card-frame --width 5 --height 5 --by sum --json",
                   "list card-frame --format jsonl",
                   "table card-frame --for k=3..6 --width k --height k"},
  };
}

}  // namespace census::detail
