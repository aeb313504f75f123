// Dudeney 373 to 376.

#include <enumerators/puzzles/moves/river.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

#include <bit>

namespace census::detail {
namespace {

bool is_man(char traveller) { return traveller < 'a'; }
int men_in(std::string_view group) {
  return static_cast<int>(std::count_if(group.begin(), group.end(), is_man));
}

/// `ABCabc`: each man, and then what belongs to each.
std::string paired_letters(std::size_t men) {
  return std::string("ABCDEFGHIJ").substr(0, men) + std::string("abcdefghij").substr(0, men);
}

River of_couples(const Params& params) {
  const std::size_t seats = params.number("boat");
  const bool apart = params.flag("apart");
  River river{paired_letters(params.number("couples")), [=](std::string_view group) {
                return group.size() <= seats &&
                       (!apart || is_man(group.front()) == is_man(group.back()));
              }};
  river.island = static_cast<River::Island>(parse_choice(
      params.text("island"), option_text("island"), {"none", "stop", "pass", "strict"}));
  river.may_land_on_island = [=](std::string_view group) { return !apart || men_in(group) == 0; };
  if (parse_choice(params.text("jealous"), option_text("jealous"), {"no", "yes"}) == 0)
    return river;
  river.is_safe = [](std::string_view group) {
    const auto is_escorted = [&](char one) {
      return is_man(one) ||
             group.find(static_cast<char>(one - 'a' + 'A')) != std::string_view::npos;
    };
    return men_in(group) == 0 || std::all_of(group.begin(), group.end(), is_escorted);
  };
  return river;
}

/// The fewest times that anyone gets into the boat, over the shortest solutions.
Answer boardings(const Job& job, const Runtime& runtime) {
  std::optional<int> fewest;
  for_each_solution(Job(*job.family, job.params, {.goal = Question::Goal::list}), runtime,
                    Listing::kUnlimited, [&](const Solution& trips) {
                      int boarded = 0;
                      std::uint32_t aboard = 0;
                      for (const Pair& trip : trips) {
                        boarded += std::popcount(load_of(trip.second) & ~aboard);
                        aboard = load_of(trip.second);
                      }
                      fewest = std::min(fewest.value_or(boarded), boarded);
                    });
  return {{{"boardings", fewest ? Value(*fewest) : Value()}}};
}

/// The adults are A, B, ...; the sons are s and t, and the dog is d.
River of_household(const Params& params) {
  return {std::string("ABCDEFGHIJKL").substr(0, params.number("adults")) + "std",
          [](std::string_view group) {
            int weight = 0;
            for (const char one : group) weight += is_man(one) ? 150 : one == 'd' ? 30 : 75;
            return weight <= 150 && group != "d";
          }};
}

River of_sacks(const Params& params) {
  std::vector<long> shares;
  for (const std::string_view share : split(params.text("shares"), ','))
    shares.push_back(
        parse_integer(trim(share), message("an entry of <<shares>>"), 1, 1'000'000).get_si());
  if (2 * shares.size() > River::kMostTravellers)
    throw UsageError("<<shares>> may have at most {} entries", River::kMostTravellers / 2);
  const int most_watched = params.flag("pairs") ? 2 : 1;
  const auto is_safe = [=](std::string_view group) {
    long excess = 0;
    for (const char one : group) excess += is_man(one) ? -shares[one - 'A'] : shares[one - 'a'];
    return men_in(group) == 0 || men_in(group) > most_watched || excess <= 0;
  };
  return {paired_letters(shares.size()),
          [](std::string_view group) { return group.size() <= 2 && men_in(group) > 0; }, is_safe};
}

}  // namespace

Family couples() {
  return river_family(
      {.name = "couples",
       .summary = "jealous couples cross a river in the fewest trips (Dudeney 375, 376)",
       .parameters = {Parameter::integer("couples", 5, 0, River::kMostTravellers / 2, "how many"),
                      Parameter::integer("boat", 3, 1, River::kMostTravellers, "its seats"),
                      Parameter::text("island", "none", "none, stop, pass or strict"),
                      Parameter::text("jealous", "yes", "yes or no"),
                      Parameter::flag("apart", "no boat is mixed, and no man lands on the island")},
       .methods = {{.name = "listing",
                    .quantities = {"boardings"},
                    .evaluate = boardings,
                    .shares = {"search"}}},
       .help = {.examples = {"solve couples --couples 4 --boat 2 --island strict",
                             "table couples --couples 1..6 --boat 2..4"}}},
      of_couples);
}

Family dudeney_373() {
  return river_family({.name = "dudeney-373",
                       .summary = "a household and its dog cross in a boat that bears one adult",
                       .parameters = {Parameter::integer("adults", 2, 0, 12, "how many")},
                       .help = {.one_off = true}},
                      of_household);
}

Family dudeney_374() {
  return river_family(
      {.name = "dudeney-374",
       .summary = "men cross with their sacks, none alone with more than his share",
       .parameters = {Parameter::text("shares", "8,5,3", "the worth of each man's sack"),
                      Parameter::flag("pairs", "two men, too, may hold only their joint shares")},
       .help = {.one_off = true}},
      of_sacks);
}

}  // namespace census::detail
