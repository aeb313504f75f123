// Dudeney 381: the cards 1..N, or cards of given values, round a frame whose four sides have equal
// sums.

#include <enumerators/puzzles/frames/border.hpp>
#include <enumerators/puzzles/frames/cards_methods.hpp>
#include <enumerators/puzzles/frames/cards_values.hpp>

namespace census::detail {
namespace {

constexpr int kLongestSide = CardValues::kMostCards / 2;
constexpr int kLargestSum = kLongestSide * CardValues::kLargest;

void resolve(Params& params, const Record&) { (void)CardValues(params); }

bool is_valid(const Params& params, const Solution& solution) {
  const std::vector<std::int64_t> cards = numbers_of(solution);
  const std::vector<int> deck = CardValues(params).rising;
  return std::is_permutation(cards.begin(), cards.end(), deck.begin(), deck.end()) &&
         Border(params).has_equal_sides(cards, params.optional_number("sum"));
}

Group symmetries(const Params& params) {
  const Border border(params);
  Group group;
  for (const Border::Motion& motion : border.motions())
    group.motions.push_back(border.on_cells(motion));
  // No motion fixes a frame whose corners differ.
  if (!CardValues(params).has_repeats()) group.class_size = group.motions.size();
  return group;
}

Group side_orders(const Params& params) {
  const Border border(params);
  Group group = symmetries(params);
  if (group.class_size) *group.class_size *= border.side_orders();
  group.normalise = [border](Solution& frame) {
    std::vector<std::int64_t> cards = numbers_of(frame);
    for (int side = 0; side < 4; ++side)
      std::sort(cards.begin() + border.corner(side) + 1, cards.begin() + border.corner(side + 1));
    for (Pair& cell : frame) cell.second = cards[cell.first];
  };
  return group;
}

}  // namespace

Family card_frame() {
  const Method search = cards_by_search();
  return {
      .name = "card-frame",
      .summary = "cards 1..N round a frame whose four sides have equal sums (Dudeney 381)",
      .parameters = {Parameter::integer("width", 3, 2, kLongestSide, "cards along the top"),
                     Parameter::integer("height", 4, 2, kLongestSide, "cards down a side"),
                     Parameter::integer_or_any("sum", {}, -kLargestSum, kLargestSum,
                                               "the sum of each side"),
                     Parameter::text("values", {},
                                     "the cards, such as 0..4,2,2,7..9, if not 1..N")},
      .resolve = resolve,
      .methods = {revised_for_classes(search), cards_by_halves(), cards_by_dealing(),
                  by_least_members(search)},
      .statistics = {"sum"},
      .equivalences = {{"symmetry", symmetries}, {"side-order", side_orders}},
      .draw = draw_border,
      .is_valid = is_valid,
      .help = {.examples = {"solve card-frame --sum 18",
                            "count card-frame --width 5 --height 5 --by sum --json",
                            "list card-frame --up-to side-order",
                            "count card-frame --values 1..5,1..5 --up-to symmetry",
                            "table card-frame --for k=3..6 --width k --height k"}},
  };
}

}  // namespace census::detail
