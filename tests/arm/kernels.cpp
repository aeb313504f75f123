// Run by scripts/test-arm: every kind of vector gives what plain code gives. It prints the kinds.

#include <census/base/solution.hpp>
#include <census/search/digest_accumulator.hpp>
#include <enumerators/puzzles/queens/queens_join_kernel.hpp>
#include <enumerators/puzzles/queens/queens_kernel.hpp>

#include <cstdio>

namespace {

bool counts_disjoint_pairs(census::Simd simd) {
  std::vector<std::uint64_t> sets(5000);
  for (std::size_t i = 0; i < sets.size(); ++i) sets[i] = census::mix(i) >> 44;
  const std::span<std::uint64_t> some = std::span(sets).first(100);
  const std::span<std::uint64_t> others = std::span(sets).subspan(100);
  std::uint64_t pairs = 0;
  for (const std::uint64_t one : some) {
    for (const std::uint64_t other : others) pairs += (one & other) == 0 ? 1 : 0;
  }
  return census::detail::count_disjoint(some, others, 20, simd) == pairs;
}

bool is_right(census::Simd simd) {
  std::vector<std::uint64_t> keys(3 * 37);
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = census::mix(i);
  std::uint64_t product = 0;
  std::uint64_t staircase = 0;
  for (int a = 0; a < 37; ++a) {
    for (int b = 0; b < 37; ++b) {
      for (int c = 0; c < 37; ++c) {
        const std::uint64_t mixed = census::mix(5 + keys[a] + keys[37 + b] + keys[74 + c]);
        product += mixed;
        staircase += a <= b && b <= c ? mixed : 0;
      }
    }
  }
  const std::span<const std::uint64_t> all = keys;
  std::array lists{all.first(37), all.subspan(37, 37), all.last(37)};
  census::DigestAccumulator accumulator(simd);
  accumulator.product(5, lists);
  accumulator.staircase(5, keys, 37);
  return accumulator.digest() == product + staircase &&
         census::detail::count_queens({(1 << 11) - 1, 0, 0}, simd) == 2680 &&
         counts_disjoint_pairs(simd);
}

}  // namespace

int main() {
  for (const census::Simd most : {census::Simd::scalar, census::Simd::neon, census::Simd::avx512}) {
    const census::Simd simd = census::detail::widest_simd(most);
    if (!is_right(simd)) return 1;
    std::printf("%s ", std::string(name_of(simd)).c_str());
  }
}
