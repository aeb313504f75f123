// The count by characters. Give each line a sign, and each square the product of its row's and its
// column's. The count is the mean, over all signs, of the Krawtchouk polynomial K_k(t), where t is
// the sum of the squares' signs; a line that must be odd multiplies the term by its own sign. As t
// is the sum of the rows' signs times the sum of the columns', the mean of each power of t is a
// product of two moments, and the work does not grow with the board.

#include <enumerators/puzzles/pawns/rules.hpp>

#include <cmath>

namespace census::detail::pawn {
namespace {

/// The derivatives at 0 of cosh^n, or of sinh^n for odd lines: the moments of a sum of n signs.
std::vector<Integer> moments(long n, bool odd, long degree, const Runtime& runtime) {
  std::vector<Integer> all(degree + 1);
  // Entry j is the present derivative of the power n - 2j. Every other derivative is zero.
  const long first = odd ? n % 2 : 0;
  std::vector<Integer> of_power(std::min(n, degree) / 2 + 2, odd ? 0 : 1);
  if (odd && n <= degree) of_power[n / 2] = 1;
  for (long d = first; d <= degree; d += 2) {
    runtime.check();
    all[d] = of_power[0];
    for (long j = 0; j <= std::min(n, degree - d) / 2; ++j) {
      const long s = n - 2 * j;
      of_power[j] = of_power[j] * (s * s) + of_power[j + 1] * (odd ? s * (s - 1) : s * (1 - s));
    }
  }
  return all;
}

/// The counts for 0 to `most` pawns, by Krawtchouk's recurrence on the means of t^d K_k(t).
std::vector<Integer> counts_to(long most, const Rules& rules, bool odd_rows, bool odd_cols,
                               const Runtime& runtime) {
  const double size = static_cast<double>(most) + 1;
  const double bytes = 16 + size * std::log2(rules.squares()) / 8;
  runtime.require_memory(4 * size * bytes, "the table of moments");
  runtime.charge(size * size * (4 + bytes / 256));

  std::vector<Integer> present = moments(rules.rows, odd_rows, most, runtime);
  const std::vector<Integer> of_cols = moments(rules.cols, odd_cols, most, runtime);
  for (long d = 0; d <= most; ++d) present[d] *= of_cols[d];
  std::vector<Integer> previous(most + 1);
  std::vector<Integer> counts{present[0]};
  for (long k = 0; k < most; ++k) {
    runtime.check();
    for (long d = 0; d < most - k; ++d) {
      previous[d] *= k - rules.squares() - 1;
      previous[d] += present[d + 1];
      mpz_divexact_ui(previous[d].get_mpz_t(), previous[d].get_mpz_t(), k + 1);
    }
    previous.swap(present);
    counts.push_back(present[0]);
  }
  return counts;
}

Answer by_characters(const Job& job, const Runtime& runtime) {
  const Rules rules(job.params);
  const int squares = rules.squares();
  // The empty squares obey a rule of the same kind, and may be fewer.
  const auto of_pawns = [&](int most) {
    return counts_to(most, rules, rules.odd, rules.odd, runtime);
  };
  const auto of_empty_squares = [&](int most) {
    return counts_to(most, rules, rules.odd != (rules.cols % 2 == 1),
                     rules.odd != (rules.rows % 2 == 1), runtime);
  };
  Totals totals(job);
  if (const std::optional<int> k = rules.pawns) {
    if (*k <= squares)
      totals.add((2 * *k <= squares ? of_pawns(*k) : of_empty_squares(squares - *k)).back(), *k);
  } else if (!job.by.empty() || squares == 0) {
    const std::vector<Integer> sparse = of_pawns(squares / 2);
    const std::vector<Integer> dense = of_empty_squares((squares - 1) / 2);
    for (int i = 0; i <= squares; ++i)
      totals.add(2 * i <= squares ? sparse[i] : dense[squares - i], i);
  } else if (!rules.odd || (rules.rows + rules.cols) % 2 == 0) {
    // Over all k, only the two choices in which all signs are equal give a term.
    totals.add(power(2, (rules.rows - 1) * (rules.cols - 1)));
  }
  return totals.answer();
}

}  // namespace

Method formula_method() {
  return {.name = "formula",
          .evaluate = by_characters,
          .obstacle =
              [](const Job& job) {
                return Rules(job.params).diagonals ? message("take <<diagonals>> into account")
                                                   : "";
              },
          .plan = [](const Job&, double, const Runtime&) { return census::Plan(); }};
}

}  // namespace census::detail::pawn
