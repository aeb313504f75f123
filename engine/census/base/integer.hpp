#pragma once

#include <gmpxx.h>

#include <cstdint>

namespace census {

using Integer = mpz_class;
using Fraction = mpq_class;

static_assert(sizeof(long) == sizeof(std::int64_t), "machine words pass through GMP as longs");

inline Integer factorial(std::uint64_t n) { return Integer::factorial(n); }

/// Zero unless 0 <= k <= n.
inline Integer binomial(std::int64_t n, std::int64_t k) {
  Integer result;
  if (0 <= k && k <= n) mpz_bin_uiui(result.get_mpz_t(), n, k);
  return result;
}

inline Integer power(const Integer& base, std::uint64_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

inline std::size_t bit_length(const Integer& n) { return mpz_sizeinbase(n.get_mpz_t(), 2); }

}  // namespace census
