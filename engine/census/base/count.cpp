#include <census/base/count.hpp>

#include <array>
#include <stdexcept>

namespace census {
namespace {

constexpr int kPascalRows = 68;  // Row 67 is the last that fits a word.

constexpr auto kPascal = [] {
  std::array<std::array<std::uint64_t, kPascalRows>, kPascalRows> rows{};
  for (int n = 0; n < kPascalRows; ++n) {
    rows[n][0] = 1;
    for (int k = 1; k <= n; ++k) rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
  }
  return rows;
}();

}  // namespace

Count::Count(const Integer& value) : word_(value.get_ui()) {
  if (value < 0) throw std::logic_error("a count cannot be negative");
  if (!value.fits_ulong_p()) spill(value - word_);
}

Count Count::choose(std::int64_t n, std::int64_t k) {
  if (k < 0 || k > n) return 0;
  return n < kPascalRows ? Count(kPascal[n][k]) : Count(binomial(n, k));
}

Count Count::wide_product(const Count& a, const Count& b) {
  return Count(Integer(a.value() * b.value()));
}

void Count::spill(const Integer& amount) {
  if (!wide_) wide_ = std::make_unique<Integer>();
  *wide_ += amount;
}

void Count::carry() { spill(Integer(1) << 64); }

}  // namespace census
