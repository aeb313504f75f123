#include "support/families.hpp"
#include "support/shell.hpp"

#include <numeric>

namespace census::test {
namespace {

TEST(Magic, MatchesBruteForce) {
  for_random_cases(120, [] {
    // The lines are closed under turning a ring of cells, so that the figure has a symmetry.
    const int cells = pick(1, 7);
    const int turn = pick(0, cells - 1);
    std::set<std::set<int>> lines;
    for (long seeds = pick(1, 2); seeds > 0; --seeds) {
      const std::vector<long> seed{pick(0, cells - 1), pick(0, cells - 1), pick(0, cells - 1)};
      for (int k = 0; k < cells; ++k) {
        std::set<int> line;
        for (const long cell : seed) line.insert((cell + k * turn) % cells);
        lines.insert(line);
      }
    }
    std::vector<int> values(cells);
    std::iota(values.begin(), values.end(), 0);
    const auto list = [](const auto& numbers) {
      return '[' + Value(Value::List(numbers.begin(), numbers.end())).text(",") + ']';
    };
    std::string text = "cells = " + list(values) + "\nlines = [";
    for (const std::set<int>& line : lines) text += list(line) + ',';
    std::rotate(values.begin(), values.begin() + turn, values.end());
    text += "]\nsymmetries = [" + list(values) + "]\n";
    if (pick(0, 1) == 1) std::generate(values.begin(), values.end(), [] { return pick(0, 5); });
    text += "values = " + list(values) + '\n';
    const Value wanted = pick(0, 2) == 0 ? Value(pick(2, 10)) : Value();

    const auto sum_of = [](const std::set<int>& line, const Solution& filling) {
      return std::accumulate(
          line.begin(), line.end(), std::int64_t{0},
          [&](std::int64_t sum, int cell) { return sum + filling[cell].second; });
    };
    std::vector<Solution> expected;
    std::sort(values.begin(), values.end());
    do {
      std::set<std::int64_t> sums;
      for (const std::set<int>& line : lines) sums.insert(sum_of(line, sequence(values)));
      if (sums.size() == 1 && (wanted.is_null() || wanted == Value(*sums.begin())))
        expected.push_back(sequence(values));
    } while (std::next_permutation(values.begin(), values.end()));

    const Record given{{"file", InputFile{"f", std::make_shared<std::string>(text)}},
                       {"sum", wanted}};
    expect_solutions("magic", given, expected,
                     [&](const Solution& filling) { return sum_of(*lines.begin(), filling); });
    expect_classes("magic", given, "symmetry", expected, [&](const Solution& filling) {
      std::vector<Solution> images(cells, filling);
      for (int k = 0; k < cells; ++k) {
        for (Pair& cell : images[k]) cell.second = filling[(cell.first + k * turn) % cells].second;
      }
      return images;
    });
  });
}

using FiguresProgram = Shell;

TEST_F(FiguresProgram, KnownValues) {
  const auto values = [&](const std::string& table) {
    return output("census table " + table + " | cut -d' ' -f2- | xargs");
  };
  EXPECT_EQ(values("magic --square 1..4"), "1 0 8 7040\n");
  EXPECT_EQ(values("magic --square 3..4 --digest"),
            values("magic --square 3..4 --digest --method cells"));
  EXPECT_EQ(values("magic --star 5..9 --up-to symmetry"), "0 80 72 112 3014\n");
  EXPECT_EQ(values("magic --polygon 3 --side 3..4"), "24 864\n");
  EXPECT_EQ(values("magic --polygon 3 --side 3..3 --sum 9"), "6\n");
  EXPECT_EQ(values("magic --polygon 4 --side 3..4 --digest"),
            values("card-frame --for k=3..4 --width k --height k --digest"));
  EXPECT_EQ(values("queens --n 8..8 --digest"), "92 f4136a48d5101905\n");
  EXPECT_EQ(values("queens --n 7..10 --up-to symmetry"), "6 12 46 92\n");
  for (const std::string simd : {"scalar", "avx2", "avx512"})
    EXPECT_EQ(values("queens --n 12..15 --simd " + simd), "14200 73712 365596 2279184\n");
}

TEST_F(FiguresProgram, BadFilesAreRefused) {
  const std::string head = "cells = ['a', 'b', 'c']\n";
  const std::vector<std::array<std::string, 2>> faults{
      {"lines = [['a', 'd']]", "f:2: there is no cell 'd'"},
      {"lines = [[]]", "f:2"},
      {"lines = [['a', 'a']]", "f:2"},
      {"lines = [['a']]\nvalues = '1..2'", "f:3: too few values"},
      {"lines = [['a']]\nsymmetries = [['b', 'a', 'c']]", "f:3"},
      {"line = 1", "f:2"}};
  for (const auto& [text, cause] : faults) {
    write("f", head + text);
    expect_refusal("census count magic --file f", cause);
  }
}

}  // namespace
}  // namespace census::test
