// Chains that use a whole set of dominoes (OEIS A284287).

#include <enumerators/puzzles/dominoes/train.hpp>

#include <census/search/search.hpp>
#include <enumerators/puzzles/dominoes/ring.hpp>
#include <enumerators/puzzles/dominoes/tiles.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {
namespace {

class Trains {
 public:
  struct State {
    std::array<std::uint16_t, kLargestTrainSet + 1>
        partners{};  // Of each value, in the unused tiles.
    int left = 0;
    int last = -1;
  };

  explicit Trains(const Params& params) : max_(params.number("max")) {}

  [[nodiscard]] State root() const {
    State all{.left = tiles_in_set(max_)};
    std::fill_n(all.partners.begin(), max_ + 1, below(max_ + 1));
    return all;
  }
  [[nodiscard]] bool solved(const State& s) const { return s.left == 0; }

  void children(const State& s, auto&& visit) const {
    // Only the two ends can be values that show an odd number of times.
    if (max_ % 2 == 1 && max_ + 1 > 2) return;
    for (const int pips : members(s.last < 0 ? below(max_ + 1) : s.partners[s.last])) {
      State child = s;
      child.last = pips;
      if (s.last >= 0) {
        child.partners[s.last] &= ~only(pips);
        child.partners[pips] &= ~only(s.last);
        --child.left;
      }
      if (reaches_every_tile(child)) visit(child, pips);
    }
  }

 private:
  /// Fleury's rule, which leaves the search no dead end.
  [[nodiscard]] bool reaches_every_tile(const State& s) const {
    Bits reached = only(s.last);
    for (Bits seen = 0; seen != reached;) {
      const int pips = least_of(reached ^ seen);
      seen |= only(pips);
      reached |= s.partners[pips];
    }
    for (const int pips : members(below(max_ + 1) ^ reached)) {
      if (s.partners[pips] != 0) return false;
    }
    return true;
  }

  int max_;
};

int tiles(const Params& params) { return tiles_in_set(params.number("max")); }

/// Any train of a set with an even maximum closes into a ring.
void sample(const Job& job, const Runtime& runtime, Sampling& sampling) {
  const int max = job.params.number("max");
  if (max % 2 == 1) return search<Trains>().sample(job, runtime, sampling);
  RandomRings rings(tiles_of(max));
  Pacer pacer(runtime);
  for (std::uint64_t i = 0; i < sampling.samples; ++i) {
    Solution train;
    for (const int pips : rings.draw(sampling.random, pacer))
      train.push_back({std::ssize(train), pips});
    sampling.receive(train);
  }
}

}  // namespace

Family domino_train() {
  Method pairing = trains_by_pairing();
  pairing.sample = sample;
  return {
      .name = "domino-train",
      .summary = "chains that use a whole set of dominoes",
      .parameters = {max_pips(kLargestTrainSet)},
      .methods = {pairing, trains_by_orienting(), search<Trains>()},
      .equivalences = {{"symmetry", [](const Params& params) { return reversal(tiles(params)); }}},
      .draw = draw_chain,
      .is_valid =
          [](const Params& params, const Solution& train) {
            return is_chain(numbers_of(train), params.number("max"), tiles(params));
          },
      .help = {.examples = {"count domino-train --max 8", "solve domino-train"}},
  };
}

}  // namespace census::detail
