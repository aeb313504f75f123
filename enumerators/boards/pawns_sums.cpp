#include <census/enumerators/boards/pawns_sums.hpp>

#include <census/core/count.hpp>

#include <numeric>

namespace census::detail {
namespace {

std::vector<Integer> binomials(int n) {
  std::vector<Integer> row{1};
  for (int k = 0; k < n; ++k) row.emplace_back(row.back() * (n - k) / (k + 1));
  return row;
}

/// Entry [p][o] is the ways to lay 2p pawns on the rows so far so that 2o columns are odd.
using Ways = std::vector<std::vector<Integer>>;

/// The ways after one more row that is not empty. It turns `a` odd columns even, and `b` even ones
/// odd.
Integer after_a_row(const Ways& before, int cols, int pairs, int odd, Pacer& pacer) {
  Integer ways;
  for (int b = 0; b <= odd; ++b) {
    for (int a = b == 0 ? 2 : b % 2; a + b <= 2 * pairs && odd + a <= cols; a += 2) {
      const std::vector<Integer>& earlier = before[pairs - (a + b) / 2];
      const int was_odd = odd - b + a;
      pacer.step();
      if (was_odd / 2 >= std::ssize(earlier) || earlier[was_odd / 2] == 0) continue;
      ways += earlier[was_odd / 2] *
              (Count::choose(was_odd, a) * Count::choose(cols - was_odd, b)).value();
      pacer.step(8 + bit_length(ways) / 16);
    }
  }
  return ways;
}

Answer by_rows(const Job& job, const Runtime& runtime) {
  const int rows = std::max(job.params.number("rows"), job.params.number("cols"));
  const int cols = std::min(job.params.number("rows"), job.params.number("cols"));
  const int pawns = job.params.number("pawns");
  if (pawns % 2 == 1 || pawns > rows * cols) return {{{"count", 0}}};
  const int pairs = pawns / 2;
  const double bytes = 32 + std::min(rows * cols / 8.0, 3.0 * pawns);
  runtime.require_memory(2 * bytes * (pairs + 1) * (std::min(cols, pairs) / 2.0 + 1),
                         "the table of ways");

  Ways ways(pairs + 1);
  for (int p = 0; p <= pairs; ++p) ways[p].resize(1 + std::min({cols / 2, p, pairs - p}));
  ways[0][0] = 1;
  Integer count = ways[pairs][0];
  for (int filled = 1; filled <= std::min(rows, pairs); ++filled) {
    const Ways before = ways;
    runtime.parallel_for(ways.size(), [&](std::uint64_t p) {
      Pacer pacer(runtime);
      for (int o = 0; o < std::ssize(ways[p]); ++o)
        ways[p][o] = after_a_row(before, cols, static_cast<int>(p), 2 * o, pacer);
      pacer.settle();
    });
    count += binomial(rows, filled) * ways[pairs][0];
  }
  return {{{"count", count}}};
}

/// The coefficient of x^k in (1 - x)^w (1 + x)^(n - w), by Krawtchouk's recurrence.
Integer krawtchouk(long n, long k, long w, Pacer& pacer) {
  Integer previous = 0;
  Integer present = 1;
  for (long i = 0; i < k; ++i) {
    previous *= i - n - 1;
    previous += present * (n - 2 * w);
    mpz_divexact_ui(previous.get_mpz_t(), previous.get_mpz_t(), i + 1);
    previous.swap(present);
    pacer.step(bit_length(present) / 256);
  }
  return present;
}

Answer by_characters(const Job& job, const Runtime& runtime) {
  const int rows = job.params.number("rows");
  const int cols = job.params.number("cols");
  const int pawns = job.params.number("pawns");
  if (pawns > rows * cols) return {{{"count", 0}}};
  runtime.charge((rows + 1.0) * (cols + 1.0) * (6.0 * pawns + 16));
  const std::vector<Integer> of_cols = binomials(cols);
  std::vector<Integer> parts = binomials(rows);
  runtime.parallel_for(parts.size(), [&](std::uint64_t flipped) {
    const long i = static_cast<long>(flipped);
    Pacer pacer(runtime);
    Integer sum;
    for (long j = 0; j <= cols; ++j) {
      sum += of_cols[j] * krawtchouk(rows * cols, pawns, i * (cols - j) + j * (rows - i), pacer);
    }
    parts[i] *= sum;
  });
  return {{{"count",
            Integer(std::accumulate(parts.begin(), parts.end(), Integer(0)) >> (rows + cols))}}};
}

}  // namespace

Method pawns_dp() { return {.name = "dp", .evaluate = by_rows}; }
Method pawns_formula() { return {.name = "formula", .evaluate = by_characters}; }

}  // namespace census::detail
