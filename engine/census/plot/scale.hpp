#pragma once

#include <census/base/value.hpp>
#include <census/plot/plot.hpp>

#include <compare>

// Where numbers lie on an axis of a plot, and how the axis is labelled.
namespace census::detail {

/// A number of any size, roughly.
struct Magnitude {
  /// A Boolean is 0 or 1. There is none for a value that is not a number.
  static std::optional<Magnitude> of(const Value& value);
  static Magnitude of(long double value);

  [[nodiscard]] int sign() const { return (value > 0) - (value < 0); }
  bool operator<(const Magnitude& other) const {
    return std::pair(value, sign() * exponent) <
           std::pair(other.value, other.sign() * other.exponent);
  }

  long double value = 0;  ///< It may be infinite.
  double exponent = 0;    ///< The logarithm of its size to base 10, unless it is 0.
};

/// It is logarithmic if most of the values would otherwise be lost near zero. Zero and negative
/// values then lie below a gap.
class ValueScale {
 public:
  explicit ValueScale(std::vector<Magnitude> values);

  [[nodiscard]] double place(const Magnitude& number) const;
  [[nodiscard]] PlotAxis axis(const std::string& title) const;

 private:
  [[nodiscard]] long double height(const Magnitude& number) const;

  bool is_logarithmic_ = false;
  bool is_whole_ = true;
  double lowest_power_ = 0;
  double highest_power_ = 0;
  long double bottom_ = 0;
  long double top_ = 1;
};

/// Whole numbers in equal steps, each in the middle of an equal share of the axis.
struct IndexScale {
  [[nodiscard]] Integer size() const { return (last - first) / stride + 1; }
  [[nodiscard]] double place(const Integer& index) const;
  [[nodiscard]] PlotAxis axis(const std::string& title) const;

  Integer first;
  Integer last;
  Integer stride = 1;
};

}  // namespace census::detail
