#pragma once

#include <census/base/count.hpp>
#include <census/problem/job.hpp>
#include <enumerators/puzzles/frames/cards_values.hpp>
#include <enumerators/solvers/common/bits.hpp>

#include <array>

namespace census::detail {

/// Sets of cards, for the search: their totals, and their orders along a side. The cards are
/// numbered from 0 by rising value, and a set has a bit for each. Equal cards are not told apart.
class CardSets {
 public:
  static constexpr int kMostCards = CardValues::kMostCards;

  explicit CardSets(const Job& job);

  [[nodiscard]] bool has_repeats() const { return has_repeats_; }
  [[nodiscard]] int value(int card) const { return values_[card]; }

  /// The cards whose values are at most `bound`.
  [[nodiscard]] Bits at_most(int bound) const {
    return is_one_to_n_ ? below(std::max(bound, 0)) : find_at_most(bound);
  }

  /// The first card of each value.
  [[nodiscard]] Bits distinct(Bits cards) const {
    if (!has_repeats_) return cards;
    Bits firsts = 0;
    for (; cards != 0; cards &= ~equal_[least_of(cards)]) firsts |= only(least_of(cards));
    return firsts;
  }

  [[nodiscard]] int total_of_lowest(Bits cards, int count) const {
    int total = 0;
    for (; count > 0; --count, cards &= cards - 1) total += values_[least_of(cards)];
    return total;
  }

  /// Removes the highest card, and returns its value.
  int take_highest(Bits& cards) const {
    const int card = greatest_of(cards);
    cards ^= only(card);
    return values_[card];
  }

  [[nodiscard]] int total_of_highest(Bits cards, int count) const {
    int total = 0;
    for (; count > 0; --count) total += take_highest(cards);
    return total;
  }

  /// Whether `count` cards could have this total, by remainders alone: even cards have no odd one.
  [[nodiscard]] bool has_residue(int count, int total) const {
    return step_ <= 1 || (total - count * values_[0]) % step_ == 0;
  }

  [[nodiscard]] Count orders(Bits cards) const {
    static constexpr std::array<std::uint16_t, 9> kFactorials{1,   1,   2,    6,     24,
                                                              120, 720, 5040, 40'320};
    const std::size_t size = size_of(cards);
    return has_repeats_ || size >= kFactorials.size() ? find_orders(cards) : kFactorials[size];
  }
  /// The orders that read the same both ways.
  [[nodiscard]] Count palindromes(Bits cards) const;
  [[nodiscard]] bool have_same_values(Bits some, Bits others) const;

  // The rest is for a job that has a digest.

  [[nodiscard]] std::uint64_t key_at(int cell, int card) const { return keys_[cell][card]; }
  /// Writes the key sum of each order of `cards` on the cells from `cell` on, and returns the end.
  std::uint64_t* arrange(Bits cards, int cell, std::uint64_t* out, std::uint64_t sum = 0) const {
    if (size_of(cards) != 3 || distinct(cards) != cards) return arrange_any(cards, cell, out, sum);
    // Most orders end in three different cards, and these need no loop and no branch.
    const auto* const keys = &keys_[cell];
    const auto start_with = [&](int first, int one, int other) {
      const std::uint64_t start = sum + keys[0][first];
      *out++ = start + keys[1][one] + keys[2][other];
      *out++ = start + keys[1][other] + keys[2][one];
    };
    const int low = least_of(cards);
    const int middle = least_of(cards ^ only(low));
    const int high = greatest_of(cards);
    start_with(low, middle, high);
    start_with(middle, low, high);
    start_with(high, low, middle);
    return out;
  }

 private:
  [[nodiscard]] Count find_orders(Bits cards) const;
  [[nodiscard]] Bits find_at_most(int bound) const;
  std::uint64_t* arrange_any(Bits cards, int cell, std::uint64_t* out, std::uint64_t sum) const;

  int size_;
  int step_ = 0;  // The greatest common divisor of the differences between values.
  bool has_repeats_;
  bool is_one_to_n_;
  std::array<int, kMostCards> values_{};
  std::array<Bits, kMostCards> equal_{};
  std::vector<std::array<std::uint64_t, kMostCards>> keys_;  // By cell, then card.
};

}  // namespace census::detail
