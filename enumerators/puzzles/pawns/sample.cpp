// Exactly uniform samples from the layers of the dynamic programme, a row to a layer.

#include <enumerators/puzzles/pawns/layers.hpp>

#include <algorithm>

namespace census::detail::pawn {
namespace {

/// Draws placements by their rows and columns alone.
class Sampler {
 public:
  Sampler(const Rules& rules, const Runtime& runtime)
      : runtime_(runtime),
        layers_(rules, 0, rules.pawns.has_value(), runtime),
        rows_(layers_.positions(layers_.plan().steps)),
        kept_{layers_.first()},
        blank_{layers_.goal(), rules.pawns.value_or(0)} {
    double numbers = 0;
    for (const Position at : rows_) {
      kept_.push_back(layers_.next(kept_.back(), at));
      for (const auto& [profile, ways] : kept_.back()) numbers += std::ssize(ways.counts);
      runtime.require_memory(numbers * layers_.bytes_per_count() / 2, "the table of ways");
    }
  }

  [[nodiscard]] bool can_draw() const {
    return layers_.finished(kept_.back()).with(blank_.pawns) > 0;
  }

  /// The moves take too much memory to keep, so they are found again for each batch of draws.
  void draw_batch(std::uint64_t wanted, Random& random,
                  const std::function<void(const Solution&)>& receive) const {
    constexpr std::uint64_t kMostMoves = 1 << 20;
    std::vector<Draw> draws(std::min(wanted, kMostMoves / rows_.size()), blank_);
    for (std::size_t row = rows_.size(); row-- > 0;) {
      runtime_.check();
      const Moves moves = layers_.moves(kept_[row], rows_[row]);
      for (Draw& draw : draws) step_back(draw, row, moves.at(draw.profile), random);
    }
    for (const Draw& draw : draws) receive(place_pawns(draw, random));
  }

 private:
  /// A sample, as it is drawn from the last layer back to the first.
  struct Draw {
    Profile profile;
    int pawns;
    std::vector<Move> moves;  // The last row's first.
  };

  void step_back(Draw& draw, std::size_t row, const std::vector<Move>& moves,
                 Random& random) const {
    Integer rank = random.below(kept_[row + 1].at(draw.profile).with(draw.pawns));
    for (const Move& move : moves) {
      const int before = draw.pawns - layers_.pawns_of(move, rows_[row]);
      rank -= move.from->second.with(before) * layers_.ways_of(move, rows_[row]).value();
      if (rank >= 0) continue;
      draw.profile = move.from->first;
      draw.pawns = before;
      return draw.moves.push_back(move);
    }
  }

  /// Makes the moves of a draw, each on columns chosen at random.
  Solution place_pawns(const Draw& draw, Random& random) const {
    const Plan& plan = layers_.plan();
    std::array<std::vector<int>, 2> cols;  // Those of the right parity, and those of the wrong.
    for (int col = 0; col < plan.rules.cols; ++col) cols[plan.rules.odd].push_back(col);
    Solution solution;
    std::vector<int> taken;
    for (int row = 0; row < plan.rules.rows; ++row, taken.clear()) {
      const Move& move = draw.moves[plan.rules.rows - 1 - row];
      for (int i = 0; i < move.on_wrong + move.on_right; ++i) {
        std::vector<int>& open = cols[i < move.on_wrong];
        std::swap(open[random.below(open.size())], open.back());
        taken.push_back(open.back());
        open.pop_back();
      }
      for (int i = 0; i < std::ssize(taken); ++i) {
        cols[i >= move.on_wrong].push_back(taken[i]);
        solution.push_back(plan.turned ? Pair{taken[i], row} : Pair{row, taken[i]});
      }
    }
    std::sort(solution.begin(), solution.end());
    return solution;
  }

  const Runtime& runtime_;
  Layers layers_;
  std::vector<Position> rows_;
  std::vector<Layer> kept_;
  Draw blank_;
};

}  // namespace

void sample_by_layers(const Job& job, const Runtime& runtime, Sampling& sampling) {
  Rules rules(job.params);
  if (is_impossible(rules)) return;
  // About one placement in four suits the diagonals, so they are left to rejection.
  const bool rejects = std::exchange(rules.diagonals, false);
  const Sampler sampler(rules, runtime);
  std::uint64_t left = sampling.samples;
  const auto offer = [&](const Solution& solution) {
    if (left == 0 || (rejects && !job.family->is_valid(job.params, solution))) return;
    --left;
    sampling.receive(solution);
  };
  constexpr std::uint64_t kLeastTrials = 100;
  for (bool is_first = true; left > 0 && sampler.can_draw(); is_first = false) {
    sampler.draw_batch(rejects ? std::max(left, kLeastTrials) : left, sampling.random, offer);
    // If every trial fails, only a count can tell whether to go on.
    if (is_first && left == sampling.samples &&
        dp_method().evaluate(job, runtime).quantities.at("count") == Value(0))
      return;
  }
}

}  // namespace census::detail::pawn
