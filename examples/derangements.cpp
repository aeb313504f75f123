// Orders in which nobody keeps their place, with a second method and a checker of the rules.

#include <census/census.hpp>
#include <census/cli/run.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

struct Derangements {
  explicit Derangements(const census::Params& params) : n(params.number("n")) {}

  std::uint64_t root() const { return 0; }  // The people who have been seated.
  bool solved(std::uint64_t seated) const { return std::popcount(seated) == n; }

  void children(std::uint64_t seated, auto&& visit) const {
    for (int person = 0; person < n; ++person) {
      const std::uint64_t bit = std::uint64_t{1} << person;
      if ((seated & bit) == 0 && person != std::popcount(seated)) visit(seated | bit, person);
    }
  }

  int n;
};

bool is_deranged(const std::vector<std::int64_t>& order) {
  for (std::int64_t place = 0; place < std::ssize(order); ++place) {
    if (order[place] == place) return false;
  }
  return true;
}

census::Answer try_every_order(const census::Job& job, const census::Runtime& runtime) {
  std::vector<std::int64_t> order(job.params.number("n"));
  std::iota(order.begin(), order.end(), 0);
  census::Pacer pacer(runtime);
  census::Integer count;
  do {
    pacer.step();  // Without this, no signal, time limit or --effort could end the loop.
    if (is_deranged(order)) ++count;
  } while (std::next_permutation(order.begin(), order.end()));
  return {.quantities = {{"count", count}}};
}

int main(int argc, char** argv) {
  return census::run(
      {.name = "derangements",
       .summary = "orders in which nobody keeps their place",
       .parameters = {census::Parameter::integer("n", 5, 1, 64, "people")},
       .methods = {census::search<Derangements>(), {.name = "orders", .evaluate = try_every_order}},
       .is_valid =
           [](const census::Params&, const census::Solution& solution) {
             return is_deranged(census::numbers_of(solution));
           }},
      argc, argv);
}
