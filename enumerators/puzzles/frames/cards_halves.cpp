// Top and bottom together hold every corner, and so do left and right. For a side sum S the inner
// cards of each pair of sides therefore total T - 2S, where T is the total of all cards. One table
// says in how many ways each such set splits between its two sides; the count is then a sum, over
// the corners and the ways to halve the rest, of a product of two look-ups.

#include <enumerators/puzzles/frames/cards_methods.hpp>

#include <census/base/count.hpp>
#include <census/base/error.hpp>
#include <enumerators/puzzles/frames/border.hpp>
#include <enumerators/puzzles/frames/cards_values.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {
namespace {

constexpr int kMostCards = 36;

int total_of(Bits cards) {
  int total = 0;
  for (const int bit : members(cards)) total += bit + 1;
  return total;
}

/// A set of cards is cut into low and high halves, so that small tables cover each.
struct Deck {
  explicit Deck(int count) : cards(count), low_cards(count / 2), totals(only(count - low_cards)) {
    for (Bits half = 0; half < totals.size(); ++half) totals[half] = total_of(half);
  }

  /// Low halves are sorted into bins by their size and total.
  [[nodiscard]] int bins() const { return (low_cards + 1) * span() + 1; }
  [[nodiscard]] int bin(Bits low) const { return size_of(low) * span() + totals[low]; }
  /// The bin of the low halves that bring `high` to this size and total; the last, which is empty,
  /// if none can.
  [[nodiscard]] int bin_completing(Bits high, int size, int total) const {
    size -= size_of(high);
    total -= totals[high] + low_cards * size_of(high);
    return size < 0 || size > low_cards || total < 0 || total >= span() ? bins() - 1
                                                                        : size * span() + total;
  }
  [[nodiscard]] int span() const { return low_cards * (low_cards + 1) / 2 + 1; }

  /// The subsets of `low`, by bin.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> binned(Bits low) const {
    std::vector<std::vector<std::uint32_t>> sorted(bins());
    for_subsets(low, [&](Bits subset) { sorted[bin(subset)].push_back(subset); });
    return sorted;
  }

  int cards;
  int low_cards;
  std::vector<int> totals;
};

/// For each set of 2 * `side` cards with a given total, the ways to take `side` of them, by their
/// sum.
class Splits {
 public:
  Splits(const Deck& deck, int side, int total, const Runtime& runtime)
      : deck_(deck), side_(side), total_(total), ranks_(only(deck.low_cards)) {
    const auto lows = deck.binned(below(deck.low_cards));
    for (const auto& bin : lows) {
      for (std::size_t rank = 0; rank < bin.size(); ++rank) ranks_[bin[rank]] = rank;
    }
    const auto lows_of = [&](Bits high) -> auto& {
      return lows[deck.bin_completing(high, 2 * side, total)];
    };
    std::size_t sets = 0;
    for (Bits high = 0; high < deck.totals.size(); ++high) {
      starts_.push_back(sets);
      sets += lows_of(high).size();
    }
    const double entries = static_cast<double>(sets) * width();
    runtime.require_memory(2 * entries * sizeof(ways_[0]), "the tables of splits");
    runtime.charge(entries);
    ways_.resize(sets * width());
    runtime.parallel_for(starts_.size(), [&](Bits high) {
      if (!lows_of(high).empty()) fill(high, lows_of(high));
    });
  }

  /// Entry `column(sum)` is the ways for one side to take `sum`.
  [[nodiscard]] const std::uint32_t* row(Bits high, Bits low) const {
    return &ways_[(starts_[high] + ranks_[low]) * width()];
  }
  /// A split is the same seen from either side, and the corners let the two differ only so much.
  [[nodiscard]] int column(int sum) const { return std::abs(2 * sum - total_) / 2; }

 private:
  [[nodiscard]] int width() const { return deck_.cards; }

