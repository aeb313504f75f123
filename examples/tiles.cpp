// A puzzle of moves. The eight sliding tiles, from one of the two hardest starts.

#include <census/census.hpp>
#include <census/cli/run.hpp>

struct Tiles {
  static constexpr bool kReversible = true;
  using State = std::array<char, 9>;  // In reading order; 0 is the gap.

  explicit Tiles(const census::Params&) {}

  State root() const { return {8, 6, 7, 2, 5, 4, 3, 0, 1}; }
  State goal() const { return {1, 2, 3, 4, 5, 6, 7, 8, 0}; }
  bool solved(const State& s) const { return s == goal(); }

  void children(const State& s, auto&& visit) const {
    const auto gap = std::find(s.begin(), s.end(), 0) - s.begin();
    for (int from = 0; from < 9; ++from) {
      if (std::abs(from / 3 - gap / 3) + std::abs(from % 3 - gap % 3) != 1) continue;
      State next = s;
      std::swap(next[from], next[gap]);
      visit(next, s[from]);
    }
  }
};

int main(int argc, char** argv) {
  return census::run(
      {.name = "tiles", .summary = "the eight puzzle", .methods = {census::shortest<Tiles>()}},
      argc, argv);
}
