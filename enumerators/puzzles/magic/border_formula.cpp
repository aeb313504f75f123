// Let x and y mark how far the top row and the left column are from the magic sum. A pair of
// complements with difference d is worth x^d + x^-d in the row, the same in y in the column, and
// the same in xy or in x/y on one diagonal or the other. The borders are the constant term of the
// sum over all ways to deal the pairs, and that is its mean over the roots of unity of a high
// enough order. The mean is taken modulo several primes.

#include <enumerators/puzzles/magic/border.hpp>

#include <census/problem/job.hpp>

namespace census::detail {
namespace {

using Residue = std::uint64_t;
using ResidueProduct = __uint128_t;

bool is_prime(const Integer& number) { return mpz_probab_prime_p(number.get_mpz_t(), 30) != 0; }

/// A negative exponent gives a power of the inverse.
Integer power_modulo(const Integer& base, const Integer& exponent, const Integer& modulus) {
  Integer result;
  mpz_powm(result.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
  return result;
}

/// The generating function modulo a prime below 2^61, at the roots of unity of an odd prime order.
class BorderPolynomial {
 public:
  BorderPolynomial(int n, int order, const Integer& prime)
      : n_(n),
        order_(order),
        prime_(prime.get_ui()),
        minus_inverse_(-power_modulo(prime, -1, Integer(1) << 64).get_ui()) {
    Integer root = 1;
    for (int base = 2; root == 1; ++base) root = power_modulo(base, (prime - 1) / order, prime);
    std::vector<Residue> powers;  // In Montgomery's form, so that their products are plain.
    for (Integer next = (Integer(1) << 64) % prime; std::ssize(powers) < order;
         next = next * root % prime)
      powers.push_back(next.get_ui());
    for (int s = 0; s < order; ++s) {
      for (int pair = 0; pair < 2 * n - 2; ++pair) {
        const int exponent = s * (n * n - 1 - 2 * pair) % order;
        worths_.push_back((powers[exponent] + powers[(order - exponent) % order]) % prime_);
      }
    }
  }

  /// The sum of the values at (root^s, root^t) for t up to s, each as often as it occurs when the
  /// exponents are negated or exchanged.
  [[nodiscard]] Residue orbit_sum(int s, const Runtime& runtime) const {
    Pacer pacer(runtime);
    std::vector<Deals> deals(n_);
    ResidueProduct sum = 0;
    for (int t = 0; t <= s; ++t, pacer.step(n_ * n_))
      sum += ResidueProduct{value(s, t, deals)} << ((s > 0) + (t > 0) + (t < s));
    pacer.settle();
    return sum % prime_;
  }

 private:
  /// The worth of the deals so far, by the diagonals that have their pair.
  struct Deals {
    ResidueProduct neither, falling, rising, both;
  };

  /// Montgomery's reduction. Up to four products of a worth and a result give one below 2 primes.
  [[nodiscard]] Residue reduced(ResidueProduct sum) const {
    return (sum + ResidueProduct{static_cast<Residue>(sum) * minus_inverse_} * prime_) >> 64;
  }

  [[nodiscard]] const Residue* worths_at(int s) const {
    return &worths_[static_cast<std::size_t>(s % order_) * (2 * n_ - 2)];
  }

  /// Goes through the deals with i inner cells of the row filled, and j of the column. `waiting[j]`
  /// gathers the terms that lead to the next such deals. Its last entry is never read.
  [[nodiscard]] Residue value(int s, int t, std::vector<Deals>& waiting) const {
    const Residue* row = worths_at(s);
    const Residue* column = worths_at(t);
    const Residue* diagonal = worths_at(s + t);
    const Residue* antidiagonal = worths_at(s - t);
    const auto times = [](Residue a, Residue b) { return ResidueProduct{a} * b; };
    const int inner = n_ - 2;
    std::ranges::fill(waiting, Deals{});
    waiting[0].neither = ResidueProduct{1} << 64;
    for (int i = 0;; ++i) {
      for (int j = 0; j <= inner; ++j) {
        const int pair = i + j;
        const Deals& sums = waiting[j];
        const Residue neither = reduced(sums.neither);
        const Residue falling = reduced(sums.falling + times(neither, diagonal[pair]));
        const Residue rising = reduced(sums.rising + times(neither, antidiagonal[pair]));
        const Residue both = reduced(sums.both + times(falling, antidiagonal[pair + 1]) +
                                     times(rising, diagonal[pair + 1]));
        if (pair == 2 * inner) return both;
        const auto pass_on = [&](const Residue* line, Deals& next) {
          next.neither += times(neither, line[pair]);
          next.falling += times(falling, line[pair + 1]);
          next.rising += times(rising, line[pair + 1]);
          next.both += times(both, line[pair + 2]);
        };
        waiting[j] = {};
        pass_on(row, waiting[j]);
        pass_on(column, waiting[j + 1]);
      }
    }
  }

  int n_;
  int order_;
  Residue prime_;
  Residue minus_inverse_;
  std::vector<Residue> worths_;  ///< Of each pair at each power of the root.
};

Answer count_borders(const Job& job, const Runtime& runtime) {
  constexpr int kSymmetries = 8;
  const int n = job.params.number("n");
  // Every exponent is even and less than twice the order, so only 0 is a multiple of the order.
  int order = n * n * n / 2;
  while (!is_prime(order)) ++order;
  const Reservation memory(runtime, "the roots of unity", 32.0 * n * order);
  const Integer deals = binomial(2 * n - 2, 2) * binomial(2 * n - 4, n - 2) << (2 * n - 4);

  Integer count = 0;
  Integer modulus = 1;
  for (Integer prime = (Integer(1) << 60) / order * order + 1; modulus <= deals; prime += order) {
    if (!is_prime(prime)) continue;
    const BorderPolynomial polynomial(n, order, prime);
    std::vector<Residue> sums(order / 2 + 1);
    runtime.parallel_for(sums.size(), [&](std::uint64_t s) {
      sums[s] = polynomial.orbit_sum(static_cast<int>(s), runtime);
    });
    Integer mean = 0;
    for (const Residue sum : sums) mean += sum;
    mean *= power_modulo(Integer(order) * order * kSymmetries, -1, prime);
    // The Chinese remainder theorem.
    count += (mean + prime - count % prime) * power_modulo(modulus, -1, prime) % prime * modulus;
    modulus *= prime;
  }
  return {{{"count", count}}};
}

}  // namespace

Method borders_by_roots_of_unity() { return {.name = "formula", .evaluate = count_borders}; }

}  // namespace census::detail
