#include "support/families.hpp"
#include "support/shell.hpp"

#include <enumerators/puzzles/moves/frogs.hpp>

namespace census::test {
namespace {

/// Holds the search to a breadth-first search that knows only the referee, and tries every code.
void expect_as_refereed(std::string_view name, const Record& given, std::int64_t codes) {
  const Job job = job_of(name, given);
  struct Reached {
    std::vector<std::string> path;
    Integer ways;
  };
  const auto after = [&](const std::vector<std::string>& path) {
    std::unique_ptr<SolutionChecker> referee =
        job.family->method_named("replay")->as<detail::ReplayMethod>()->checker(job.params);
    for (const std::string& move : path) referee->play(move);
    return referee;
  };
  std::map<std::string, Reached> layer{{after({})->picture(), {{}, 1}}};
  std::set<std::string> seen;
  Integer count;
  int moves = -1;
  while (count == 0 && !layer.empty()) {
    ++moves;
    for (const auto& [picture, reached] : layer) seen.insert(picture);
    for (const auto& [picture, reached] : std::exchange(layer, {})) {
      const std::unique_ptr<SolutionChecker> here = after(reached.path);
      if (here->is_won()) count += reached.ways;
      std::set<std::string> words;
      for (std::int64_t code = 0; code < codes; ++code) words.insert(here->spell(code));
      for (const std::string& word : words) {
        const std::unique_ptr<SolutionChecker> next = after(reached.path);
        if (!next->play(word).empty() || seen.contains(next->picture())) continue;
        Reached& entry = layer[next->picture()];
        entry.ways += reached.ways;
        (entry.path = reached.path).push_back(word);
      }
    }
  }
  const Answer answer = evaluate(job, any_runtime());
  EXPECT_EQ(answer.quantities.at("count"), Value(count));
  EXPECT_EQ(answer.quantities.at("moves"), count == 0 ? Value() : Value(moves));
  if (name == "frogs") {
    const Answer swept = evaluate(job_of(name, given, {.method = "sweeps"}), any_runtime());
    EXPECT_EQ(swept.quantities, answer.quantities);
  }
  const std::vector<Solution> listed = solutions_of(job, any_runtime(), 200);
  EXPECT_EQ(std::set(listed.begin(), listed.end()).size(), std::min<Integer>(count, 200));
  for (const Solution& solution : listed) EXPECT_TRUE(job.family->is_valid(job.params, solution));
}

std::string numbers(long count, long least, long most) {
  std::string list;
  for (long i = 0; i < count; ++i) list += fmt::format("{}{}", i > 0 ? "," : "", pick(least, most));
  return list;
}

TEST(Moves, FrogsMatchTheirReferee) {
  for_random_cases(10, [] { expect_as_refereed("frogs", {{"n", pick(0, 6)}}, 7); });
}

TEST(Moves, JugsMatchTheirReferee) {
  for_random_cases(60, [] {
    const long drinkers = pick(0, 3);
    const long vessels = pick(1, 3);
    std::string goal = "any";
    for (long i = 1; i < vessels; ++i) goal += ',' + (pick(0, 1) == 0 ? "any" : numbers(1, 0, 2));
    const std::string sizes =
        vessels == 1 ? "6" : one_of<std::string>({"6,", "12,"}) + numbers(vessels - 1, 2, 7);
    expect_as_refereed(
        "jugs", {{"sizes", sizes}, {"drinkers", drinkers}, {"goal", drinkers > 0 ? Value() : goal}},
        12 * vessels);
  });
}

TEST(Moves, CrossingsMatchTheirReferee) {
  for_random_cases(12, [] {
    const long couples = pick(0, 2);
    expect_as_refereed("couples",
                       {{"couples", couples},
                        {"boat", pick(1, 3)},
                        {"apart", pick(0, 1) == 1},
                        {"jealous", one_of<std::string>({"yes", "no"})},
                        {"island", one_of<std::string>({"none", "stop", "pass", "strict"})}},
                       4 << 2 * couples);
    expect_as_refereed("dudeney-373", {{"adults", pick(0, 1)}}, 4 << 4);
    expect_as_refereed("dudeney-374", {{"shares", numbers(2, 1, 9)}, {"pairs", pick(0, 1) == 1}},
                       4 << 4);
    expect_as_refereed(
        "dudeney-377",
        {{"people", numbers(2, 2, 8)}, {"treasure", pick(1, 5)}, {"margin", pick(0, 4)}}, 8 << 12);
  });
}

TEST(Moves, SolitaireMatchesItsReferee) {
  for_random_cases(80, [] {
    const long cols = pick(3, 4);
    std::string grid = "o";
    for (long square = 1; square < 3 * cols; ++square)
      grid += (square % cols == 0 ? "\n" : "") +
              one_of<std::string>({"o", "o", "o", "o", ".", ".", ".", "#"});
    expect_as_refereed("solitaire",
                       {{"file", InputFile{"board", std::make_shared<std::string>(grid)}},
                        {"leave", pick(1, 3)},
                        {"last", one_of<Value>({"any", 1})}},
                       12 * cols);
  });
}

TEST(Moves, TheFrogsBoundsNeverPassTheTrueDistance) {
  for (int n = 1; n <= 8; ++n) {
    using Frogs = detail::FewFrogs;
    const Frogs frogs(job_of("frogs", {{"n", n}}).params);
    for (const bool from_start : {false, true}) {
      std::vector<Frogs::State> layer{from_start ? frogs.root() : frogs.goal()};
      std::set seen{layer[0]};
      for (int distance = 0; !layer.empty(); ++distance) {
        for (const Frogs::State& state : std::exchange(layer, {})) {
          ASSERT_LE(from_start ? frogs.lower_bound_back(state) : frogs.lower_bound(state),
                    distance);
          frogs.children(state, [&](const Frogs::State& child, int) {
            if (seen.insert(child).second) layer.push_back(child);
          });
        }
      }
      EXPECT_EQ(seen.size(), factorial(n + 1));
    }
  }
}

TEST(Moves, TheFrogsBoundsAreTheSameHoweverTheyAreFound) {
  for_random_cases(30, [] {
    const Job job = job_of("frogs", {{"n", pick(1, 13)}});
    const detail::FewFrogs few(job.params);
    const detail::ManyFrogs many(job.params);
    auto state = few.root();
    auto wide = many.root();
    for (int move = 0; move < 300; ++move) {
      EXPECT_EQ(few.lower_bound(state), many.lower_bound(wide));
      EXPECT_EQ(few.lower_bound_back(state), many.lower_bound_back(wide));
      std::vector<detail::FewFrogs::State> children;
      few.bounded_neighbours(state, false, [&](const auto& child, int bound) {
        EXPECT_EQ(bound, few.lower_bound(child));
        children.push_back(child);
      });
      few.bounded_neighbours(state, true, [&](const auto& parent, int bound) {
        EXPECT_EQ(bound, few.lower_bound_back(parent));
      });
      std::vector<detail::ManyFrogs::State> wide_children;
      many.children(wide, [&](const auto& child, int) { wide_children.push_back(child); });
      const long chosen = pick(0, std::ssize(children) - 1);
      state = children.at(chosen);
      wide = wide_children.at(chosen);
    }
  });
}

TEST(Moves, TheFrogsBoundAtTheStartIsDudeneysNumber) {
  for (int n = 2; n <= 45; ++n) {
    const Job built = job_of("frogs", {{"n", n}}, {.method = "construction"});
    const detail::ManyFrogs frogs(built.params);
    EXPECT_EQ(Value(frogs.lower_bound(frogs.root())),
              evaluate(built, Runtime()).quantities.at("moves_at_most"));
  }
}

using MovesProgram = Shell;

TEST_F(MovesProgram, SweepsConfirmTheSearch) {
  EXPECT_THAT(run("census table frogs --n 0..10 --of count --confirm").err,
              testing::HasSubstr("independent methods at every row: 2; ran: search, sweeps"));
  expect_refusal("census count frogs --n 16 --method sweeps", "cannot take more than 15 frogs");
  expect_refusal("census count frogs --n 15 --method sweeps --memory 20M", "out of memory", 4);
  // Each run has a third of the time that the job takes here, so it must keep what it has done.
  EXPECT_EQ(output(R"(job="census count frogs --n 11 --method sweeps --threads 1"
      limit=$($job --json | jq '.seconds / 3 * 1000 | ceil')
      until $job --checkpoint c --time-limit ${limit}ms 2>/dev/null; do
        (($? == 3 && ++runs < 1000)) || exit 1
      done)"),
            "672808\n");
}

TEST_F(MovesProgram, KnownValues) {
  const std::vector<std::array<std::string, 2>> values{
      {"frogs --n 1..10", "1 2 2 4 22 4 530 4 17286 4"},
      {"jugs --drinkers 0..0", "3"},
      {"jugs --drinkers 0..0 --sizes 10,10,5,4 --start 10,10,0,0 --goal any,any,3,3", "22"},
      {"jugs --drinkers 0..0 --sizes 8,5,3 --goal 4,4,0", "1"},
      {"jugs --drinkers 3..3 --sizes 12,5,3", "72"},
      {"couples --couples 3..4 --boat 2", "486 0"},
      {"couples --couples 5..5", "711480"},
      {"couples --couples 4..4 --boat 2 --island strict", "43200"},
      {"couples --couples 4..4 --boat 2 --island pass", "677376"},
      {"couples --couples 4..4 --boat 2 --island stop", "1259712"},
      {"dudeney-373 --adults 2..2", "96"},
      {"dudeney-374 --for i=0..0", "50"},
      {"dudeney-374 --for i=0..0 --pairs", "8"},
      {"dudeney-377 --margin 15..15", "8"},
      {"solitaire --for i=0..2 --cols 4+i^2", "58 609 14206389"},
      {"solitaire --for i=0..2 --cols 4+i^2 --last any", "144 1218 77162560"},
  };
  for (const auto& [job, counts] : values) {
    EXPECT_EQ(output("for t in 1 2 7; do census table " + job +
                     " --of count --threads $t | cut -d' ' -f2 | xargs; done | uniq"),
              counts + '\n');
  }
  EXPECT_EQ(output("census solve couples --couples 4 --boat 2 --island strict --of boardings"),
            "14\n");
}

TEST_F(MovesProgram, WhatListPrintsCanBeChecked) {
  for (const std::string job : {"frogs", "jugs", "couples", "dudeney-377", "solitaire --cols 5"}) {
    EXPECT_THAT(output("census solve " + job + " --check \"$(census list " + job + " --limit 1)\""),
                testing::HasSubstr("moves_at_most"));
  }
  expect_refusal("census solve frogs --check '2 4 1'", "move 3, '1', is illegal", 1);
  expect_refusal("census solve frogs --check '2 4'", "the goal is not reached", 1);
  EXPECT_THAT(output("census solve couples --couples 4 --boat 2 --json"),
              testing::HasSubstr(R"("count":"0","moves":null)"));
}

TEST_F(MovesProgram, BadInputIsRefused) {
  expect_refusal("census solve jugs --start 25,0,0,0", "overfills vessel 1");
  expect_refusal("census solve jugs --goal 8,8,8", "has 3 entries");
  expect_refusal("printf 'ooo\\noo\\n' >b; census solve solitaire --file b", "b:2");
  expect_refusal("census verify frogs --method construction --claimed 21", "cannot give moves");
}

}  // namespace
}  // namespace census::test
