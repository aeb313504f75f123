// Dudeney 381: the cards 1..N round a frame whose four sides have equal sums.

#include <census/enumerators/frames/cards_counting.hpp>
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

bool obeys(const Params& params, const Solution& solution) {
  const Border border(params);
  const std::vector<std::int64_t> cards = numbers_of(solution);
  std::vector<std::int64_t> deck(border.cells());
  std::iota(deck.begin(), deck.end(), 1);
  return std::is_permutation(cards.begin(), cards.end(), deck.begin(), deck.end()) &&
         border.has_equal_sides(cards, params.optional_number("sum"));
}

/// No motion fixes a frame, as its corners differ.
Group symmetries(const Params& params) {
  const Border border(params);
  Group group;
  for (const Border::Motion& motion : border.motions())
    group.motions.push_back(border.on_cells(motion));
  group.class_size = group.motions.size();
  return group;
}

Group side_orders(const Params& params) {
  const Border border(params);
  Group group = symmetries(params);
  *group.class_size *= power(factorial(border.inside(0)) * factorial(border.inside(1)), 2);
  group.tidy = [border](Solution& frame) {
    std::vector<std::int64_t> cards = numbers_of(frame);
    for (int side = 0; side < 4; ++side)
      std::sort(cards.begin() + border.corner(side) + 1, cards.begin() + border.corner(side + 1));
    for (Pair& cell : frame) cell.second = cards[cell.first];
  };
  return group;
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
      .methods = {search<CardFrames>(), cards_by_halves(), cards_by_dealing()},
      .statistics = {"sum"},
      .equivalences = {{"symmetry", symmetries}, {"side-order", side_orders}},
      .obeys = obeys,
      .draw = draw_border,
      .examples = {"solve card-frame --sum 18",
                   "count card-frame --width 5 --height 5 --by sum --json",
                   "list card-frame --up-to side-order",
                   "table card-frame --for k=3..6 --width k --height k"},
  };
}

}  // namespace census::detail
