#include <enumerators/puzzles/moves/river.hpp>

#include <census/base/error.hpp>
#include <census/layers/shortest.hpp>
#include <census/text/parse.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {
namespace {

enum Place { near, far, island };
const std::vector<std::string> kPlaces{"near", "far", "island"};

std::string letters_of(const River& river, Bits group) {
  std::string letters;
  for (const int traveller : members(group & below(std::ssize(river.travellers))))
    letters += river.travellers[traveller];
  return letters;
}

/// The rules are asked once about every group, and looked up from then on.
class Crossings {
 public:
  struct State {
    std::uint64_t far : 31;
    std::uint64_t island : 31;
    std::uint64_t boat : 2;
  };

  explicit Crossings(const River& river)
      : all_(below(std::ssize(river.travellers))), island_(river.island) {
    for (Bits group = 0; group <= all_; ++group) {
      const std::string letters = letters_of(river, group);
      safe_.push_back(river.is_safe(letters));
      if (group != 0 && safe_.back() && river.can_sail(letters))
        loads_.push_back({group, river.may_land_on_island(letters)});
    }
  }

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const { return s.far == all_; }

  void children(const State& s, auto&& visit) const {
    const std::array<Bits, 3> groups{all_ ^ s.far ^ s.island, s.far, s.island};
    for (const auto& [load, may_land] : loads_) {
      if ((load & ~groups[s.boat]) != 0 || !safe_[groups[s.boat] ^ load]) continue;
      for (const Place to : {near, far, island}) {
        const bool is_open = to == island ? may_land && island_ != River::Island::none
                                          : s.boat == island || may_pass(load | s.island);
        if (to == s.boat || !is_open || !safe_[groups[to] | load]) continue;
        std::array<Bits, 3> after = groups;
        after[s.boat] ^= load;
        after[to] |= load;
        visit(State{after[far], after[island], static_cast<Bits>(to)},
              static_cast<std::int64_t>(4 * load + to));
      }
    }
  }

 private:
  struct Load {
    Bits group;
    bool may_land;
  };

  [[nodiscard]] bool may_pass(Bits together) const {
    return island_ != River::Island::stop && (island_ != River::Island::strict || safe_[together]);
  }

  Bits all_;
  River::Island island_;
  std::vector<bool> safe_;
  std::vector<Load> loads_;
};

class Banks final : public SolutionChecker {
 public:
  explicit Banks(River river)
      : river_(std::move(river)), places_(river_.travellers.size(), "near") {}

  [[nodiscard]] std::string spell(std::int64_t code) const override {
    return letters_of(river_, load_of(code)) + ':' +
           kPlaces[std::min<std::size_t>(code & 3, island)];
  }

  std::string play(std::string_view move) override {
    const std::vector<std::string_view> parts = split(move, ':');
    if (parts.size() != 2 || parts[0].empty() || !contains(kPlaces, parts[1]))
      return "a move is who goes, a colon, and near, far or island";
    const std::string from = std::exchange(boat_, parts[1]);
    if (from == boat_) return "the boat is there already";
    for (const char letter : parts[0]) {
      const std::size_t traveller = river_.travellers.find(letter);
      if (traveller == std::string::npos || places_[traveller] != from)
        return fmt::format("{} is not with the boat", quote({&letter, 1}));
      places_[traveller] = "boat";
    }
    if (!river_.can_sail(at({"boat"}))) return "the boat cannot go with that load";
    if (!river_.is_safe(at({"boat"}))) return "the boat is not safe";
    if (!river_.is_safe(at({from}))) return "those left behind are not safe";
    if (boat_ == "island" &&
        (river_.island == River::Island::none || !river_.may_land_on_island(at({"boat"}))))
      return "they cannot land there";
    if (from != "island" && boat_ != "island") {
      if (river_.island == River::Island::stop) return "the boat must stop at the island";
      if (river_.island == River::Island::strict && !river_.is_safe(at({"boat", "island"})))
        return "it is not safe to pass the island";
    }
    std::replace(places_.begin(), places_.end(), std::string("boat"), boat_);
    return river_.is_safe(at({boat_})) ? "" : "the place reached is not safe";
  }

  [[nodiscard]] bool is_won() const override { return at({"far"}) == river_.travellers; }

  [[nodiscard]] std::string picture() const override {
    const auto shown = [&](const std::string& place) {
      return fmt::format("{:<{}} {}", at({place}), places_.size(), boat_ == place ? "\\_/" : "   ");
    };
    return shown("near") + " ~~ " +
           (river_.island == River::Island::none ? "" : shown("island") + " ~~ ") +
           std::string(trim(shown("far")));
  }

 private:
  [[nodiscard]] std::string at(const std::vector<std::string>& places) const {
    std::string group;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      if (contains(places, places_[i])) group += river_.travellers[i];
    }
    return group;
  }

  River river_;
  std::vector<std::string> places_;
  std::string boat_ = "near";
};

}  // namespace

std::uint32_t load_of(std::int64_t code) { return code / 4; }

Family river_family(Family family, River (*river)(const Params&)) {
  family.resolve = [river](Params& params, const Record&) { (void)river(params); };
  family.methods.insert(family.methods.begin(),
                        shortest([river](const Job& job) { return Crossings(river(job.params)); }));
  const auto referee = [river](const Params& params) {
    return std::make_unique<Banks>(river(params));
  };
  return refereed(std::move(family), referee);
}

}  // namespace census::detail
