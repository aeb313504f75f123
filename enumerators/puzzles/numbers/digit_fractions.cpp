#include <enumerators/puzzles/numbers/digit_fractions.hpp>

#include <census/search/search.hpp>

namespace census::detail {
namespace {

/// How many there are of each digit, in four bits.
using Stock = std::uint64_t;

Stock stock_of(std::int64_t number) {
  return (Stock{1} << 4 * (number % 10)) + (number < 10 ? 0 : stock_of(number / 10));
}

/// The search writes the fraction with the fewer digits, and then the other denominator, from which
/// the last number follows.
class Fractions {
 public:
  struct State {
    std::array<std::int64_t, 3> written{};  // a, b and d.
    Stock left;
    int part = 0;
    int length = 0;  // Of the part being written.
    int used = 0;    // By a and b.
  };

  explicit Fractions(const Params& params)
      : digits_(params.text("digits")), target_(params.integer("target").get_si()) {}

  [[nodiscard]] State root() const {
    Stock all = 0;
    for (const char digit : digits_) all += stock_of(digit - '0');
    return {.left = all};
  }

  [[nodiscard]] std::int64_t statistic(const State&) const { return 3; }

  [[nodiscard]] bool solved(const State& s) const {
    const std::optional<std::int64_t> c = numerator(s);
    if (!c || stock_of(*c) != s.left) return false;
    return 2 * s.used < std::ssize(digits_) ||
           std::pair(s.written[0], s.written[1]) <= std::pair(*c, s.written[2]);
  }

  void children(const State& s, auto&& visit) const {
    if (s.part < 2 && s.length > 0 && (s.part == 0 || excess(s) >= 0))
      visit(State{s.written, s.left, s.part + 1, 0, s.used});
    if (s.part < 2 && 2 * (s.used + 1) > std::ssize(digits_)) return;
    if (s.length > 0 && s.written[s.part] == 0) return;
    for (int digit = s.part > 0 && s.length == 0 ? 1 : 0; digit < 10; ++digit) {
      if ((s.left >> 4 * digit & 15) == 0) continue;
      State child{s.written, s.left - stock_of(digit), s.part, s.length + 1, s.used + (s.part < 2)};
      child.written[s.part] = 10 * child.written[s.part] + digit;
      if (s.part < 2 || numerator_may_fit(child)) visit(child);
    }
  }

  void solution(const State& s, SearchPath, Solution& out) const {
    const auto [first, second] =
        std::minmax({Pair{s.written[0], s.written[1]}, Pair{*numerator(s), s.written[2]}});
    out = {{0, first.first}, {1, first.second}, {2, second.first}, {3, second.second}};
  }

 private:
  /// c/d is this over b.
  [[nodiscard]] __int128_t excess(const State& s) const {
    return __int128_t{target_} * s.written[1] - s.written[0];
  }

  /// c only grows with d, while the digits left for it shrink.
  [[nodiscard]] bool numerator_may_fit(const State& s) const {
    __int128_t bound = s.written[1];
    for (auto left = std::ssize(digits_) - s.used - s.length; left > 0; --left) bound *= 10;
    return s.left != 0 && excess(s) * s.written[2] < bound;
  }

  [[nodiscard]] std::optional<std::int64_t> numerator(const State& s) const {
    if (s.part < 2 || s.length == 0 || excess(s) * s.written[2] % s.written[1] != 0) return {};
    return static_cast<std::int64_t>(excess(s) * s.written[2] / s.written[1]);
  }

  std::string digits_;
  std::int64_t target_;
};

}  // namespace

std::unique_ptr<Tree> fractions_tree(const Job& job, const Runtime& runtime) {
  return tree_of(Fractions(job.params), job, runtime);
}

bool fractions_obey(const Params& params, const Solution& solution) {
  const std::vector<std::int64_t> n = numbers_of(solution);
  if (n.size() != 4 || n[1] == 0 || n[3] == 0 || std::pair(n[0], n[1]) > std::pair(n[2], n[3]))
    return false;
  const std::string written = fmt::format("{}{}{}{}", n[0], n[1], n[2], n[3]);
  const std::string& digits = params.text("digits");
  return std::is_permutation(written.begin(), written.end(), digits.begin(), digits.end()) &&
         Integer(n[0]) * n[3] + Integer(n[2]) * n[1] == params.integer("target") * n[1] * n[3];
}

}  // namespace census::detail
