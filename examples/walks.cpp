// A DP, run from C++ with no command line. Walks of a king that come home after so many steps.

#include <census/census.hpp>

#include <iostream>

struct Walks {
  struct State {
    int x;
    int y;
    int left;
  };

  explicit Walks(const census::Params& params) : steps(params.number("steps")) {}

  State root() const { return {0, 0, steps}; }
  bool solved(const State& s) const { return s.left == 0; }

  void children(const State& s, auto&& visit) const {
    for (int way = 0; way < 9; ++way) {
      const State next{s.x + way / 3 - 1, s.y + way % 3 - 1, s.left - 1};
      if (way != 4 && std::max(std::abs(next.x), std::abs(next.y)) <= next.left) visit(next, way);
    }
  }

  int steps;
};

int main() {
  const census::Family walks{
      .name = "walks",
      .parameters = {census::Parameter::integer("steps", 2, 0, 1000, "steps")},
      .methods = {census::dp<Walks>()}};
  const census::Runtime runtime;
  for (const int steps : {2, 3, 4, 30}) {
    const census::Job job(walks, walks.params({{"steps", steps}}));
    std::cout << steps << ' ' << census::evaluate(job, runtime).quantities.at("count").text()
              << '\n';
  }
}
