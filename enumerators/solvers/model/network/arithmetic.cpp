#include <enumerators/solvers/model/network/arithmetic.hpp>

#include <cmath>

namespace census::detail::csp {
namespace {

Bounds either_sign(Wide reach) { return {-reach, reach}; }

void widen(Bounds& hull, Wide value) {
  hull = {std::min(hull.least, value), std::max(hull.most, value)};
}

Bounds products(Bounds a, Bounds b) {
  Bounds hull{kInfinity, -kInfinity};
  for (const Wide x : {a.least, a.most}) {
    for (const Wide y : {b.least, b.most}) widen(hull, product(x, y));
  }
  return hull;
}

Bounds quotients(Bounds a, Bounds b) {
  Bounds hull{kInfinity, -kInfinity};
  for (const Wide x : {a.least, a.most}) {
    for (const Wide y : {b.least, b.most, Wide{-1}, Wide{1}}) {
      if (y != 0 && b.contains(y)) widen(hull, is_infinite(x) ? product(x, y) : x / y);
    }
  }
  return hull;
}

Bounds powers(Bounds a, Bounds b) {
  const Wide most = std::max<Wide>(saturating_power(a.reach(), std::max<Wide>(b.most, 0)), 1);
  if (a.least < 0) return either_sign(most);
  // A lower bound is never infinite, which would say that there is no value.
  return {a.least > 0 && b.least >= 0 ? std::min(saturating_power(a.least, b.least), Wide{1} << 100)
                                      : 0,
          most};
}

/// Rounded down. The number is not negative.
Wide square_root(Wide n) {
  if (n > kLargest) return kInfinity;
  auto root = static_cast<Int>(std::sqrt(static_cast<double>(static_cast<Int>(n)))) + 1;
  while (root * root > n) --root;
  return root;
}

}  // namespace

Wide saturating_power(Wide base, Wide exponent) {
  const Wide sign = base < 0 && exponent % 2 == 1 ? -1 : 1;
  if (magnitude(base) <= 1) return exponent == 0 ? 1 : sign * magnitude(base);
  Wide result = 1;
  for (; exponent > 0 && !is_infinite(result); --exponent)
    result = result >> 63 != 0 ? kInfinity : product(result, magnitude(base));
  return sign * result;
}

Bounds image(Kind function, Bounds a, Bounds b) {
  switch (function) {
    case Kind::times: return products(a, b);
    case Kind::div: return quotients(a, b);
    case Kind::mod: {
      const Wide most = sum(b.reach(), -1);
      return {std::min<Wide>(std::max(a.least, -most), 0),
              std::max<Wide>(std::min(a.most, most), 0)};
    }
    case Kind::pow: return powers(a, b);
    case Kind::abs: return {std::max<Wide>({a.least, -a.most, 0}), a.reach()};
    case Kind::square: {
      const Bounds size = image(Kind::abs, a, b);
      return {product(size.least, size.least), product(size.most, size.most)};
    }
    case Kind::min: return {std::min(a.least, b.least), std::min(a.most, b.most)};
    case Kind::max: return {std::max(a.least, b.least), std::max(a.most, b.most)};
    default: return {};
  }
}

Bounds preimage(Kind function, int argument, Bounds own, Bounds other, Bounds result) {
  switch (function) {
    case Kind::times:
      return other.contains(0) && result.contains(0) ? own : quotients(result, other);
    case Kind::div: {
      if (argument == 1) return result.contains(0) ? own : either_sign(other.reach());
      if (is_infinite(other.reach())) return own;
      const Bounds exact = products(result, other);
      return {sum(exact.least, 1 - other.reach()), sum(exact.most, other.reach() - 1)};
    }
    case Kind::pow:
      if (argument == 0) return other.least >= 1 ? either_sign(result.reach()) : own;
      return other.least >= 2 && !is_infinite(result.reach()) ? Bounds{own.least, 63} : own;
    case Kind::abs:
      if (argument == 1) return own;
      return {own.least > -result.least ? result.least : -result.most,
              own.most < result.least ? -result.least : result.most};
    case Kind::square: {
      const Wide below = std::clamp<Wide>(result.least - 1, 0, kLargest);
      return preimage(Kind::abs, argument, own, other,
                      {result.least > 0 ? square_root(below) + 1 : 0,
                       square_root(std::max<Wide>(result.most, 0))});
    }
    case Kind::min: return {result.least, other.least > result.most ? result.most : own.most};
    case Kind::max: return {other.most < result.least ? result.least : own.least, result.most};
    default: return own;
  }
}

}  // namespace census::detail::csp
