#include <enumerators/puzzles/dominoes/train.hpp>

#include <census/layers/dp.hpp>
#include <enumerators/puzzles/dominoes/tiles.hpp>

namespace census::detail {
namespace {

/// Counts the ways to pair the edge ends at every vertex so that the edges make one circuit.
/// Each step joins two edges at the highest vertex into one.
class Pairings {
 public:
  /// How many edges join each two vertices, four bits each.
  struct State {
    [[nodiscard]] std::uint64_t between(int a, int b) const {
      return edges[tile(a, b) / 16] >> tile(a, b) % 16 * 4 & 15;
    }
    [[nodiscard]] State with(int a, int b, std::int64_t more) const {
      State changed = *this;
      changed.edges[tile(a, b) / 16] += static_cast<std::uint64_t>(more) << tile(a, b) % 16 * 4;
      return changed;
    }

    std::array<std::uint64_t, (tiles_in_set(kLargestTrainSet) + 15) / 16> edges{};
  };

  explicit Pairings(int max) : max_(max) {}

  [[nodiscard]] State root() const {
    State all;
    for (const auto& [a, b] : tiles_of(max_)) all = all.with(a, b, 1);
    return all.with(0, 1, max_ % 2);
  }

  /// Vertex 0 goes last, and every vertex has an edge until its turn.
  [[nodiscard]] bool solved(const State& s) const { return s.edges == State().with(0, 0, 1).edges; }

  void children(const State& s, auto&& visit) const {
    for (int v = max_; v > 0; --v) {
      const std::uint64_t loops = s.between(v, v);
      for (int u = 0; u < v; ++u) {
        if (s.between(u, v) == 0) continue;
        if (loops > 0) visit(s.with(v, v, -1), Ways{2 * loops});
        const State rest = s.with(u, v, -1);
        for (int w = u; w < v; ++w) {
          if (rest.between(w, v) > 0)
            visit(rest.with(w, v, -1).with(u, w, 1), Ways{rest.between(w, v)});
        }
        return;
      }
      if (loops > 0) return;  // A circuit of its own.
    }
    if (const std::uint64_t loops = s.between(0, 0); loops > 1)
      visit(s.with(0, 0, -1), Ways{2 * (loops - 1)});
  }

 private:
  int max_;
};

Answer count_pairings(const Job& job, const Runtime& runtime) {
  const int max = job.params.number("max");
  const Answer circuits = count_by_layers(Pairings(max), job, runtime);
  // A circuit is opened at any joint, or at the added edge, and read either way. The two ends of a
  // double are alike.
  const Integer openings = 2 * (max % 2 == 0 ? tiles_in_set(max) : 1);
  const Integer trains = circuits.quantities.at("count").as<Integer>() * openings >> (max + 1);
  return {.quantities = {{"count", trains}}, .nodes = circuits.nodes};
}

}  // namespace

Method trains_by_pairing() { return {.name = "dp", .evaluate = count_pairings}; }

}  // namespace census::detail
