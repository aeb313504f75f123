#pragma once

#include <census/layers/dp.hpp>
#include <enumerators/puzzles/frames/border.hpp>

#include <array>

namespace census::detail {

/// The cards that are still to be dealt, which are always the lowest ones. A card's weight is its
/// value less the least value, so that no total is negative.
class Stock {
 public:
  /// What a frame lacks: the empty cells of each side, corners included, and their total weight.
  struct Lack {
    std::array<int, 4> cells{};
    std::array<int, 4> totals{};
    int corners = 0;
  };

  explicit Stock(const Params& params);

  [[nodiscard]] int weight(int card) const { return lowest_[card + 1] - lowest_[card]; }
  [[nodiscard]] int value(int card) const { return least_ + weight(card); }
  /// The most that a side can weigh.
  [[nodiscard]] int heaviest_side() const {
    return highest(std::max(border.width, border.height), border.cells());
  }
  /// The side sums that some four corners allow.
  [[nodiscard]] std::vector<int> sums() const;
  [[nodiscard]] Lack empty_frame(int sum) const;

  /// Each side needs cards of its own, and so does each pair of opposite sides. All four together
  /// count the corners twice.
  [[nodiscard]] bool can_finish(const Lack& lack, int cards) const {
    const auto can_total = [&](int count, int total) {
      return lowest_[count] <= total && total <= highest(count, cards);
    };
    for (int i = 0; i < 4; ++i) {
      if (!can_total(lack.cells[i], lack.totals[i])) return false;
    }
    const int across = lack.totals[0] + lack.totals[2];
    const int down = lack.totals[1] + lack.totals[3];
    return can_total(lack.cells[0] + lack.cells[2], across) &&
           can_total(lack.cells[1] + lack.cells[3], down) &&
           can_total(lack.corners, across + down - lowest_[cards]);
  }

  Border border;

 private:
  [[nodiscard]] int highest(int count, int cards) const {
    return lowest_[cards] - lowest_[cards - count];
  }

  std::optional<int> wanted_sum_;
  int least_;
  std::vector<int> lowest_{0};  // The weight of so many of the lowest cards.
};

/// Each card in turn goes to a corner or to the inside of a side. A state is what each side still
/// lacks, turned to its least rotation or reflection: the ways to finish are the same for all.
/// Equal cards are told apart, and the order within a side is left open.
template <class Field, class Packed, int InsideBits>
class Dealing {
 public:
  static constexpr int kFieldBits = 8 * sizeof(Field);
  static constexpr int kTotalBits = kFieldBits - 2 - InsideBits;

  /// A side, with a bit for each of its corners that is empty: 1 for its first and 2 for its last.
  struct Side {
    Field corners : 2;
    Field inside : InsideBits;
    Field total : kTotalBits;
  };
  struct State {
    std::array<Side, 4> sides;
  };

  static bool can_hold(int inside, int total) {
    return inside < 1 << InsideBits && total < 1 << kTotalBits;
  }

  Dealing(const Stock& stock, std::vector<int> sums) : stock_(stock), sums_(std::move(sums)) {}

  /// No frame looks like this, as one side's empty corner is also another's.
  [[nodiscard]] State root() const { return {{Side{1, 0, 0}}}; }
  [[nodiscard]] bool solved(const State& s) const { return bits(s) == 0; }

  void children(const State& s, auto&& visit) const {
    if (bits(s) == bits(root())) return open(visit);
    int left = -1;  // After this card, which is also its number.
    for (const Side side : s.sides) left += side.inside + (side.corners & 1);
    if (left < 0) return;
    const int card = stock_.weight(left);
    for (int i = 0; i < 4; ++i) {
      if (s.sides[i].total < card) continue;
      State child = s;
      Side& side = child.sides[i];
      side.total -= card;
      if (side.inside > 0) {
        --side.inside;
        if (can_finish(child, left)) visit(least(child));
        ++side.inside;
      }
      if (Side& before = child.sides[(i + 3) % 4];
          (side.corners & 1) != 0 && before.total >= card) {
        side.corners ^= 1;
        before.corners ^= 2;
        before.total -= card;
        if (can_finish(child, left)) visit(least(child));
      }
    }
  }

  /// The state's eight rotations and reflections.
  static std::array<Packed, 8> images(const State& s) {
    State mirrored{{s.sides[3], s.sides[2], s.sides[1], s.sides[0]}};
    for (Side& side : mirrored.sides) side.corners = side.corners >> 1 | (side.corners & 1) << 1;
    std::array<Packed, 8> all{bits(s), bits(mirrored)};
    for (int i = 2; i < 8; ++i) all[i] = all[i - 2] << kFieldBits | all[i - 2] >> 3 * kFieldBits;
    return all;
  }

  static State least(const State& s) {
    Packed best = bits(s);
    for (const Packed image : images(s)) best = std::min(best, image);
    return std::bit_cast<State>(best);
  }

 private:
  static Packed bits(const State& s) { return std::bit_cast<Packed>(s); }

  void open(auto&& visit) const {
    for (const int sum : sums_) {
      const Stock::Lack lack = stock_.empty_frame(sum);
      if (!stock_.can_finish(lack, stock_.border.cells())) continue;
      State empty{};
      for (int i = 0; i < 4; ++i) {
        empty.sides[i] = {3, static_cast<Field>(stock_.border.inside(i)),
                          static_cast<Field>(lack.totals[i])};
      }
      visit(least(empty));
    }
  }

  [[nodiscard]] bool can_finish(const State& s, int cards) const {
    Stock::Lack lack;
    for (int i = 0; i < 4; ++i) {
      const Side side = s.sides[i];
      lack.cells[i] = side.inside + (side.corners + 1) / 2;
      lack.totals[i] = side.total;
      lack.corners += side.corners & 1;
    }
    return stock_.can_finish(lack, cards);
  }

  const Stock& stock_;
  std::vector<int> sums_;
};

/// Calls `use` with the dealing of the smallest states that hold these cards.
auto with_dealing(const Stock& stock, const std::vector<int>& sums, auto&& use) {
  using Narrow = Dealing<std::uint16_t, std::uint64_t, 4>;
  using Wide = Dealing<std::uint32_t, __uint128_t, 5>;
  const int inside = std::max(stock.border.inside(0), stock.border.inside(1));
  if (Narrow::can_hold(inside, stock.heaviest_side())) return use(Narrow(stock, sums));
  if (Wide::can_hold(inside, stock.heaviest_side())) return use(Wide(stock, sums));
  throw OutOfReach("<<method dealing>> cannot take values so far apart on sides so long");
}

/// The solutions of a problem, by layers.
Integer count_dealt(const auto& problem, const Runtime& runtime) {
  return MergedLayers(counted(problem), runtime)
      .count()
      .quantities.at("count")
      .template as<Integer>();
}

/// The frames with one of these side sums that a motion leaves unchanged. With `sorted`, those
/// that differ only in the order within sides count as one.
Integer deal_fixed(const Stock& stock, const std::vector<int>& sums, Border::Motion motion,
                   bool sorted, const Runtime& runtime);

void sample_by_dealing(const Job& job, const Runtime& runtime, Sampling& sampling);

}  // namespace census::detail
