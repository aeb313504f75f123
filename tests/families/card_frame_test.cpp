#include "support/families.hpp"
#include "support/frames.hpp"
#include "support/shell.hpp"

#include <fmt/ranges.h>

#include <numeric>
#include <set>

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

std::vector<int> random_values(int width, int height, int least, int most, int step = 1) {
  std::vector<int> values(2 * width + 2 * height - 4);
  for (int& value : values) value = step * pick(least, most);
  return values;
}

Record frame_of(int width, int height, const std::vector<int>& values) {
  return {{"width", width}, {"height", height}, {"values", fmt::to_string(fmt::join(values, ","))}};
}

std::vector<Solution> every_frame(int width, int height, std::vector<int> cards) {
  std::vector<Solution> frames;
  std::sort(cards.begin(), cards.end());
  do {
    std::array<int, 4> sums{};
    for (int side = 0, cell = 0; side < 4; ++side, --cell) {
      for (int i = 0; i < (side % 2 == 0 ? width : height); ++i)
        sums[side] += cards[cell++ % cards.size()];
    }
    if (std::count(sums.begin(), sums.end(), sums[0]) == 4) frames.push_back(sequence(cards));
  } while (std::next_permutation(cards.begin(), cards.end()));
  return frames;
}

Solution with_sorted_sides(const Solution& frame, int width, int height) {
  std::vector<int> cards;
  for (const Pair& cell : frame) cards.push_back(static_cast<int>(cell.second));
  auto corner = cards.begin();
  for (const int side : {width, height, width, height}) {
    std::sort(corner + 1, corner + side - 1);
    corner += side - 1;
  }
  return sequence(cards);
}

TEST(CardFrame, GivenValuesMatchBruteForce) {
  int solvable = 0;
  for_random_cases(
      250,
      [&] {
        const int width = pick(2, 6);
        const int height = pick(2, 8 - width);
        const int most = width + height == 8 ? pick(0, 3) : pick(1, 12 - width - height);
        const std::vector<int> values =
            random_values(width, height, 0, most, one_of<int>({1, 4, 999}));
        Record given = frame_of(width, height, values);
        std::vector<Solution> expected = every_frame(width, height, values);
        solvable += !expected.empty();
        const auto sum_of = [&](const Solution& cards) { return top_sum(cards, width); };
        if (!expected.empty() && pick(0, 2) == 0) {
          const std::int64_t sum = sum_of(one_of(expected));
          given.set("sum", sum);
          std::erase_if(expected, [&](const Solution& cards) { return sum_of(cards) != sum; });
        }
        expect_solutions("card-frame", given, expected, sum_of);
        expect_classes("card-frame", given, "symmetry", expected,
                       [&](const Solution& cards) { return frame_images(cards, width, height); });
        std::map<Solution, std::vector<Solution>> reordered;
        for (const Solution& cards : expected)
          reordered[with_sorted_sides(cards, width, height)].push_back(cards);
        expect_classes("card-frame", given, "side-order", expected, [&](const Solution& cards) {
          std::vector<Solution> images;
          for (const Solution& image : frame_images(cards, width, height)) {
            const std::vector<Solution>& orders =
                reordered[with_sorted_sides(image, width, height)];
            images.insert(images.end(), orders.begin(), orders.end());
          }
          return images;
        });
      },
      [&] { return solvable >= 81; });
}

TEST(CardFrame, DigestsOfFourLongSidesAreThoseOfTheirLists) {
  int solvable = 0;
  for_random_cases(
      16,
      [&] {
        const bool is_small = pick(0, 1) == 0;
        const int width = is_small ? 5 : pick(6, 7);
        const int height = is_small ? 5 : pick(5, 7);
        const Record given =
            frame_of(width, height, random_values(width, height, 0, is_small ? 2 : 1));
        const std::vector<Solution> listed = solutions_of(job_of("card-frame", given));
        solvable += !listed.empty();
        EXPECT_EQ(evaluate(job_of("card-frame", given, {.digest = true}), any_runtime()).digest,
                  plain_digest(listed));
      },
      [&] { return solvable >= 6; });
}

TEST(CardFrame, ValuesMayBeNegative) {
  for_random_cases(40, [] {
    const int width = pick(2, 4);
    const int height = pick(2, 7 - width);
    const std::vector<int> values = random_values(width, height, -2, 1);
    const Record given = frame_of(width, height, values);
    const std::vector<Solution> expected = every_frame(width, height, values);
    std::map<std::int64_t, Integer> parts;
    for (const Solution& cards : expected) ++parts[top_sum(cards, width)];
    for (const char* method : {"search", "dealing"}) {
      const Job job = job_of("card-frame", given, {.method = method, .by = "sum"});
      EXPECT_EQ(evaluate(job, any_runtime()).by, parts);
    }
    std::vector<Solution> listed = solutions_of(job_of("card-frame", given), any_runtime());
    std::sort(listed.begin(), listed.end());
    EXPECT_TRUE(listed == expected);
    EXPECT_EQ(evaluate(job_of("card-frame", given, {.digest = true}), any_runtime()).digest,
              plain_digest(expected));
  });
}

