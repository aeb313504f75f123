#pragma once

#include <census/search/search.hpp>
#include <enumerators/puzzles/pawns/orbits.hpp>

namespace census::detail::pawn {

/// The search for a few pawns on a large board whose diagonals count. Call rows i and n - 1 - i,
/// with the columns of these numbers, a ring. An empty ring can be removed without harm to any
/// line, so the search picks a pattern with no empty ring, then a place for each of its rings.
class DiagonalSearch {
 public:
  static constexpr int kMostPawns = 32;

  struct State : OrbitSearch::State {
    int rings = -1;  // Not yet picked.
    int placed = 0;  // Rings that have their place. Once no pawn is left, `next` is a place.
  };

  [[nodiscard]] static bool suits(const Rules& rules) {
    return rules.diagonals && !rules.odd && rules.pawns && *rules.pawns % 2 == 0 &&
           *rules.pawns <= std::min(kMostPawns, rules.rows / 2 - 1);
  }

  explicit DiagonalSearch(Rules rules) : side_(rules.rows), pawns_(*rules.pawns) {
    for (int rings = 0; rings <= pawns_; ++rings) {
      rules.rows = rules.cols = 2 * rings + side_ % 2;
      patterns_.emplace_back(rules, 0, Lines{below<WideBits>(rings)});
    }
  }

  [[nodiscard]] State root() const { return {{.left = pawns_}, pawns_ == 0 ? 0 : -1}; }
  [[nodiscard]] static bool solved(const State& s) { return s.left == 0 && s.placed == s.rings; }
  [[nodiscard]] std::int64_t statistic(const State&) const { return pawns_; }

  void children(const State& s, auto&& visit) const {
    if (s.rings < 0) {
      for (int rings = 1; rings <= pawns_; ++rings)
        visit(State{patterns_[rings].root(pawns_), rings}, rings);
    } else if (s.left > 0) {
      const OrbitSearch& board = patterns_[s.rings];
      board.children(s, std::ssize(board.orbits()), [&](OrbitSearch::State child, Pair square) {
        if (child.left == 0) child.next = 0;
        visit(State{child, s.rings}, square);
      });
    } else if (!solved(s)) {
      for (int place = s.next; place <= last_place(s.rings, s.placed); ++place)
        visit(State{{.next = place + 1}, s.rings, s.placed + 1}, place);
    }
  }

  void solution(const State& s, SearchPath path, Solution& out) const {
    const Spread spread = spread_of(s, path);
    for (const Pair square : pattern(path)) out.push_back(spread(square));
  }

  [[nodiscard]] static bool mixable(const State& s) { return s.left == 0; }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (s.left > 0) return {};
    return Count::choose(side_ / 2 - s.next, s.rings - s.placed);
  }

  void mix_below(const State& s, SearchPath path, DigestAccumulator& accumulator) const {
    constexpr std::size_t kBatch = 4096;
    Spread spread = spread_of(s, path);
    // A pawn's square is known once the later of its two rings has a place.
    std::array<Solution, kMostPawns> settled_by;
    std::uint64_t base = 0;
    for (const Pair square : pattern(path)) {
      const int ring = std::max(spread.ring_of(square.first), spread.ring_of(square.second));
      ring < s.placed ? void(base += key(spread(square))) : settled_by[ring].push_back(square);
    }
    const std::span<std::uint64_t> sums = DigestAccumulator::scratch(kBatch);
    std::size_t size = 0;
    const auto flush = [&] {
      DigestAccumulator::Keys lists[] = {sums.first(std::exchange(size, 0))};
      accumulator.product(base, lists);
    };
    const auto place_from = [&](const auto& self, int ring, int first, std::uint64_t sum) -> void {
      for (int place = first; place <= last_place(s.rings, ring); ++place) {
        spread.place(ring, place);
        std::uint64_t more = sum;
        for (const Pair square : settled_by[ring]) more += key(spread(square));
        if (ring + 1 < s.rings) {
          self(self, ring + 1, place + 1, more);
        } else if (sums[size++] = more; size == kBatch) {
          flush();
        }
      }
    };
    solved(s) ? void(sums[size++] = 0) : place_from(place_from, s.placed, s.next, 0);
    flush();
  }

 private:
  /// Takes the squares of a pattern to those of the board.
  struct Spread {
    void place(int ring, int at) {
      line[ring] = at;
      line[last - ring] = side - 1 - at;
    }
    /// -1 for the middle line.
    [[nodiscard]] int ring_of(int i) const { return 2 * i == last ? -1 : std::min(i, last - i); }
    Pair operator()(Pair square) const { return {line[square.first], line[square.second]}; }

    int side;
    int last;  // The pattern's last line.
    std::array<int, 2 * kMostPawns + 1> line{};
  };

  [[nodiscard]] int last_place(int rings, int ring) const { return side_ / 2 - (rings - ring); }

  // A path holds the number of rings, each pawn's square in the pattern, and the rings' places.
  [[nodiscard]] SearchPath pattern(SearchPath path) const {
    return path.subspan(pawns_ > 0, pawns_);
  }
  [[nodiscard]] Spread spread_of(const State& s, SearchPath path) const {
    Spread spread{side_, 2 * s.rings + side_ % 2 - 1};
    spread.line[s.rings] = side_ / 2;
    for (int ring = 0; ring < s.placed; ++ring) spread.place(ring, path[1 + pawns_ + ring].second);
    return spread;
  }

  int side_;
  int pawns_;
  std::vector<OrbitSearch> patterns_;  // By their number of rings.
};

}  // namespace census::detail::pawn
