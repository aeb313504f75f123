#include "support/families.hpp"

#include <census/search/digest_accumulator.hpp>

namespace census::test {
namespace {

using Keys = std::vector<std::uint64_t>;

Keys some_keys(std::size_t count) {
  Keys keys(count);
  std::uint64_t state = pick(0, 1'000'000);
  for (std::uint64_t& key : keys) key = state = mix(state);
  return keys;
}

void expect_mixed(const DigestAccumulator& accumulator, const Keys& sums) {
  std::uint64_t digest = 0;
  for (const std::uint64_t sum : sums) digest += mix(sum);
  EXPECT_EQ(accumulator.digest(), digest);
  EXPECT_EQ(accumulator.mixed(), sums.size());
}

TEST(Digest, OfOneKnownSolution) {
  EXPECT_EQ(digest_text(digest(sequence({0, 1, 2}))), "d2427be026c9e8b2");
}

TEST(Digest, RefusesPartsBeyond32Bits) {
  EXPECT_EQ(key({3, -1}), key({3, (std::int64_t{1} << 32) - 1}));
  EXPECT_THROW(key({0, -(std::int64_t{1} << 31) - 1}), UsageError);
  EXPECT_THROW(key({-1, 0}), UsageError);
  EXPECT_THROW(key({std::int64_t{1} << 32, 0}), UsageError);
}

TEST(DigestAccumulator, Products) {
  for_random_cases(300, [] {
    std::vector<Keys> lists(pick(0, 4));
    Keys sums{77};
    for (Keys& list : lists) {
      list = some_keys(sums.size() < 10 && pick(0, 5) == 0 ? pick(30'000, 70'000)
                                                           : pick(0, sums.size() < 999 ? 20 : 2));
      Keys longer;
      for (const std::uint64_t sum : sums) {
        for (const std::uint64_t key : list) longer.push_back(sum + key);
      }
      sums = longer;
    }
    std::vector<DigestAccumulator::Keys> spans(lists.begin(), lists.end());
    DigestAccumulator accumulator(any_runtime().simd());
    accumulator.product(77, spans);
    expect_mixed(accumulator, sums);
  });
}

void add_staircases(std::span<const std::uint64_t> table, std::size_t columns, std::size_t from,
                    std::uint64_t sum, Keys& sums) {
  if (table.empty()) return sums.push_back(sum);
  for (std::size_t c = from; c < columns; ++c) {
    add_staircases(table.subspan(columns), columns, c, sum + table[c], sums);
  }
}

TEST(DigestAccumulator, Staircases) {
  for_random_cases(200, [] {
    const std::vector<long> widest{5, 40'000, 400, 270, 62, 28, 18, 14, 12};
    const long rows = pick(0, 8);
    const std::size_t columns = pick(0, 3) == 0 ? widest[rows] : pick(1, 12);
    const Keys table = some_keys(rows * columns);
    Keys sums;
    add_staircases(table, columns, 0, 5, sums);
    DigestAccumulator accumulator(any_runtime().simd());
    accumulator.staircase(5, table, columns);
    expect_mixed(accumulator, sums);
  });
}

}  // namespace
}  // namespace census::test