TEST(CardFrame, TheMethodsAgreeOnTheClassesOfGivenValues) {
  for_random_cases(60, [] {
    const int width = pick(2, 7);
    const int height = pick(0, 1) == 0 ? std::min(width, 5) : pick(2, 10 - width);
    const Record given = frame_of(width, height, random_values(width, height, -1, pick(0, 4)));
    for (const char* up_to : {"", "symmetry", "side-order"}) {
      const auto by_sum = [&](const std::string& method) {
        const Job job =
            job_of("card-frame", given, {.method = method, .by = "sum", .up_to = up_to});
        return evaluate(job, any_runtime()).by;
      };
      EXPECT_EQ(by_sum("search"), by_sum("dealing")) << up_to;
      EXPECT_EQ(by_sum("canonical"), by_sum("dealing")) << up_to;
    }
  });
}

TEST(CardFrame, ClassesAreListedInThePlainOrder) {
  for (const int height : {3, 4}) {
    const Record given{{"width", 4}, {"height", height}};
    for (const char* up_to : {"symmetry", "side-order"}) {
      const Job job = job_of("card-frame", given, {.goal = Question::Goal::list, .up_to = up_to});
      std::vector<Solution> least = solutions_of(job_of("card-frame", given));
      std::erase_if(least, [&](const Solution& cards) { return job.group->least(cards) != cards; });
      EXPECT_TRUE(solutions_of(job) == least);
    }
  }
}

TEST(CardFrame, DealingDrawsUniformly) {
  const std::vector<std::pair<Record, std::string>> cases{
      {{}, ""},
      {{{"width", 3}, {"height", 3}}, ""},
      {frame_of(4, 3, {0, 0, 0, 1, 1, 1, 1, 2, 2, 2}), ""},
      {frame_of(3, 3, {-900, -900, 0, 0, 0, 0, 900, 900}), ""},
      {frame_of(4, 4, {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1}), "symmetry"}};
  for (const auto& [given, up_to] : cases) {
    std::map<Solution, double> drawn;
    for (const Solution& frame : solutions_of(job_of("card-frame", given, {.up_to = up_to})))
      drawn[frame] = 0;
    const std::size_t frames = drawn.size();
    ASSERT_GT(frames, 4U);
    constexpr int kEach = 60;
    Sampling sampling{Random(1), kEach * frames, [&](const Solution& frame) { ++drawn[frame]; }};
    const Job job = job_of("card-frame", given,
                           {.goal = Question::Goal::sample, .method = "dealing", .up_to = up_to});
    job.method->sample(job, Runtime(), sampling);
    EXPECT_EQ(drawn.size(), frames);
    double chi_square = 0;
    for (const auto& [frame, times] : drawn)
      chi_square += (times - kEach) * (times - kEach) / kEach;
    EXPECT_LT(chi_square, frames + 4 * std::sqrt(2 * frames));
  }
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
    for (const char* up_to : {"", "symmetry", "side-order"}) {
      const auto solutions = solutions_of(
          job_of("card-frame", {{"width", width}, {"height", height}}, {.up_to = up_to}),
          Runtime({.time_limit = Seconds(60)}), 10);
      EXPECT_EQ(std::set(solutions.begin(), solutions.end()).size(), 10U);
    }
  }
}

TEST(CardFrame, EvenValuesDoNotSeekAnOddSum) {
  std::vector<int> even;
  for (int value = 2; value <= 112; value += 2) even.push_back(value);
  const Job job = job_of("card-frame", frame_of(15, 15, even));
  EXPECT_EQ(solutions_of(job, Runtime({.time_limit = Seconds(60)}), 1).size(), 1U);
}

using CardFrameCommands = Shell;

TEST_F(CardFrameCommands, BadValuesAreRefused) {
  const std::string count = "census count card-frame --values ";
  expect_refusal(count + "1..9", "needs 10 values, but --values gives 9");
  expect_refusal(count + "1..1e6", "needs 10 values, but --values gives 1000000");
  expect_refusal(count + "10..1", "must rise");
  expect_refusal(count + "1..9,ten", "each of --values");
  expect_refusal(count + "1..9,1e7", "each of --values");
  expect_refusal(count + "0..9 --method dp", "cannot take --values other than 1..N");
  expect_refusal(count + "0..9 --method dealing --digest", "cannot give a --digest");
}

TEST_F(CardFrameCommands, CheckpointsOfTheFirstTreeResume) {
  EXPECT_EQ(output(R"(cp "$SOURCE"/tests/fixtures/format-1/card-*.db .
      resume() { census count card-frame --height 5 --digest "$@"; }
      resume --width 5 --checkpoint card-digest.db
      resume --width 4 --up-to symmetry --checkpoint card-symmetry.db
      resume --width 4 --up-to symmetry
      resume --width 5 --up-to side-order --checkpoint card-side-order.db
      resume --width 5 --up-to side-order)"),
            "626206464 b075ad67082a31a0\n673920 6312ff4cea41536e\n673920 6312ff4cea41536e\n"
            "60398 028aecc2718406ef\n60398 028aecc2718406ef\n");
}

}  // namespace
}  // namespace census::test
