#include <enumerators/puzzles/frames/cards_sets.hpp>

#include <numeric>

namespace census::detail {

CardSets::CardSets(const Job& job) {
  const CardValues cards(job.params);
  size_ = static_cast<int>(cards.rising.size());
  has_repeats_ = cards.has_repeats();
  is_one_to_n_ = cards.is_one_to_n();
  std::copy(cards.rising.begin(), cards.rising.end(), values_.begin());
  keys_.resize(job.digest ? size_ : 0);
  for (int card = 0; card < size_; ++card) {
    step_ = std::gcd(step_, value(card) - value(0));
    equal_[card] = at_most(value(card)) & ~at_most(value(card) - 1);
    for (int cell = 0; cell < std::ssize(keys_); ++cell)
      keys_[cell][card] = key({cell, value(card)});
  }
}

Bits CardSets::find_at_most(int bound) const {
  return below(std::upper_bound(values_.begin(), values_.begin() + size_, bound) - values_.begin());
}

Count CardSets::find_orders(Bits cards) const {
  Count product = 1;
  for (; cards != 0; cards &= ~equal_[least_of(cards)])
    product = product * Count::choose(size_of(cards), size_of(cards & equal_[least_of(cards)]));
  return product;
}

Count CardSets::palindromes(Bits cards) const {
  Bits half = 0;
  for (const int card : members(cards)) {
    if (size_of(cards & equal_[card] & below(card)) % 2 == 1) half |= only(card);
  }
  return size_of(half) == size_of(cards) / 2 ? orders(half) : Count(0);
}

bool CardSets::have_same_values(Bits some, Bits others) const {
  for (; some != 0 && others != 0; some &= some - 1, others &= others - 1) {
    if (value(least_of(some)) != value(least_of(others))) return false;
  }
  return some == others;
}

std::uint64_t* CardSets::arrange_any(Bits cards, int cell, std::uint64_t* out,
                                     std::uint64_t sum) const {
  if (cards == 0) *out++ = sum;
  for (const int first : members(distinct(cards))) {
    const Bits rest = cards ^ only(first);
    const std::uint64_t start = sum + keys_[cell][first];
    if (size_of(rest) != 2) {
      out = arrange(rest, cell + 1, out, start);
      continue;
    }
    const int low = least_of(rest);
    const int high = greatest_of(rest);
    *out++ = start + keys_[cell + 1][low] + keys_[cell + 2][high];
    if (value(low) != value(high)) *out++ = start + keys_[cell + 1][high] + keys_[cell + 2][low];
  }
  return out;
}

}  // namespace census::detail
