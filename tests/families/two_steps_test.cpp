#include "support/families.hpp"

#include <enumerators/puzzles/circles/halves.hpp>
#include <enumerators/puzzles/circles/two_steps_sorting.hpp>

namespace census::test {
namespace {

/// A for those who have left, by counting one person at a time.
std::string counted_out(int people, int leavers, long step, int from = 0) {
  std::string row(people, 'B');
  for (long at = from, count = 0; leavers > 0; at = (at + 1) % people) {
    if (row[at] == 'A' || ++count % step != 0) continue;
    row[at] = 'A';
    --leavers;
  }
  return row;
}

std::string row_of(detail::Bits gone, int people) {
  std::string row;
  for (int place = 0; place < people; ++place) row += "BA"[gone >> place & 1];
  return row;
}

/// The least step, then the least smaller one, and the row.
Record least_pair(int pairs) {
  std::vector<std::string> rows{""};
  for (int step = 1;; ++step) {
    rows.push_back(counted_out(2 * pairs, pairs, step));
    for (int smaller = 1; smaller < step; ++smaller) {
      if (std::equal(rows[step].begin(), rows[step].end(), rows[smaller].begin(),
                     std::not_equal_to()))
        return {{"step", step}, {"smaller_step", smaller}, {"row", rows[smaller]}};
    }
  }
}

TEST(TwoSteps, AgreesWithTryingEveryPair) {
  for_random_cases(60, [] {
    const int pairs = static_cast<int>(pick(1, 11));
    const Job job = job_of("two-steps", {{"pairs", pairs}},
                           {.method = one_of<std::string>({"search", "simulation", "sorting"})});
    EXPECT_EQ(evaluate(job, any_runtime()).quantities, least_pair(pairs));
  });
}

TEST(TwoSteps, AllMethodsAgreeWhereTheSetMustGrow) {
  for_random_cases(6, [] {
    const Record given{{"pairs", pick(15, 18)}};
    const Answer plain = evaluate(job_of("two-steps", given, {.method = "simulation"}), Runtime());
    for (const char* method : {"search", "sorting"}) {
      EXPECT_EQ(evaluate(job_of("two-steps", given, {.method = method}), any_runtime()).quantities,
                plain.quantities)
          << method;
    }
  });
}

TEST(TwoSteps, HalvesAreRightAtEverySize) {
  for_random_cases(60, [] {
    const int pairs = static_cast<int>(pick(1, detail::HalfSet::kMostPairs));
    const long first = pick(1, 500);
    std::vector<detail::Bits> halves(pick(1, 50));
    detail::first_halves(pairs, first, halves);
    EXPECT_EQ(row_of(halves.back(), 2 * pairs),
              counted_out(2 * pairs, pairs, first + std::ssize(halves) - 1));
  });
}

TEST(TwoSteps, StayersAreRightAtEverySizeAndStep) {
  for_random_cases(60, [] {
    const int pairs = static_cast<int>(pick(1, detail::HalfSet::kMostPairs));
    const long first = pick(1, one_of<long>({500, 1L << 40}));
    std::vector<std::uint64_t> stayers(pick(1, 200));
    detail::last_halves(pairs, first, stayers);
    for (long step = first; const std::uint64_t half : stayers)
      EXPECT_EQ(half ^ detail::below(2 * pairs),
                detail::first_to_leave(2 * pairs, pairs, step++, 0));
  });
}

TEST(TwoSteps, StopsCleanlyWithoutMemory) {
  for (const char* method : {"search", "sorting"}) {
    EXPECT_THROW(evaluate(job_of("two-steps", {{"pairs", 31}}, {.method = method}),
                          Runtime({.memory = 4 << 20})),
                 ResourceError);
  }
}

TEST(Circles, RunsAndLeastStepsAgreeWithCountingOut) {
  for_random_cases(60, [] {
    const int people = static_cast<int>(pick(2, 12));
    const int keep = static_cast<int>(pick(1, people - 1));
    const long step = pick(1, 30);
    const std::string row = counted_out(people, people - keep, step);
    const Record given{{"n", people}, {"keep", keep}, {"step", step}};
    const Value runs = evaluate(job_of("josephus", given, {.quantity = "runs"}), any_runtime())
                           .quantities.at("runs");
    std::string spelled;
    int turn = 0;
    for (const Value& run : runs.as<Value::List>())
      spelled.append(run.as<Integer>().get_ui(), "BA"[turn++ % 2]);
    EXPECT_EQ(spelled, row);

    int tried = 0;
    while (counted_out(people, people - keep, tried / people + 1, tried % people) != row) ++tried;
    EXPECT_EQ(evaluate(job_of("ball-five-and-five", {{"row", row}}), Runtime()).quantities,
              (Record{{"from", tried % people + 1}, {"step", tried / people + 1}}));
  });
}

}  // namespace
}  // namespace census::test