  /// The splits of the high half are tabulated once; each subset of a low half then adds one
  /// shifted row.
  void fill(Bits high, const std::vector<std::uint32_t>& lows) {
    const int least = (total_ + 1) / 2;
    const int margin = deck_.span();
    const int sums = margin + total_ + width() + 1;
    std::vector<std::uint32_t> taken((2 * side_ + 1) * sums);
    for_subsets(high, [&](Bits subset) {
      ++taken[size_of(subset) * sums + margin + deck_.totals[subset] +
              deck_.low_cards * size_of(subset)];
    });
    std::uint32_t* out = &ways_[starts_[high] * width()];
    for (const Bits low : lows) {
      for_subsets(low, [&](Bits subset) {
        if (size_of(subset) > side_) return;
        const std::uint32_t* in =
            &taken[(side_ - size_of(subset)) * sums + margin + least - deck_.totals[subset]];
        for (int i = 0, end = width(); i < end; ++i) out[i] += in[i];
      });
      out += width();
    }
  }

  const Deck& deck_;
  int side_;
  int total_;
  std::vector<std::uint32_t> ranks_;  // Of a low half within its bin.
  std::vector<std::size_t> starts_;   // The first row of each high half.
  std::vector<std::uint32_t> ways_;
};

std::vector<Bits> corner_sets(int cards, int total) {
  std::vector<Bits> sets;
  for (int a = 0; a < cards; ++a) {
    for (int b = 0; b < a; ++b) {
      for (int c = 0; c < b; ++c) {
        const int d = total - 4 - a - b - c;
        if (0 <= d && d < c) sets.push_back(only(a) | only(b) | only(c) | only(d));
      }
    }
  }
  return sets;
}

/// The frames with these corners and this side sum, up to the order within sides.
Integer join(const Deck& deck, const Border& border, Bits corners, int sum, const Splits& across,
             const Splits& down, const Runtime& runtime) {
  // The least corner shares a side with one of the other three across, and with another down.
  std::vector<int> columns;
  for (const int other : members(corners & (corners - 1)))
    columns.push_back(across.column(sum - (least_of(corners) + 1) - (other + 1)));
  const Bits rest = below(deck.cards) ^ corners;
  const Bits low_rest = rest & below(deck.low_cards);
  const Bits high_rest = rest >> deck.low_cards;
  const auto lows = deck.binned(low_rest);
  const int total = total_of(rest) / 2;
  Pacer pacer(runtime);
  Count frames;
  for_subsets(high_rest, [&](Bits high) {
    const auto& bin = lows[deck.bin_completing(high, 2 * border.inside(0), total)];
    for (const Bits low : bin) {
      const std::uint32_t* a = across.row(high, low);
      const std::uint32_t* d = down.row(high_rest ^ high, low_rest ^ low);
      const std::array<std::uint64_t, 3> ways{d[columns[0]], d[columns[1]], d[columns[2]]};
      frames += a[columns[0]] * (ways[1] + ways[2]) + a[columns[1]] * (ways[0] + ways[2]) +
                a[columns[2]] * (ways[0] + ways[1]);
    }
    pacer.step(2 + bin.size());
  });
  pacer.settle();
  return 4 * frames.value();  // The least corner may be any of the four.
}

Answer count_halves(const Job& job, const Runtime& runtime) {
  const Border border(job.params);
  const int cards = border.cells();
  if (cards > kMostCards) throw OutOfReach("<<method dp>> takes up to {} cards", kMostCards);
  const Deck deck(cards);
  const int all = total_of(below(cards));
  const Integer orders = border.side_orders();
  Totals counts(job);
  for (int sum = all / 4; 2 * sum <= all; ++sum) {
    const std::vector<Bits> corners = corner_sets(cards, 4 * sum - all);
    if (corners.empty() || sum != job.params.optional_number("sum").value_or(sum)) continue;
    const Splits across(deck, border.inside(0), all - 2 * sum, runtime);
    std::optional<Splits> down;
    if (border.width != border.height) down.emplace(deck, border.inside(1), all - 2 * sum, runtime);
    std::vector<Integer> parts(corners.size());
    runtime.parallel_for(corners.size(), [&](std::uint64_t i) {
      parts[i] = join(deck, border, corners[i], sum, across, down ? *down : across, runtime);
    });
    for (const Integer& part : parts) counts.add(part * orders, sum);
  }
  return counts.answer();
}

}  // namespace

Method cards_by_halves() {
  const auto obstacle = [](const Job& job) -> std::string {
    return CardValues(job.params).is_one_to_n() ? "" : message("take <<values>> other than 1..N");
  };
  return {.name = "dp", .evaluate = count_halves, .obstacle = obstacle};
}

}  // namespace census::detail
