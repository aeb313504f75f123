#include "support/families.hpp"
#include "support/shell.hpp"

namespace census::test {
namespace {

std::vector<long> leavers(long n, const Integer& step, long from, bool backwards) {
  std::vector<long> circle;
  circle.reserve(n);
  for (long i = 0; i < n; ++i) circle.push_back((from - 1 + (backwards ? n - i : i)) % n + 1);
  std::vector<long> order;
  for (long at = 0; !circle.empty(); circle.erase(circle.begin() + at)) {
    at = Integer((at + step - 1) % circle.size()).get_si();
    order.push_back(circle[at]);
  }
  return order;
}

Value as_value(const std::vector<long>& numbers) {
  return Value::List(numbers.begin(), numbers.end());
}

Integer any_step() {
  return one_of<Integer>(
      {pick(1, 4), pick(1, 12), pick(1, 3000), power(2, pick(58, 66)) + pick(-1, 1)});
}

TEST(Josephus, MatchesRemovingPeopleOneByOne) {
  for_random_cases(300, [] {
    const long n = pick(1, one_of<long>({10, 130, 3000}));
    const Integer step = any_step();
    const long keep = pick(1, std::min(n, 20L));
    const long from = pick(1, n);
    const long turn = pick(1, n);
    const bool backwards = pick(0, 1) == 1;
    const std::vector<long> order = leavers(n, step, from, backwards);
    std::vector<long> kept(order.end() - keep, order.end());
    std::sort(kept.begin(), kept.end());
    std::vector<long> runs{0};  // Those who stay come first.
    for (long place = 1; place <= n; ++place) {
      if (std::binary_search(kept.begin(), kept.end(), place) != (runs.size() % 2 == 1))
        runs.push_back(0);
      ++runs.back();
    }
    const Record expected{{"runs", as_value(runs)},
                          {"survivor", order.back()},
                          {"survivors", as_value(kept)},
                          {"leaver", order[turn - 1]},
                          {"order", as_value(order)}};

    const Runtime runtime = any_runtime();
    const Record given{
        {"n", n}, {"step", step}, {"keep", keep}, {"from", from}, {"backwards", backwards}};
    for (const Method& method : built_in_families().at("josephus").methods) {
      if (method.name == "turns" && n > 500) continue;  // Its work can be quadratic.
      if (method.list) {
        std::vector<long> listed;
        for (const Solution& line : solutions_of(
                 job_of("josephus", given, {.goal = Question::Goal::list, .method = method.name}),
                 runtime))
          listed.push_back(line.at(0).first);
        EXPECT_EQ(listed, order) << method.name;
      }
      for (const std::string& quantity : method.quantities) {
        if (quantity == "sizes") continue;
        Record asked = given;
        if (quantity == "leaver") asked.set("turn", turn);
        const Job job = job_of("josephus", asked, {.quantity = quantity, .method = method.name});
        EXPECT_EQ(evaluate(job, runtime).quantities.at(quantity).text(),
                  expected.at(quantity).text())
            << method.name;
      }
    }
  });
}

TEST(Josephus, SizesAtWhichAPlaceSurvives) {
  for_random_cases(200, [] {
    const long n = pick(6, 120);
    const Integer step = any_step();
    const long keep = pick(1, 4);
    const long from = pick(1, 6);
    const long place = pick(1, 12);
    const bool backwards = pick(0, 1) == 1;
    std::vector<long> sizes;
    for (long size = std::max(keep, from); size <= n; ++size) {
      const std::vector<long> order = leavers(size, step, from, backwards);
      if (std::count(order.end() - keep, order.end(), place) > 0) sizes.push_back(size);
    }
    const Job job =
        job_of("josephus",
               {{"n", n},
                {"step", step},
                {"keep", keep},
                {"from", from},
                {"backwards", backwards},
                {"place", place}},
               {.quantity = "sizes",
                .method = step != 1 && step < 3000 && pick(0, 1) == 1 ? "formula" : "recurrence"});
    EXPECT_EQ(evaluate(job, any_runtime()).quantities.at("sizes").text(), as_value(sizes).text());
  });
}

using JosephusProgram = Shell;

TEST_F(JosephusProgram, SweepsWriteTheSameBytesAsRowsOneByOne) {
  for_random_cases(80, [&] {
    const Integer first =
        one_of<Integer>({7, 9'000, 99'000, power(10, 12), power(2, 53) - 500, power(2, 62) - 500});
    const long stride = one_of<long>({1, 1, 3, 1000});
    const std::string range =
        fmt::format("{}..{}:{}", first, Integer(first + pick(0, 2500) * stride), stride);
    const std::string rest = fmt::format(
        " --step {} --from {} {} --threads {} --format {} | grep -v '^#'",
        one_of<long>({1, 2, 3, 7, 40}), pick(1, 7), pick(0, 1) == 1 ? "--backwards" : "",
        pick(1, 7),
        one_of<std::string>({"text", "csv", "jsonl", "markdown", "bfile --offset 9990"}));
    EXPECT_TRUE(output("census table josephus --n " + range + rest) ==
                output("census table josephus --for n=" + range + " --n 'abs(n)'" + rest))
        << range << rest;
  });
}

TEST_F(JosephusProgram, KnownValues) {
  EXPECT_EQ(output("census solve josephus --keep 2"), "16 31\n");
  EXPECT_EQ(output("for e in 2 3 4 5 6 9 18; do census solve josephus --n 1e$e; done | xargs"),
            "91 604 2692 92620 637798 672612260 774011304974515843\n");
  EXPECT_EQ(output("census list josephus --n 2e6 --place 2 | xargs"),
            "2 3 14 21 47 158 237 533 1199 4046 6069 13655 46085 103691 1181102 1771653\n");
  EXPECT_EQ(
      output("for t in 1 2 7 64; do for s in auto avx512 avx2 scalar; do census table josephus "
             "--n 1..1e7 --threads $t --simd $s | sha256sum; done; done | uniq"),
      "7789a299c38384b6e1102b6e401b42ffa4cde559fdf522b5dfdb2bb20cbfc4ee  -\n");
}

TEST_F(JosephusProgram, CirclesOfAnySize) {
  // With step 2, the survivor of 2^m + r is 2r + 1.
  EXPECT_EQ(
      output("census solve josephus --step 2 --n " + Integer(power(2, 300) + 12345).get_str()),
      "24691\n");
  EXPECT_EQ(output("census list josephus --n 10^40 --step 1234567 --limit 2"),
            "1234567\n2469134\n");
  // The first lap takes the even places, and the second starts with 3 and 7.
  EXPECT_EQ(
      output("census solve josephus --n 10^30 --step 2 --turn 500000000000000000000000000002"),
      "7\n");
}

}  // namespace
}  // namespace census::test
