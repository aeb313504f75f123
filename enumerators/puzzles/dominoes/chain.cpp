// Dudeney 379: chains whose two end tiles total the same as the tiles between them.

#include <census/layers/dp.hpp>
#include <census/search/search.hpp>
#include <enumerators/puzzles/dominoes/tiles.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {
namespace {

constexpr int kLargestSet = 14;  // Its 120 tiles fit two words.

class Chains {
 public:
  struct State {
    std::array<Bits, 2> used{};
    std::int16_t placed = 0;  // Values, which is one more than tiles.
    std::int16_t last = 0;
    std::int16_t ends = 0;
    std::int16_t inner = 0;
  };

  explicit Chains(const Params& params)
      : max_(params.number("max")),
        length_(params.number("length")),
        sum_(params.optional_number("sum")) {}

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const { return s.placed > length_; }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.inner; }

  void children(const State& s, auto&& visit) const {
    if (solved(s) || length_ > tiles_in_set(max_)) return;
    for (int pips = 0; pips <= max_; ++pips) {
      State child = s;
      ++child.placed;
      child.last = pips;
      if (s.placed > 0) {
        const int number = tile(s.last, pips);
        if ((s.used[number / 64] & only(number % 64)) != 0) continue;
        child.used[number / 64] |= only(number % 64);
        (s.placed == 1 || s.placed == length_ ? child.ends : child.inner) += s.last + pips;
      }
      if (can_balance(child)) visit(child, pips);
    }
  }

 private:
  [[nodiscard]] bool can_balance(const State& s) const {
    if (solved(s)) return s.ends == s.inner && s.inner == sum_.value_or(s.inner);
    return s.inner <= s.ends + 2 * max_ && std::max(s.ends, s.inner) <= sum_.value_or(4 * max_);
  }

  int max_;
  int length_;
  std::optional<int> sum_;
};

/// The second method. A chain's pattern says only which of its values are equal. Patterns whose
/// values weigh alike in the ends and in the middle are merged, and then given values.
class Patterns {
 public:
  Patterns(const Job& job, const Runtime& runtime)
      : max_(job.params.number("max")),
        length_(job.params.number("length")),
        sum_(job.params.optional_number("sum")),
        pacer_(runtime),
        counts_(job) {}

  Answer count() {
    if (length_ <= tiles_in_set(max_)) extend({0}, 1);
    for (const auto& [weights, patterns] : merged_) assign(weights, 0, {}, patterns);
    return counts_.answer();
  }

 private:
  using Weight = std::array<int, 2>;  // In the ends, and in the middle.

  [[nodiscard]] std::vector<Weight> weigh(const std::vector<std::int64_t>& pattern,
                                          int letters) const {
    std::vector<Weight> weights(letters);
    for (int i = 1; i < std::ssize(pattern); ++i) {
      for (const std::int64_t letter : {pattern[i - 1], pattern[i]})
        ++weights[letter][i > 1 && i < length_];
    }
    std::sort(weights.begin(), weights.end(),
              [](Weight a, Weight b) { return std::tie(a[1], a[0]) > std::tie(b[1], b[0]); });
    return weights;
  }

  void extend(std::vector<std::int64_t> pattern, int letters) {
    pacer_.step(8 * pattern.size());
    const int tiles = static_cast<int>(pattern.size()) - 1;
    if (!is_chain(pattern, max_, tiles)) return;
    const std::vector<Weight> weights = weigh(pattern, letters);
    int least_middle = 0;  // When the heaviest letters get the lowest values.
    for (int i = 0; i < letters; ++i) least_middle += i * weights[i][1];
    if (least_middle > sum_.value_or(4 * max_)) return;
    if (tiles == length_) {
      ++merged_[weights];
      return;
    }
    pattern.push_back(0);
    for (int letter = 0; letter <= std::min(letters, max_); ++letter) {
      pattern.back() = letter;
      extend(pattern, std::max(letters, letter + 1));
    }
  }

  void assign(std::span<const Weight> weights, Bits taken, Weight totals, const Integer& patterns) {
    pacer_.step();
    if (std::max(totals[0], totals[1]) > sum_.value_or(4 * max_)) return;
    if (weights.empty()) {
      if (totals[0] == totals[1] && totals[0] == sum_.value_or(totals[0]))
        counts_.add(patterns, totals[0]);
      return;
    }
    for (const int pips : members(below(max_ + 1) & ~taken)) {
      assign(weights.subspan(1), taken | only(pips),
             {totals[0] + pips * weights[0][0], totals[1] + pips * weights[0][1]}, patterns);
    }
  }

  int max_;
  int length_;
  std::optional<int> sum_;
  Pacer pacer_;
  Totals counts_;
  std::map<std::vector<Weight>, Integer> merged_;
};

bool is_valid(const Params& params, const Solution& solution) {
  const std::vector<std::int64_t> v = numbers_of(solution);
  const int length = params.number("length");
  if (!is_chain(v, params.number("max"), length)) return false;
  std::int64_t inner = 0;
  for (int i = 2; i < length; ++i) inner += v[i - 1] + v[i];
  return inner == v[0] + v[1] + v[length - 1] + v[length] &&
         inner == params.optional_number("sum").value_or(inner);
}

}  // namespace

Family domino_chain() {
  return {
      .name = "domino-chain",
      .summary = "chains of dominoes whose end tiles total the same as the rest (Dudeney 379)",
      .parameters = {max_pips(kLargestSet),
                     Parameter::integer("length", 5, 3, tiles_in_set(kLargestSet),
                                        "tiles in a chain"),
                     Parameter::integer_or_any("sum", 6, 0, 10'000,
                                               "the total of the two end tiles")},
      .methods = {search<Chains>(),
                  dp<Chains>(),
                  {.name = "patterns",
                   .evaluate =
                       [](const Job& job, const Runtime& runtime) {
                         return Patterns(job, runtime).count();
                       }},
                  by_least_members(search<Chains>())},
      .statistics = {"sum"},
      .equivalences = {{"symmetry",
                        [](const Params& params) { return reversal(params.number("length")); }}},
      .draw = draw_chain,
      .is_valid = is_valid,
      .help = {.examples = {"list domino-chain --up-to symmetry",
                            "count domino-chain --sum any --by sum"}},
  };
}

}  // namespace census::detail
