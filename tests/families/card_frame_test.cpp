#include "support/families.hpp"
#include "support/frames.hpp"

#include <numeric>

namespace census::test {
namespace {

/// Every order of the cards, dropped only when a finished side differs from the top.
class Deals {
 public:
  Deals(int width, int height)
      : corners_{0, width - 1, width + height - 2, 2 * width + height - 3,
                 2 * width + 2 * height - 4},
        cards_(corners_[4]) {
    std::iota(cards_.begin(), cards_.end(), 1);
    deal(0);
  }

  std::vector<Solution> found;

 private:
  [[nodiscard]] int side(int i) const {
    return std::accumulate(&cards_[corners_[i]], cards_.data() + corners_[i + 1],
                           cards_[corners_[i + 1] % corners_[4]]);
  }

  void deal(int cell) {
    for (const int i : {1, 2}) {
      if (cell == corners_[i + 1] + 1 && side(i) != side(0)) return;
    }
    if (cell == corners_[4] && side(3) == side(0)) found.push_back(sequence(cards_));
    for (int other = cell; other < corners_[4]; ++other) {
      std::swap(cards_[cell], cards_[other]);
      deal(cell + 1);
      std::swap(cards_[cell], cards_[other]);
    }
  }

  std::array<int, 5> corners_;
  std::vector<int> cards_;
};

std::int64_t top_sum(const Solution& cards, int width) {
  const std::vector<std::int64_t> numbers = numbers_of(cards);
  return std::accumulate(numbers.begin(), numbers.begin() + width, std::int64_t{0});
}

bool differs_within_sides(const Solution& one, const Solution& other, int width, int height) {
  const auto same_card = [](Pair a, Pair b) { return a.second == b.second; };
  int corner = 0;
  for (const int side : {width, height, width, height}) {
    if (one[corner] != other[corner] ||
        !std::is_permutation(one.begin() + corner, one.begin() + corner + side - 1,
                             other.begin() + corner, same_card))
      return false;
    corner += side - 1;
  }
  return true;
}

TEST(CardFrame, MatchesBruteForce) {
  std::map<std::pair<int, int>, std::vector<Solution>> dealt;
  for_random_cases(80, [&] {
    const int width = pick(2, 5);
    const int height = pick(2, width == 4 ? 4 : 7 - width);
    if (!dealt.contains({width, height})) dealt[{width, height}] = Deals(width, height).found;
    const auto sum_of = [&](const Solution& cards) { return top_sum(cards, width); };
    std::vector<Solution> expected = dealt[{width, height}];
    Value sum;
    if (pick(0, 1) == 1) {
      sum = expected.empty() ? pick(0, 30) : sum_of(one_of(expected)) + pick(0, 1);
      std::erase_if(expected, [&](const Solution& cards) { return Value(sum_of(cards)) != sum; });
    }
    expect_solutions("card-frame", {{"width", width}, {"height", height}, {"sum", sum}}, expected,
                     sum_of);
    if (expected.size() > 10'000) return;
    const Record given{{"width", width}, {"height", height}, {"sum", sum}};
    expect_classes("card-frame", given, "symmetry", expected,
                   [&](const Solution& cards) { return frame_images(cards, width, height); });
    expect_classes("card-frame", given, "side-order", expected, [&](const Solution& cards) {
      std::vector<Solution> images;
      for (const Solution& image : frame_images(cards, width, height)) {
        std::copy_if(expected.begin(), expected.end(), std::back_inserter(images),
                     [&](const Solution& other) {
                       return differs_within_sides(image, other, width, height);
                     });
      }
      return images;
    });
  });
}

TEST(CardFrame, TheMethodsAgreeBeyondTheBruteForce) {
  for_random_cases(20, [] {
    const int width = pick(2, 9);
    const Record given{{"width", width}, {"height", pick(2, 11 - width)}};
    const auto by_sum = [&](const std::string& method) {
      return evaluate(job_of("card-frame", given, {.method = method, .by = "sum"}), any_runtime())
          .by;
    };
    EXPECT_EQ(by_sum("dp"), by_sum("search"));
    EXPECT_EQ(by_sum("dealing"), by_sum("search"));
  });
}

TEST(CardFrame, TheKernelAgreesWithTheListOnLongSides) {
  for (const Record& given :
       {Record{{"width", 3}, {"height", 6}}, Record{{"width", 5}, {"height", 4}, {"sum", 31}}}) {
    const std::vector<Solution> solutions = solutions_of(job_of("card-frame", given));
    EXPECT_EQ(count_of(job_of("card-frame", given)), solutions.size());
    EXPECT_EQ(evaluate(job_of("card-frame", given, {.digest = true}), Runtime()).digest,
              plain_digest(solutions));
  }
}

TEST(CardFrame, HugeFramesListTheirFirstSolutions) {
  for (const auto& [width, height] : {std::pair{8, 8}, {12, 9}, {17, 17}, {13, 21}}) {
    const auto solutions =
        solutions_of(job_of("card-frame", {{"width", width}, {"height", height}}),
                     Runtime({.time_limit = Seconds(60)}), 10);
    EXPECT_EQ(std::set(solutions.begin(), solutions.end()).size(), 10U);
  }
}

}  // namespace
}  // namespace census::test
