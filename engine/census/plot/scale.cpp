#include <census/plot/scale.hpp>

#include <census/base/error.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace census::detail {
namespace {

constexpr int kMostTicks = 10;

std::string power_of_ten(long exponent) {
  constexpr std::array kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char c : std::to_string(exponent)) text += c == '-' ? "⁻" : kRaised[c - '0'];
  return text;
}

/// Of a long number whose end matters, it shows only the end.
std::string short_text(const Integer& number) {
  constexpr std::size_t kLongest = 7;
  const std::string digits = Integer(abs(number)).get_str();
  const std::string sign = number < 0 ? "−" : "";
  const std::size_t figures = digits.find_last_not_of('0') + 1;
  if (digits.size() <= kLongest) return sign + digits;
  if (figures > 3) return sign + "…" + digits.substr(digits.size() - kLongest + 1);
  return sign + digits[0] + (figures > 1 ? '.' + digits.substr(1, figures - 1) : "") + "×" +
         power_of_ten(std::ssize(digits) - 1);
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts the span into at most so many parts.
Integer round_step(const Integer& span, int parts) {
  for (Integer decade = power(10, std::max<std::size_t>(span.get_str().size(), 3) - 3);;
       decade *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (decade * factor * parts >= span) return decade * factor;
    }
  }
}

}  // namespace

Magnitude Magnitude::of(long double value) {
  return {value, value != 0 ? static_cast<double>(std::log10(std::abs(value))) : 0};
}

std::optional<Magnitude> Magnitude::of(const Value& value) {
  if (value.is<bool>()) return of(value.as<bool>() ? 1.0L : 0.0L);
  if (!value.is<Integer>() && !value.is<Fraction>()) return {};
  long above = 0;
  long below = 0;
  const double mantissa = value.is<Integer>()
                              ? mpz_get_d_2exp(&above, value.as<Integer>().get_mpz_t())
                              : mpz_get_d_2exp(&above, value.as<Fraction>().get_num_mpz_t()) /
                                    mpz_get_d_2exp(&below, value.as<Fraction>().get_den_mpz_t());
  if (mantissa == 0) return Magnitude();
  return Magnitude{
      std::scalbln(static_cast<long double>(mantissa), std::max(above - below, -16'000L)),
      std::log10(std::abs(mantissa)) + static_cast<double>(above - below) * std::log10(2.0)};
}

ValueScale::ValueScale(std::vector<Magnitude> values) {
  constexpr double kDecadesOfLostValues = 1.3;
  constexpr double kFewestDecades = 3;
  constexpr double kLargestLinearPower = 300;
  if (values.empty()) return;
  std::sort(values.begin(), values.end());
  std::vector<double> exponents;
  for (const Magnitude& number : values) {
    is_whole_ &= number.value == std::floor(number.value);
    if (number.sign() != 0) exponents.push_back(number.exponent);
  }
  std::ranges::sort(exponents);
  if (!exponents.empty()) {
    lowest_power_ = std::floor(exponents.front());
    highest_power_ = std::ceil(exponents.back());
    is_logarithmic_ =
        std::abs(highest_power_) > kLargestLinearPower ||
        (exponents.back() - exponents.front() >= kFewestDecades &&
         exponents.back() - exponents[(exponents.size() - 1) / 2] >= kDecadesOfLostValues);
  }
  bottom_ = height(values.front());
  top_ = height(values.back());
  const long double margin =
      top_ > bottom_ ? (top_ - bottom_) / 40 : std::max(1.0L, std::abs(top_) / 40);
  bottom_ -= margin;
  top_ += margin;
}

long double ValueScale::height(const Magnitude& number) const {
  const double gap = std::max(1.0, (highest_power_ - lowest_power_) / kMostTicks);
  return is_logarithmic_ ? number.sign() * (number.exponent - lowest_power_ + gap) : number.value;
}

double ValueScale::place(const Magnitude& number) const {
  return static_cast<double>((height(number) - bottom_) / (top_ - bottom_));
}

PlotAxis ValueScale::axis(const std::string& title) const {
  PlotAxis made{title + (is_logarithmic_ ? " (logarithmic scale)" : "")};
  const auto add = [&](const Magnitude& number, const std::string& label) {
    if (place(number) >= 0 && place(number) <= 1) made.ticks.push_back({place(number), label});
  };
  if (is_logarithmic_) {
    const long step = round_step(Integer(static_cast<double>(top_ - bottom_)), kMostTicks).get_si();
    add({}, "0");
    for (auto k = static_cast<long>(lowest_power_); k <= static_cast<long>(highest_power_); ++k) {
      if (k % step != 0) continue;
      add({1, static_cast<double>(k)}, power_of_ten(k));
      add({-1, static_cast<double>(k)}, "−" + power_of_ten(k));
    }
    return made;
  }
  // The ticks are whole multiples of a unit.
  const long double decade = std::pow(10.0L, std::floor(std::log10(top_ - bottom_)) - 2);
  const long double unit = is_whole_ ? std::max(decade, 1.0L) : decade;
  const long step =
      round_step(Integer(static_cast<double>((top_ - bottom_) / unit)), kMostTicks).get_si();
  for (int i = 0; i <= kMostTicks; ++i) {
    const long double units = (std::ceil(bottom_ / unit / step) + i) * step;
    add(Magnitude::of(units * unit),
        is_whole_ ? short_text(Integer(static_cast<double>(units)) *
                               power(10, std::lround(std::log10(unit))))
                  : fmt::format("{:.6g}", static_cast<double>(units * unit)));
  }
  return made;
}

double IndexScale::place(const Integer& index) const {
  return Fraction(Fraction(2 * (index - first) + stride) / (2 * size() * stride)).get_d();
}

PlotAxis IndexScale::axis(const std::string& title) const {
  constexpr int kMostLabelled = 12;
  PlotAxis made{title};
  const Integer step = size() <= kMostLabelled ? stride : round_step(last - first, kMostTicks - 2);
  Integer index = size() <= kMostLabelled ? first : Integer((first / step - 1) * step);
  for (; index <= last; index += step) {
    if (index >= first) made.ticks.push_back({place(index), short_text(index)});
  }
  return made;
}

}  // namespace census::detail
