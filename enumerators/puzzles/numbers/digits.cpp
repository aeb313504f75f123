// Ball, chapter 1: signs between digits, so that they make a target.

#include <census/search/search.hpp>
#include <census/text/parse.hpp>
#include <enumerators/puzzles/numbers/digit_fractions.hpp>

namespace census::detail {
namespace {

constexpr std::string_view kSigns = " +-*/";
enum Sign { nothing, plus, minus, times, over };

/// Numerators and denominators are sums of products of separate runs of digits, so they are below
/// the number of digits times 10 to that power, and fit.
constexpr std::size_t kMostExactDigits = 36;
using Wide = __int128_t;

/// A solution is the sign before each digit.
class Signs {
 public:
  /// The value so far is `(sum + term * number) / under`, or with `number` dividing the term.
  struct State {
    Wide sum = 0;
    Wide term = 0;
    Wide under = 1;
    Wide number = 0;
    bool divides = false;
    int used = 0;
    int signs = 0;
  };

  explicit Signs(const Params& params)
      : digits_(params.text("digits")),
        target_(params.integer("target").get_si()),
        leading_minus_(params.flag("leading-minus")) {
    for (const Sign sign : {plus, minus, times, over}) {
      if (params.text("signs").find(kSigns[sign]) != std::string::npos) signs_.push_back(sign);
    }
  }

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.signs; }

  [[nodiscard]] bool solved(const State& s) const {
    if (s.used < std::ssize(digits_)) return false;
    const State end = closed(s);
    Wide wanted = 0;
    return end.under != 0 && !__builtin_mul_overflow(end.under, target_, &wanted) &&
           end.sum + end.term == wanted;
  }

  void children(const State& s, auto&& visit) const {
    if (s.used == std::ssize(digits_)) return;
    const int digit = digits_[s.used] - '0';
    if (s.used == 0) {
      visit(State{0, 1, 1, digit, false, 1, 0}, nothing);
      if (leading_minus_) visit(State{0, -1, 1, digit, false, 1, 1}, minus);
      return;
    }
    if (s.number != 0)
      visit(State{s.sum, s.term, s.under, 10 * s.number + digit, s.divides, s.used + 1, s.signs},
            nothing);
    const State end = closed(s);
    for (const Sign sign : signs_) {
      State child{end.sum, end.term, end.under, digit, sign == over, s.used + 1, s.signs + 1};
      if (sign == plus || sign == minus)
        child.sum += std::exchange(child.term, sign == plus ? end.under : -end.under);
      if (end.under != 0) visit(child, sign);
    }
  }

 private:
  /// With the last number taken into the term.
  static State closed(const State& s) {
    return s.divides ? State{s.sum * s.number, s.term, s.under * s.number}
                     : State{s.sum, s.term * s.number, s.under};
  }

  std::string digits_;
  std::vector<Sign> signs_;
  std::int64_t target_;
  bool leading_minus_;
};

std::unique_ptr<Tree> tree(const Job& job, const Runtime& runtime) {
  if (job.params.flag("fractions")) return fractions_tree(job, runtime);
  return tree_of(Signs(job.params), job, runtime);
}

std::string spell(const Params& params, const Solution& solution) {
  const std::vector<std::int64_t> n = numbers_of(solution);
  if (params.flag("fractions"))
    return fmt::format("{}/{}+{}/{}", n.at(0), n.at(1), n.at(2), n.at(3));
  std::string text;
  for (std::size_t i = 0; i < n.size(); ++i) {
    if (n[i] != nothing) text += kSigns.at(n[i]);
    text += params.text("digits").at(i);
  }
  return text;
}

/// Works the expression out, from the right, in exact fractions.
bool is_valid(const Params& params, const Solution& solution) {
  if (params.flag("fractions")) return fractions_obey(params, solution);
  const std::string& digits = params.text("digits");
  if (solution.size() != digits.size()) return false;
  Fraction total = 0;
  Fraction term = 1;
  std::string number;
  for (std::size_t i = digits.size(); i-- > 0;) {
    const std::int64_t sign = solution[i].second;
    const std::string allowed = ' ' + (i > 0                          ? params.text("signs")
                                       : params.flag("leading-minus") ? "-"
                                                                      : "");
    if (sign < nothing || sign > over || allowed.find(kSigns[sign]) == std::string::npos)
      return false;
    number = digits[i] + number;
    if (sign == nothing && i > 0) continue;
    if (number[0] == '0' && (number.size() > 1 || sign == over)) return false;
    const Integer value(std::exchange(number, ""));
    sign == over ? term /= value : term *= value;
    if (sign <= minus) total += (sign == minus ? -1 : 1) * std::exchange(term, 1);
  }
  return total == params.integer("target");
}

void resolve(Params& params, const Record& given) {
  const bool fractions = params.flag("fractions");
  if (fractions && given.find("digits") == nullptr) params.set("digits", "0123456789");
  if (fractions && given.find("target") == nullptr) params.set("target", 1);
  if (fractions && (given.find("signs") != nullptr || params.flag("leading-minus")))
    throw UsageError("<<fractions>> cannot be used with <<signs>> or <<leading-minus>>");
  const std::string& digits = params.text("digits");
  const std::size_t most = fractions ? kMostDigitsInFractions : kMostExactDigits;
  if (digits.empty() || digits.size() > most ||
      digits.find_first_not_of("0123456789") != std::string::npos)
    throw UsageError("<<digits>> must be 1 to {} digits, not {}", most, quote(digits));
  if (params.text("signs").find_first_not_of("+-*/") != std::string::npos)
    throw UsageError("<<signs>> must be some of +-*/, not {}", quote(params.text("signs")));
}

}  // namespace

Family digits() {
  return {
      .name = "digits",
      .summary = "signs between digits that make a target (Ball)",
      .parameters = {Parameter::integer("target", 100, -power(10, 18), power(10, 18), "the value"),
                     Parameter::text("digits", "123456789", "in order"),
                     Parameter::text("signs", "+-", "some of +-*/"),
                     Parameter::flag("leading-minus", "the first number may be negative"),
                     Parameter::flag("fractions",
                                     "a/b + c/d, in any order; by default 0 to 9 making 1")},
      .resolve = resolve,
      .methods = {search_method(tree)},
      .statistics = {"signs"},
      .spell = spell,
      .is_valid = is_valid,
      .help = {.examples = {"list digits", "count digits --signs '+-*/'",
                            "count digits --fractions"}},
  };
}

}  // namespace census::detail
