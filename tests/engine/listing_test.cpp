#include "support/families.hpp"

namespace census::test {
namespace {

std::string plain_line(const Solution& solution, ListFormat format, Shape shape) {
  const bool brackets = format == ListFormat::jsonl;
  std::string line;
  for (const auto& [first, second] : solution) {
    if (!line.empty()) line += format == ListFormat::text ? ' ' : ',';
    line += shape != Shape::pairs ? std::to_string(shape == Shape::set ? first : second)
            : brackets            ? fmt::format("[{},{}]", first, second)
                                  : fmt::format("{},{}", first, second);
  }
  return (brackets ? '[' + line + ']' : line) + '\n';
}

TEST(Listing, ARunIsWrittenAsItsSolutionsWouldBe) {
  for_random_cases(500, [] {
    const auto format = one_of<ListFormat>({ListFormat::text, ListFormat::jsonl, ListFormat::csv});
    const auto shape = one_of<Shape>({Shape::sequence, Shape::pairs, Shape::set});
    const auto any_number = [] {
      return one_of<long>({0, 9, 99, 999, -1, 1L << 60, -(1L << 60)}) + pick(-2, 2);
    };
    Solution first(pick(0, 9));
    Solution steps(first.size());
    for (Pair& pair : first) pair = {any_number(), any_number()};
    for (long i = pick(0, 9); i < std::ssize(steps); ++i) steps[i] = {pick(-1, 1), pick(-3, 3)};
    const auto term = [&](long index) {
      Solution solution = first;
      for (std::size_t i = 0; i < first.size(); ++i) {
        solution[i].first += index * steps[i].first;
        solution[i].second += index * steps[i].second;
      }
      return solution;
    };

    Listing listing(format, shape, {});
    const bool spells = format == ListFormat::text && pick(0, 3) == 0;
    if (spells)
      listing.spell_with(
          [&](const Solution& s) { return "is " + plain_line(s, format, shape) + '.'; });
    const long size = pick(1, 12);
    std::string expected;
    for (long index = 0; index < size; ++index) {
      const std::string line = plain_line(term(index), format, shape);
      expected += spells ? "is " + line + ".\n" : line;
    }
    Listing::Text text;
    listing.encode({first, term(1), size}, text);
    EXPECT_EQ(text.view(), expected);
    EXPECT_EQ(text.lines(), size);
  });
}

}  // namespace
}  // namespace census::test
