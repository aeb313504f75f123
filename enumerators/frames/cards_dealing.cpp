#include <census/enumerators/frames/cards_counting.hpp>

#include <census/enumerators/frames/border.hpp>
#include <census/layers/dp.hpp>

namespace census::detail {
namespace {

/// Each card in turn goes to a corner or to the inside of a side. A state is what each side still
/// lacks, turned to its least rotation or reflection: the ways to finish are the same for all.
class Dealing {
 public:
  /// A side, with a bit for each of its corners that is empty: 1 for its first and 2 for its last.
  struct Side {
    std::uint16_t corners : 2;
    std::uint16_t inside : 4;
    std::uint16_t total : 10;
  };
  struct State {
    std::array<Side, 4> sides;
  };
  static constexpr int kLongestSide = 17;

  Dealing(const Border& border, std::vector<int> sums) : border_(border), sums_(std::move(sums)) {}

  /// No frame looks like this, as one side's empty corner is also another's.
  [[nodiscard]] State root() const { return {{Side{1, 0, 0}}}; }
  [[nodiscard]] bool solved(const State& s) const { return bits(s) == 0; }

  void children(const State& s, auto&& visit) const {
    if (bits(s) == bits(root())) return open(visit);
    int card = 0;
    for (const Side side : s.sides) card += side.inside + (side.corners & 1);
    for (int i = 0; i < 4; ++i) {
      if (s.sides[i].total < card) continue;
      State child = s;
      Side& side = child.sides[i];
      side.total -= card;
      if (side.inside > 0) {
        const Ways cells{side.inside--};
        if (can_finish(child, card - 1)) visit(least(child), cells);
        ++side.inside;
      }
      if (Side& before = child.sides[(i + 3) % 4];
          (side.corners & 1) != 0 && before.total >= card) {
        side.corners ^= 1;
        before.corners ^= 2;
        before.total -= card;
        if (can_finish(child, card - 1)) visit(least(child));
      }
    }
  }

 private:
  static std::uint64_t bits(const State& s) { return std::bit_cast<std::uint64_t>(s); }

  void open(auto&& visit) const {
    for (const int sum : sums_) {
      State empty{};
      for (int i = 0; i < 4; ++i) {
        empty.sides[i] = {3, static_cast<std::uint16_t>(border_.inside(i)),
                          static_cast<std::uint16_t>(sum)};
      }
      if (can_finish(empty, border_.cells())) visit(empty);
    }
  }

  /// Whether `count` different cards from 1..`cards` can have this total.
  static bool can_total(int count, int cards, int total) {
    const int lowest = count * (count + 1) / 2;
    return lowest <= total && total <= lowest + count * (cards - count);
  }

  /// Each side needs cards of its own, and so does each pair of opposite sides. All four together
  /// count the corners twice.
  static bool can_finish(const State& s, int cards) {
    std::array<int, 2> lacking{};
    std::array<int, 2> totals{};
    int corners = 0;
    for (int i = 0; i < 4; ++i) {
      const Side side = s.sides[i];
      const int cells = side.inside + (side.corners + 1) / 2;
      if (!can_total(cells, cards, side.total)) return false;
      lacking[i % 2] += cells;
      totals[i % 2] += side.total;
      corners += side.corners & 1;
    }
    return can_total(lacking[0], cards, totals[0]) && can_total(lacking[1], cards, totals[1]) &&
           can_total(corners, cards, totals[0] + totals[1] - cards * (cards + 1) / 2);
  }

  static State least(const State& s) {
    State mirrored{{s.sides[3], s.sides[2], s.sides[1], s.sides[0]}};
    for (Side& side : mirrored.sides) side.corners = side.corners >> 1 | (side.corners & 1) << 1;
    std::uint64_t best = bits(s);
    for (int turn = 0; turn < 64; turn += 16) {
      best = std::min({best, std::rotl(bits(s), turn), std::rotl(bits(mirrored), turn)});
    }
    return std::bit_cast<State>(best);
  }

  Border border_;
  std::vector<int> sums_;
};

Answer count(const Job& job, const Runtime& runtime) {
  const Border border(job.params);
  if (std::max(border.width, border.height) > Dealing::kLongestSide) {
    throw UsageError("--method dealing takes sides of up to {} cards", Dealing::kLongestSide);
  }
  // Frames of different sums merge too, unless they are to be told apart.
  std::map<int, std::vector<int>> runs;
  const int all = border.cells() * (border.cells() + 1) / 2;
  for (int sum = all / 4; sum <= all / 4 + border.cells(); ++sum) {
    if (sum == job.params.optional_number("sum").value_or(sum))
      runs[job.by.empty() ? 0 : sum].push_back(sum);
  }
  Totals counts(job);
  for (const auto& run : runs) {
    for_merged_solutions(
        Dealing(border, run.second), runtime,
        [&](const auto&, const Count& frames) { counts.add(frames.value(), run.first); });
  }
  return counts.answer();
}

}  // namespace

Method cards_by_dealing() { return {.name = "dealing", .evaluate = count}; }

}  // namespace census::detail
