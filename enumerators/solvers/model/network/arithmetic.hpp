#pragma once

#include <enumerators/solvers/model/network/network.hpp>

// The functions of two integers, on values and on intervals. A finite operand has at most 63 bits,
// and a result that is too large is infinite, so nothing wraps.
namespace census::detail::csp {

constexpr Wide sum(Wide a, Wide b) { return is_infinite(a) ? a : is_infinite(b) ? b : a + b; }

constexpr Wide product(Wide a, Wide b) {
  if (a == 0 || b == 0) return 0;
  if (is_infinite(a) || is_infinite(b)) return (a < 0) == (b < 0) ? kInfinity : -kInfinity;
  return a * b;
}

/// The exponent is not negative.
Wide saturating_power(Wide base, Wide exponent);

/// The value of a function, as FlatZinc defines it: division truncates, and a remainder has the
/// sign of the dividend. There is none where the function is undefined.
inline std::optional<Wide> apply(const Constraint& function, Int a, Int b) {
  switch (function.kind) {
    case Kind::times: return Wide{a} * b;
    case Kind::div: return b != 0 ? std::optional<Wide>(a / b) : std::nullopt;
    case Kind::mod: return b != 0 ? std::optional<Wide>(a % b) : std::nullopt;
    case Kind::pow:
      if (b >= 0) return saturating_power(a, b);
      return a != 0 ? std::optional(1 / saturating_power(a, -b)) : std::nullopt;
    case Kind::abs: return magnitude(a);
    case Kind::square: return Wide{a} * a;
    case Kind::min: return std::min(a, b);
    case Kind::max: return std::max(a, b);
    default: return (*function.rows)[(a - 1) * function.numbers[0] + b - 1];
  }
}

/// Bounds on the result, from those on the arguments.
Bounds image(Kind function, Bounds a, Bounds b);
/// Bounds on argument 0 or 1, from its own and those on the other argument and the result.
Bounds preimage(Kind function, int argument, Bounds own, Bounds other, Bounds result);

}  // namespace census::detail::csp
