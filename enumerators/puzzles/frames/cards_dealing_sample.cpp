// A uniform frame from the counts of the dealing. Every layer is kept, and the cards are taken back
// from a full frame, the lowest first, each from a place chosen by the ways to what is then left.

#include <census/layers/kept_layers.hpp>
#include <enumerators/puzzles/frames/cards_dealing.hpp>

namespace census::detail {
namespace {

template <class Problem>
class FrameSampler {
 public:
  FrameSampler(const Problem& dealing, const Stock& stock, const Runtime& runtime)
      : stock_(stock), layers_(dealing, runtime) {}

  [[nodiscard]] bool has_frames() const { return ways_to({}, 0) > 0; }

  [[nodiscard]] Solution draw(Random& random) const {
    const Border& border = stock_.border;
    std::array<std::vector<int>, 4> sides;  // Each with its first corner in front.
    sides.fill({0});
    State state{};
    for (int card = 0; card < border.cells(); ++card) {
      const Move move = take_back(state, card, random);
      std::vector<int>& side = sides[move.side];
      if (move.is_corner) {
        side[0] = stock_.value(card);
      } else {  // One step of a shuffle.
        side.push_back(stock_.value(card));
        std::swap(side.back(), side[1 + random.below(side.size() - 1)]);
      }
      state = move.before;
    }
    // The states do not tell a frame from one that lies on its side.
    if (state.sides[0].inside != border.inside(0))
      std::rotate(sides.begin(), sides.begin() + 1, sides.end());
    Solution frame;
    for (const std::vector<int>& side : sides) {
      for (const int value : side) frame.push_back({std::ssize(frame), value});
    }
    return frame;
  }

 private:
  using State = typename Problem::State;

  struct Move {
    State before;
    int side;
    bool is_corner;
    Integer ways_so_far;  // By this move and those listed before it.
  };

  /// A layer adds up the ways to a state's distinct images, so one with fewer has a greater share.
  [[nodiscard]] Integer ways_to(const State& s, int cards_left) const {
    const auto images = Problem::images(s);
    return layers_.ways_to(Problem::least(s), stock_.border.cells() + 1 - cards_left) *
           std::count(images.begin(), images.end(), images[0]);
  }

  Move take_back(const State& s, int card, Random& random) const {
    const int weight = stock_.weight(card);
    std::vector<Move> moves;
    Integer ways;
    for (int i = 0; i < 4; ++i) {
      for (const bool is_corner : {false, true}) {
        State before = s;
        const auto give_back = [&](auto& side, int corner) {
          const int inside = side.inside + (corner == 0);
          if ((side.corners & corner) != 0 || !Problem::can_hold(inside, side.total + weight))
            return false;
          side.corners |= corner;
          side.inside = inside;
          side.total += weight;
          return true;
        };
        if (is_corner ? give_back(before.sides[i], 1) && give_back(before.sides[(i + 3) % 4], 2)
                      : give_back(before.sides[i], 0))
          moves.push_back({before, i, is_corner, ways += ways_to(before, card + 1)});
      }
    }
    const Integer rank = random.below(ways);
    return *std::find_if(moves.begin(), moves.end(),
                         [&](const Move& move) { return rank < move.ways_so_far; });
  }

  const Stock& stock_;
  KeptLayers<Problem> layers_;
};

}  // namespace

void sample_by_dealing(const Job& job, const Runtime& runtime, Sampling& sampling) {
  const Stock stock(job.params);
  with_dealing(stock, stock.sums(), [&](const auto& dealing) {
    const FrameSampler sampler(dealing, stock, runtime);
    if (!sampler.has_frames()) return;
    for (std::uint64_t drawn = 0; drawn < sampling.samples;) {
      runtime.check();
      const Solution frame = sampler.draw(sampling.random);
      // Classes that differ in size are equally likely by their least members.
      if (job.filters_classes() && job.group->least(frame) != frame) continue;
      sampling.receive(frame);
      ++drawn;
    }
  });
}

}  // namespace census::detail
