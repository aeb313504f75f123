// A frame that a motion leaves unchanged has one value on each orbit of its cells. All the cards of
// one value are therefore dealt together, to whole orbits.

#include <enumerators/puzzles/frames/cards_dealing.hpp>

namespace census::detail {
namespace {

class OrbitDealing {
 public:
  struct State {
    std::array<std::int32_t, 4> totals{};  // What each side lacks.
    std::array<std::uint8_t, 8> empty{};   // The orbits of each kind.
    std::int32_t cards = -1;               // Those left; the root has yet to choose a sum.
  };

  OrbitDealing(const Stock& stock, std::vector<int> sums, Border::Motion motion, bool sorted)
      : stock_(stock), sums_(std::move(sums)), sorted_(sorted) {
    const Border& border = stock.border;
    const std::vector<int> sources = border.sources(motion, sorted);
    std::vector<bool> seen(border.cells());
    for (int first = 0; first < border.cells(); ++first) {
      if (seen[first]) continue;
      Kind kind;
      for (int cell = first; !seen[cell]; cell = sources[cell]) {
        seen[cell] = true;
        const int side = border.side_of(cell);
        ++kind.size;
        ++kind.on_side[side];
        if (cell != border.corner(side)) continue;
        ++kind.corners;
        ++kind.on_side[(side + 3) % 4];
      }
      auto known = std::find(kinds_.begin(), kinds_.end(), kind);
      if (known == kinds_.end() || kind.corners > 0) known = kinds_.insert(kinds_.end(), kind);
      ++orbits_[known - kinds_.begin()];
    }
  }

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const { return s.cards == 0; }

  void children(const State& s, auto&& visit) const {
    if (s.cards < 0) {
      for (const int sum : sums_)
        visit(State{stock_.empty_frame(sum).totals, orbits_, stock_.border.cells()});
    } else if (s.cards > 0) {
      const int weight = stock_.weight(s.cards - 1);
      State child = s;
      while (child.cards > 0 && stock_.weight(child.cards - 1) == weight) --child.cards;
      deal(child, 0, s.cards - child.cards, 1, visit);
    }
  }

 private:
  /// Orbits that add alike to each side.
  struct Kind {
    int size = 0;
    int corners = 0;
    std::array<int, 4> on_side{};

    bool operator==(const Kind&) const = default;
  };

  /// Shares `copies` equal cards among the kinds from number `next` on.
  void deal(State s, std::size_t next, int copies, std::uint64_t ways, auto& visit) const {
    if (copies == 0 && can_finish(s)) visit(s, Ways{ways});
    if (copies == 0 || next == kinds_.size()) return;
    const Kind& kind = kinds_[next];
    const int empty = s.empty[next];
    for (int taken = 0; taken <= empty && taken * kind.size <= copies; ++taken) {
      deal(s, next + 1, copies - taken * kind.size,
           sorted_ ? ways : ways * Count::choose(empty, taken).low_word(), visit);
      --s.empty[next];
      for (int i = 0; i < 4; ++i) s.totals[i] -= kind.on_side[i] * stock_.weight(s.cards);
    }
  }

  [[nodiscard]] bool can_finish(const State& s) const {
    Stock::Lack lack{.totals = s.totals};
    for (std::size_t k = 0; k < kinds_.size(); ++k) {
      lack.corners += s.empty[k] * kinds_[k].corners;
      for (int i = 0; i < 4; ++i) lack.cells[i] += s.empty[k] * kinds_[k].on_side[i];
    }
    return stock_.can_finish(lack, s.cards);
  }

  const Stock& stock_;
  std::vector<int> sums_;
  bool sorted_;
  std::vector<Kind> kinds_;
  std::array<std::uint8_t, 8> orbits_{};  // Of each kind.
};

}  // namespace

Integer deal_fixed(const Stock& stock, const std::vector<int>& sums, Border::Motion motion,
                   bool sorted, const Runtime& runtime) {
  return count_dealt(OrbitDealing(stock, sums, motion, sorted), runtime);
}

}  // namespace census::detail
