// The method `components` and the parts of `recount`, against brute force. Small problems would use
// little of either, so some tests force the rest.

#include "support/families.hpp"
#include "support/random_model.hpp"

#include <census/platform/temporary_folder.hpp>
#include <enumerators/solvers/model/components/search.hpp>
#include <enumerators/solvers/model/constraint_model.hpp>
#include <enumerators/solvers/recount/flatzinc.hpp>
#include <enumerators/solvers/recount/parts.hpp>

#include <fmt/ranges.h>

#include <numeric>

namespace census::test {
namespace {

namespace components = detail::components;
using Parts = std::map<std::int64_t, Integer>;

/// Has gates, groups of which just one is true, repeated literals, and variables in no clause.
struct PlainCnf {
  long variables = pick(1, 12);
  std::vector<Longs> clauses;
  std::optional<std::set<long>> shown;

  PlainCnf() {
    for (long left = pick(0, 2 * variables); left > 0; --left) {
      const long form = pick(0, 7);
      Longs some(pick(form == 7 && pick(0, 20) == 0 ? 0 : 1, pick(0, 5) == 0 ? 9 : 3) +
                 (form < 5 ? 1 : 0));
      for (long& literal : some) literal = pick(1, variables) * (pick(0, 1) == 0 ? 1 : -1);
      clauses.push_back(some);
      for (std::size_t i = 1; form < 2 && i < some.size(); ++i) {
        for (std::size_t j = 0; j < (form == 0 ? 1 : i); ++j)
          clauses.push_back({-some[i], -some[j]});
      }
    }
    if (pick(0, 1) == 0) return;
    shown.emplace();
    for (long left = pick(0, variables); left > 0; --left) shown->insert(pick(1, variables));
  }

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("p cnf {} {}\n", variables, clauses.size());
    for (const Longs& clause : clauses) text += fmt::format("{} 0\n", fmt::join(clause, " "));
    return shown ? fmt::format("{}c p show {} 0\n", text, fmt::join(*shown, " ")) : text;
  }

