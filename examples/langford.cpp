// A tree search. Langford pairs: two of each of 1..n in a row, with k numbers between the two k.

#include <census/census.hpp>
#include <census/cli/run.hpp>

struct Langford {
  struct State {
    std::uint64_t taken;  // Places.
    std::int64_t next;    // The largest number not yet placed.
  };

  explicit Langford(const census::Params& params) : n(params.number("n")) {}

  State root() const { return {0, n}; }
  bool solved(const State& s) const { return s.next == 0; }

  void children(const State& s, auto&& visit) const {
    for (int place = 0; s.next > 0 && place + s.next + 1 < 2 * n; ++place) {
      const std::uint64_t pair = (1 + (std::uint64_t{2} << s.next)) << place;
      if ((s.taken & pair) == 0) visit(State{s.taken | pair, s.next - 1}, place);
    }
  }

  int n;
};

int main(int argc, char** argv) {
  return census::run({.name = "langford",
                      .summary = "Langford pairs",
                      .parameters = {census::Parameter::integer("n", 7, 1, 32, "pairs")},
                      .methods = census::methods_of<Langford>()},
                     argc, argv);
}
