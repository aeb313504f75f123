#pragma once

#include <census/base/integer.hpp>

namespace census::detail::components {

/// The number `count * 2^shift`. Where only the least of a graded count's terms is wanted, it is
/// that term, and `shift` is its grade.
struct Ways {
  [[nodiscard]] bool is_zero() const { return sgn(count) == 0; }
  [[nodiscard]] std::size_t limbs() const { return mpz_size(count.get_mpz_t()); }

  void set(unsigned long small, std::uint64_t by = 0) {
    count = small;
    shift = by;
  }
  /// `other` is left with any value.
  void add(Ways& other, bool keeps_least_term) {
    if (other.is_zero()) return;
    if (is_zero() || other.shift < shift) {
      count.swap(other.count);
      std::swap(shift, other.shift);
    }
    if (other.is_zero() || (keeps_least_term && other.shift > shift)) return;
    if (other.shift > shift) other.count <<= other.shift - shift;
    count += other.count;
  }
  void multiply(mpz_srcptr factor, std::uint64_t by) {
    mpz_mul(count.get_mpz_t(), count.get_mpz_t(), factor);
    shift += by;
  }

  Integer count;
  std::uint64_t shift = 0;
};

}  // namespace census::detail::components
