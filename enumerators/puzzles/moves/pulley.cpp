// Dudeney 377: people and a treasure come down from a tower in two baskets on a pulley.

#include <census/base/error.hpp>
#include <census/layers/shortest.hpp>
#include <census/text/parse.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {
namespace {

constexpr int kMostLoads = 12;

/// The treasure's weight, and then the people's.
std::vector<int> weights_of(const Params& params) {
  std::vector<int> weights{params.number("treasure")};
  for (const std::string_view weight : split(params.text("people"), ',')) {
    weights.push_back(static_cast<int>(
        parse_integer(trim(weight), message("an entry of <<people>>"), 1, 1'000'000).get_si()));
  }
  if (weights.size() > kMostLoads)
    throw UsageError("<<people>> may have at most {} entries", kMostLoads - 1);
  return weights;
}

/// A state is those on the ground.
struct Descents {
  explicit Descents(const Params& params)
      : all(below(std::ssize(weights_of(params)))), margin(params.number("margin")) {
    const std::vector<int> weights = weights_of(params);
    for (Bits load = 0; load <= all; ++load) {
      int weight = 0;
      for (const int one : members(load)) weight += weights[one];
      if (size_of(load) <= 2) baskets.emplace_back(load, weight);
    }
  }

  [[nodiscard]] Bits root() const { return 0; }
  [[nodiscard]] bool solved(Bits ground) const { return ground == all; }

  void children(Bits ground, auto&& visit) const {
    for (const auto& [down, falling] : baskets) {
      for (const auto& [up, rising] : baskets) {
        const bool is_gentle = (down | up) == 1 || falling - rising <= margin;
        if ((down & ground) == 0 && (up & ~ground) == 0 && falling > rising && is_gentle) {
          visit(ground ^ down ^ up, static_cast<std::int64_t>(down << kMostLoads | up));
        }
      }
    }
  }

  Bits all;
  int margin;
  std::vector<std::pair<Bits, int>> baskets;
};

/// `A/Bt` sends A down while B and the treasure come up.
class Tower final : public SolutionChecker {
 public:
  explicit Tower(const Params& params)
      : weights_(weights_of(params)),
        margin_(params.number("margin")),
        names_(std::string("tABCDEFGHIJK").substr(0, weights_.size())),
        top_(names_) {}

  [[nodiscard]] std::string spell(std::int64_t code) const override {
    return letters(code >> kMostLoads) + '/' + letters(code);
  }

  std::string play(std::string_view move) override {
    const std::vector<std::string_view> baskets = split(move, '/');
    if (baskets.size() != 2 || baskets[0].size() > 2 || baskets[1].size() > 2)
      return "a move is one or two going down, a slash, and up to two coming up";
    int excess = 0;
    std::string seen;
    for (const bool is_falling : {true, false}) {
      for (const char one : baskets[is_falling ? 0 : 1]) {
        const std::size_t i = names_.find(one);
        if (i == std::string::npos || (top_[i] == one) != is_falling ||
            seen.find(one) != std::string::npos)
          return fmt::format("{} is not by that basket", quote({&one, 1}));
        seen += one;
        top_[i] = is_falling ? ' ' : one;
        excess += is_falling ? weights_[i] : -weights_[i];
      }
    }
    if (excess <= 0) return "the falling basket is not the heavier";
    return seen == "t" || excess <= margin_ ? "" : "it would fall too fast";
  }

  [[nodiscard]] bool is_won() const override { return trim(top_).empty(); }

  [[nodiscard]] std::string picture() const override {
    std::string ground;
    std::copy_if(names_.begin(), names_.end(), std::back_inserter(ground),
                 [&](char one) { return top_.find(one) == std::string::npos; });
    return fmt::format("top: {}  ground: {}", top_, ground);
  }

 private:
  [[nodiscard]] std::string letters(Bits load) const {
    std::string group;
    for (const int one : members(load & below(std::ssize(names_)))) group += names_[one];
    return group;
  }

  std::vector<int> weights_;
  int margin_;
  std::string names_;
  std::string top_;
};

}  // namespace

Family dudeney_377() {
  Family family{
      .name = "dudeney-377",
      .summary = "people and a treasure come down a tower in two baskets",
      .parameters = {Parameter::text("people", "195,105,90", "their weights"),
                     Parameter::integer("treasure", 75, 1, 1'000'000, "its weight"),
                     Parameter::integer("margin", 15, 0, 10'000'000,
                                        "the most that baskets with a rider may differ")},
      .resolve = [](Params& params, const Record&) { (void)weights_of(params); },
      .methods = {shortest<Descents>()},
      .help = {.one_off = true},
  };
  return refereed(std::move(family), referee_of<Tower>);
}

}  // namespace census::detail