  [[nodiscard]] std::vector<Solution> solutions() const {
    std::set<Solution> found;
    for (long bits = 0; bits < 1 << variables; ++bits) {
      const auto is_true = [&](long literal) {
        return (bits >> (std::abs(literal) - 1) & 1) == (literal > 0 ? 1 : 0);
      };
      if (!std::ranges::all_of(
              clauses, [&](const Longs& clause) { return std::ranges::any_of(clause, is_true); }))
        continue;
      std::vector<int> values;
      for (long var = 1; var <= variables; ++var) {
        if (!shown || shown->contains(var)) values.push_back(is_true(var) ? 1 : 0);
      }
      found.insert(sequence(values));
    }
    return {found.begin(), found.end()};
  }
};

Record cnf_of(const std::string& text) {
  return {{"file", InputFile{"f.cnf", std::make_shared<std::string>(text)}}};
}

Parts by_size(const std::vector<Solution>& solutions) {
  Parts parts;
  for (const Solution& solution : solutions)
    ++parts[std::ranges::count(solution, 1, &Pair::second)];
  return parts;
}

TEST(Components, RandomFormulasAgreeWithBruteForce) {
  int solvable = 0;
  for_random_cases(
      1500,
      [&] {
        const PlainCnf cnf;
        SCOPED_TRACE(cnf.text());
        const std::vector<Solution> expected = cnf.solutions();
        solvable += expected.size() > 1 ? 1 : 0;
        const Record plain = cnf_of(cnf.text());
        Record split = plain;
        split.set("statistic", "size");
        for (const char* method : {"auto", "components", "search", "recount"}) {
          EXPECT_EQ(count_of(job_of("model", plain, {.method = method}), any_runtime()),
                    expected.size())
              << method;
          EXPECT_EQ(
              evaluate(job_of("model", split, {.method = method, .by = "size"}), any_runtime()).by,
              by_size(expected))
              << method;
        }
        std::vector<Solution> listed =
            solutions_of(job_of("model", plain, {.goal = Question::Goal::list}));
        std::ranges::sort(listed);
        EXPECT_TRUE(listed == expected);
        expect_samples_among(
            job_of("model", plain, {.goal = Question::Goal::sample, .method = "components"}),
            expected);
      },
      [&] { return solvable >= 500; });
}

/// Variables of up to 64 values, of which few are possible.
components::Formula any_formula() {
  components::Formula formula;
  const bool is_projected = pick(0, 2) == 0;
  for (long size = 1; size < 3000;) {
    components::Formula::Variable& variable = formula.variables.emplace_back();
    const long highest = pick(0, 2) == 0 ? 63 : 2;
    for (const long wanted = pick(0, 3) == 0 ? 3 : 2; detail::size_of(variable.values) < wanted;)
      variable.values |= detail::only(static_cast<int>(pick(0, highest)));
    size *= detail::size_of(variable.values);
    variable.is_counted = !is_projected || pick(0, 2) != 0;
    if (!variable.is_counted || pick(0, 5) != 0) continue;
    for (int value = 0; value < 64; ++value) variable.shifts.push_back(pick(0, 70));
  }
  for (long left = pick(0, 40); left > 0; --left) {
    std::map<components::Var, detail::Bits> literals;
    for (long length = pick(2, 5); length > 0; --length) {
      const auto var = static_cast<components::Var>(pick(0, std::ssize(formula.variables) - 1));
      const detail::Bits all = formula.variables[var].values;
      const detail::Bits one =
          detail::only(pick(0, 1) == 0 ? detail::least_of(all) : detail::greatest_of(all));
      literals[var] = pick(0, 1) == 0 ? one : all ^ one;
    }
    if (literals.size() < 2) continue;
    components::Clause& clause = formula.clauses.emplace_back();
    for (const auto& [var, values] : literals) clause.push_back({var, values});
  }
  return formula;
}

/// The values of the counted variables in each solution, with 0 for the others.
void add_solutions(const components::Formula& formula, std::vector<int>& values,
                   std::set<std::vector<int>>& found) {
  if (values.size() < formula.variables.size()) {
    for (const int value : detail::members(formula.variables[values.size()].values)) {
      values.push_back(value);
      add_solutions(formula, values, found);
      values.pop_back();
    }
    return;
  }
  const auto holds = [&](const components::Literal& literal) {
    return (literal.values >> values[literal.var] & 1) != 0;
  };
  for (const components::Clause& clause : formula.clauses) {
    if (std::ranges::none_of(clause, holds)) return;
  }
  std::vector<int> shown = values;
  for (std::size_t var = 0; var < shown.size(); ++var)
    shown[var] *= formula.variables[var].is_counted ? 1 : 0;
  found.insert(shown);
}

TEST(Components, EveryWayToSplitGivesTheSameCountWithACacheThatKeepsForgetting) {
  for_random_cases(2000, [] {
    components::Formula formula = any_formula();
    std::set<std::vector<int>> solutions;
    std::vector<int> values;
    add_solutions(formula, values, solutions);
    formula.keeps_least_term = pick(0, 1) == 0;
    std::map<std::uint64_t, std::set<std::vector<int>>> by_shift;
    for (const std::vector<int>& solution : solutions) {
      std::uint64_t shift = 0;
      for (std::size_t var = 0; var < solution.size(); ++var) {
        if (!formula.variables[var].shifts.empty())
          shift += formula.variables[var].shifts[solution[var]];
      }
      by_shift[shift].insert(solution);
    }
    Integer expected;
    for (const auto& [shift, some] : by_shift) {
      if (expected == 0 || !formula.keeps_least_term) expected += Integer(some.size()) << shift;
    }

    const Runtime runtime({.threads = 1});
    const bool is_simplified = pick(0, 1) == 0;
    if (is_simplified) eliminate_defined(formula, runtime);
    detail::EliminationTree tree(formula.neighbours(runtime), formula.vertices(), runtime);
    const auto widest_narrow = static_cast<double>(pick(0, 8));
    for (double& bits : tree.bag_bits) bits = bits > widest_narrow ? 1000 : bits;
    components::Layout layout(formula, tree, runtime);
    layout.worth_oracle = pick(1, 10);
    components::Cache cache(one_of<double>({0, 400, 1500, 1e6}), 1, runtime);
    for (const std::uint64_t seed : {0, 1, 2}) {
      components::Counter counter(layout, cache, seed);
      while (!counter.advance(runtime)) continue;
      ASSERT_EQ(counter.count().count << counter.count().shift, expected);
      if (is_simplified || expected == 0 || !formula.keeps_least_term) continue;
      Random random(seed);
      const std::vector<int> drawn = counter.draw(random, runtime);
      values.assign(drawn.size(), 0);
      for (std::size_t var = 0; var < drawn.size(); ++var)
        values[layout.sources[var]] = layout.variables[var].is_counted ? drawn[var] : 0;
      EXPECT_TRUE(by_shift.begin()->second.contains(values));
    }
  });
}

std::string random_3sat(long variables, long clauses) {
  std::string text = fmt::format("p cnf {} {}\n", variables, clauses);
  std::mt19937_64 random(pick(0, 1 << 30));
  for (long i = 0; i < 3 * clauses; ++i)
    text += fmt::format("{}{} {}", random() % 2 == 0 ? "" : "-", 1 + random() % variables,
                        i % 3 == 2 ? "0\n" : "");
  return text;
}

TEST(Components, WideFormulasAgreeWithASearchOnAnyThreadsAndInLittleMemory) {
  for_random_cases(12, [] {
    const Record given = cnf_of(random_3sat(pick(110, 120), 470));
    const Runtime runtime(
        {.threads = pick(1, 4), .memory = one_of<std::uint64_t>({3 << 20, 1 << 30})});
    EXPECT_EQ(count_of(job_of("model", given, {.method = "components"}), runtime),
              count_of(job_of("model", given, {.method = "search"})));
  });
}

// A variable that only balances the sum would be removed, so this sum grades the count.
TEST(Components, ALongSumAndWideVariablesGiveTheirKnownCounts) {
  const auto count = [](const std::string& text) {
    const Record given{
        {"file", InputFile{"f.fzn", std::make_shared<std::string>(text + "solve satisfy;")}}};
    return count_of(job_of("model", given, {.method = "components"}));
  };
  const auto path = [](int length, int top, const char* link) {
    std::string text;
    for (int i = 0; i < length; ++i) text += fmt::format("var 0..{}: x{};\n", top, i);
    for (int i = 1; i < length; ++i)
      text += fmt::format("constraint {};\n", fmt::format(fmt::runtime(link), i - 1, i));
    return text;
  };
  std::vector<std::string> all;
  all.reserve(60);
  for (int i = 0; i < 60; ++i) all.push_back(fmt::format("x{}", i));
  for (const int chosen : {3, 20}) {
    EXPECT_EQ(
        count(path(60, 1, "int_lin_le([1,1],[x{},x{}],1)") +
              fmt::format("constraint int_lin_eq([{}],[{}],{});",
                          fmt::join(std::vector(60, -2), ","), fmt::join(all, ","), -2 * chosen)),
        binomial(61 - chosen, chosen));
  }
  EXPECT_EQ(count(path(30, 150, "int_le(x{},x{})")), binomial(180, 30));
  EXPECT_EQ(count(path(30, 99, "int_ne(x{},x{})")), 100 * power(99, 29));
}

TEST(Components, SamplesAreUniformAndRepeatOnAnyThreads) {
  const Job job = job_of("model",
                         cnf_of("p cnf 7 6\n1 2 3 0\n-1 -2 0\n-1 -3 0\n-2 -3 0\n-1 4 7 0\n5 -7 2 "
                                "0\nc p show 1 2 3 4 5 0\n"),
                         {.goal = Question::Goal::sample, .method = "components"});
  const auto draw = [&](unsigned threads) {
    std::map<Solution, int> times;
    Sampling sampling{Random(1), 11'000, [&](const Solution& sample) { ++times[sample]; }};
    job.method->sample(job, Runtime({.threads = threads}), sampling);
    return times;
  };
  const std::map<Solution, int> times = draw(1);
  EXPECT_EQ(times.size(), 11U);
  for (const auto& [solution, drawn] : times) EXPECT_NEAR(drawn, 1000, 130);
  EXPECT_TRUE(draw(3) == times);
}

// The independent sets of a grid of 12 x 12 are in OEIS A006506.
TEST(Components, ASavedCacheSparesMostOfTheWorkThatWasDone) {
  constexpr int kSide = 12;
  std::string text = fmt::format("p cnf {} {}\n", kSide * kSide, 2 * kSide * (kSide - 1));
  for (int cell = 1; cell <= kSide * kSide; ++cell) {
    if (cell % kSide != 0) text += fmt::format("-{} -{} 0\n", cell, cell + 1);
    if (cell > kSide) text += fmt::format("-{} -{} 0\n", cell, cell - kSide);
  }
  const Runtime runtime({.threads = 1});
  const components::Outline outline(
      *job_of("model", cnf_of(text)).params.model<detail::csp::ConstraintModel>()->network,
      components::Grading::Terms::all, runtime);
  components::Search whole(outline, runtime);
  ASSERT_TRUE(whole.attempt(1e12));
  const detail::TemporaryFolder folder;
  detail::Snapshot saved{{"the job"}, folder.write("cache", "")};
  components::Search stopped(outline, runtime);
  ASSERT_FALSE(stopped.attempt(0.9 * whole.work()));
  ASSERT_TRUE(stopped.snapshot(saved));
  components::Search resumed(outline, runtime);
  resumed.restore(saved);
  ASSERT_TRUE(resumed.attempt(0.4 * whole.work()));
  EXPECT_EQ(resumed.ways().count, Integer("162481813349792588536582997"));
}

TEST(Components, ADamagedCountIsNeverUsed) {
  const Runtime runtime({.threads = 1});
  components::Cache cache(1e6, 1, runtime);
  cache.put(components::Cache::Key(std::vector<detail::Bits>{1, 2}), {power(7, 40), 5}, 100);
  std::string saved;
  cache.save(1e6, [&](std::string_view piece) { saved += piece; });
  components::Cache(1e6, 1, runtime).load(saved);
  // The first byte of the second word says only how much work the count took.
  for (std::size_t byte = 9; byte < saved.size(); ++byte) {
    std::string damaged = saved;
    damaged[byte] ^= 4;
    EXPECT_THROW(components::Cache(1e6, 1, runtime).load(damaged), Disagreement) << byte;
  }
}

/// By the tree, and then by looking for the parts each time.
void expect_parts(detail::recount::Rules rules, const Parts& expected) {
  const Runtime runtime({.threads = 1});
  Job job = job_of("pawns", {});
  job.by = "size";
  detail::recount::Parts parts(std::move(rules), runtime);
  for (int way = 0; way < 2; ++way, parts.follows_tree = false)
    EXPECT_EQ(parts.count(job, 1e18, runtime).value().by, expected) << way;
}

TEST(RecountByParts, RandomFormulasAgreeWithBruteForce) {
  for_random_cases(1000, [] {
    const PlainCnf cnf;
    SCOPED_TRACE(cnf.text());
    const std::vector<Solution> all = cnf.solutions();
    expect_parts(detail::recount::read_cnf(cnf.text(), "", "size", Runtime()), by_size(all));
    expect_parts(detail::recount::read_cnf(cnf.text(), "", "", Runtime()),
                 all.empty() ? Parts() : Parts{{0, all.size()}});
  });
}

TEST(RecountByParts, RandomModelsAgreeWithBruteForce) {
  int taken = 0;
  for_random_cases(
      1500,
      [&] {
        const RandomModel model(pick(0, 1L << 40));
        SCOPED_TRACE(model.flatzinc());
        std::vector<std::string> counted;
        for (std::size_t i = 0; i < model.variables.size(); ++i) {
          if (model.variables[i].is_output) counted.push_back(fmt::format("x{}", i));
        }
        Parts expected;
        for (const Longs& values : model.solutions()) ++expected[values[0]];
        try {
          const Runtime runtime({.threads = 1});
          expect_parts(rules_of(detail::recount::read_flatzinc(model.flatzinc(), counted,
                                                               counted.at(0), runtime),
                                runtime),
                       expected);
          ++taken;
        } catch (const detail::recount::CannotRecount&) {
        }
      },
      [&] { return taken >= 500; });
}

// Independent sets of a path, whose size is the statistic or is held within bounds.
TEST(RecountByParts, ALongSumDoesNotJoinTheParts) {
  using detail::recount::Set;
  constexpr long kLength = 80;
  detail::recount::Rules rules;
  detail::recount::Sum size{{}, Set::between(20, 22)};
  for (detail::recount::Var var = 0; var < kLength; ++var) {
    size.terms.push_back({rules.add(2), {0, 1}});
    if (var > 0) rules.sums.push_back({{{var - 1, {0, 1}}, {var, {0, 1}}}, Set::at_most(1)});
  }
  const auto sets = [](long members) { return binomial(kLength + 1 - members, members); };
  rules.sums.push_back(size);
  expect_parts(rules, {{0, sets(20) + sets(21) + sets(22)}});
  rules.sums.back().allowed = Set::exactly(0);
  rules.sums.back().terms.push_back({rules.add(3, false), {-5, -9, -50}});
  rules.statistic = {{kLength, {1, 2, 3}}};
  expect_parts(rules, {{1, sets(5)}, {2, sets(9)}});
}

TEST(RecountByParts, OptionsAgreeOnAColourOrElseHaveItAlone) {
  detail::recount::Rules rules;
  rules.agreements.emplace_back();
  for (const long code : {1, 1, 2, 2, 2, 3})
    rules.agreements[0].terms.push_back({rules.add(2), {0, code}});
  expect_parts(rules, {{0, 1 + 2 + 7 + 1}});
}

}  // namespace
}  // namespace census::test
