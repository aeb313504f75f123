#include <enumerators/solvers/model/search/sum.hpp>

namespace census::detail::csp {
namespace {

/// Takes each member i to 63 - i.
Bits mirrored(Bits set) {
  set = __builtin_bswap64(set);
  set = (set & 0x0F0F0F0F0F0F0F0F) << 4 | (set >> 4 & 0x0F0F0F0F0F0F0F0F);
  set = (set & 0x3333333333333333) << 2 | (set >> 2 & 0x3333333333333333);
  return (set & 0x5555555555555555) << 1 | (set >> 1 & 0x5555555555555555);
}

}  // namespace

Sum::Totals::Totals(Domain set, Bounds reachable) : set_(std::move(set)) {
  set_.restrict(reachable);
  if (set_.empty()) return;
  least_ = set_.least();
  most_ = set_.most();
  has_holes_ = set_.has_holes();
  if (std::cmp_equal(set_.size(), most_ - least_)) only_hole_ = set_.runs()[0].most + 1;
  if (most_ - least_ >= 64) return;
  for (const Int total : set_.values()) bits_ |= only(static_cast<int>(total - least_));
}

inline Sum::Range Sum::Totals::within(Int least, Int most) const {
  if (!has_holes_) return {std::max(least, least_), std::min(most, most_)};
  if (bits_ != 0) {
    const Bits left = bits_ & bits_between(least - least_, most - least_);
    return left != 0 ? Range(least_ + least_of(left), least_ + greatest_of(left)) : Range(1, 0);
  }
  const Bounds left = set_.within({least, most});
  return left.least <= left.most ? Range(left.least, left.most) : Range(1, 0);
}

Sum::Sum(const Constraint& constraint, const Network& network, const Layout& layout)
    : is_narrow_(layout.are_narrow(constraint.vars)) {
  terms_.reserve(constraint.numbers.size());
  for (std::size_t i = 0; i < constraint.numbers.size(); ++i) {
    const Term& term = terms_.emplace_back(Term{constraint.numbers[i], constraint.vars[i]});
    if (is_narrow_) constant_ += term.factor * layout.variables[term.var].base;
  }
  const Bounds reachable = network.sum_bounds(constraint);
  totals_[1] = {constraint.set, reachable};
  if (constraint.kind != Kind::reified) return;
  control_ = constraint.vars.back();
  totals_[0] = {constraint.set.complement(), reachable};
}

template <bool IsNarrow>
inline Sum::Range Sum::range_of(const Store& store, const Term& term) {
  const Int a = term.factor * (IsNarrow ? least_of(store.word(term.var)) : store.least(term.var));
  const Int b = term.factor * (IsNarrow ? greatest_of(store.word(term.var)) : store.most(term.var));
  return {std::min(a, b), std::max(a, b)};
}

template <bool IsNarrow>
bool Sum::run(Store& store) const {
  Int low = constant_;
  Int high = constant_;
  Int widest = 0;
  int open = 0;
  const Term* last = nullptr;
  const Term* last_but_one = nullptr;
  for (const Term& term : terms_) {
    const auto [a, b] = range_of<IsNarrow>(store, term);
    low += a;
    high += b;
    widest = std::max(widest, b - a);
    open += a != b ? 1 : 0;
    last_but_one = a != b ? last : last_but_one;
    last = a != b ? &term : last;
  }
  const auto without = [&](const Term* term) { return low - range_of<false>(store, *term).first; };

  if (control_ != kNoControl && !store.is_fixed(control_)) {
    for (const int truth : {0, 1}) {
      const auto [least, most] = totals_[truth].within(low, high);
      if (least > most || (open == 1 && store.is_narrow(last->var) &&
                           supported(store, *last, without(last), totals_[truth]) == 0))
        return store.assign(control_, 1 - truth);
    }
    return true;
  }
  const Totals& totals = totals_[control_ != kNoControl ? store.least(control_) : 1];
  const auto [least, most] = totals.within(low, high);
  if (least > most || open == 0) return least <= most;
  if (open == 1 && totals.has_holes() && store.has_bits(last->var))
    return filter_last(store, *last, without(last), totals);
  if (IsNarrow && open == 2 && least == most &&
      std::abs(last->factor) == std::abs(last_but_one->factor)) {
    return link(store, *last, *last_but_one,
                least - low + range_of<true>(store, *last).first +
                    range_of<true>(store, *last_but_one).first);
  }
  return widest <= std::min(most - low, high - least) ||
         tighten<IsNarrow>(store, most - low, high - least);
}

std::optional<bool> Sum::propagate_outline(Store& store, const Outline& outline, Int risen,
                                           Int fallen) const {
  const Term* const apart = outline.apart ? &terms_[*outline.apart] : nullptr;
  const auto [a, b] = apart != nullptr ? range_of<false>(store, *apart) : Range();
  const Int low = outline.least + risen + a;
  const Int high = outline.most - fallen + b;
  if (control_ != kNoControl && !store.is_fixed(control_)) {
    for (const int truth : {0, 1}) {
      if (const auto [least, most] = totals_[truth].within(low, high); least > most)
        return store.assign(control_, 1 - truth);
    }
    return true;
  }
  const Totals& totals = totals_[control_ != kNoControl ? store.least(control_) : 1];
  const auto [least, most] = totals.within(low, high);
  if (least > most || low == high) return least <= most;
  if (totals.has_holes()) return {};
  const Int room = std::min(most - low, high - least);
  const bool are_rest_fixed = high - low == b - a;
  if (room < outline.widest && !are_rest_fixed && (least != low || most != high)) return {};
  if (apart == nullptr || b - a <= room) return true;
  const Int rise = (apart->factor > 0 ? most - low : high - least) / std::abs(apart->factor);
  const Int fall = (apart->factor > 0 ? high - least : most - low) / std::abs(apart->factor);
  return store.restrict(apart->var, store.most(apart->var) - fall, store.least(apart->var) + rise);
}

/// No term may rise by more than `room_above` from its least, nor fall by more than `room_below`.
template <bool IsNarrow>
bool Sum::tighten(Store& store, Int room_above, Int room_below) const {
  const Int room = std::min(room_above, room_below);
  for (const Term& term : terms_) {
    const auto [a, b] = range_of<IsNarrow>(store, term);
    if (b - a <= room) continue;
    Int rise = term.factor > 0 ? room_above : room_below;
    Int fall = term.factor > 0 ? room_below : room_above;
    if (const Int size = std::abs(term.factor); size != 1) {
      rise /= size;
      fall /= size;
    }
    const Var var = term.var;
    const Bits values = store.word(var);
    if (!(IsNarrow
              ? store.keep(var, bits_between(greatest_of(values) - fall, least_of(values) + rise))
              : store.restrict(var, store.most(var) - fall, store.least(var) + rise)))
      return false;
  }
  return true;
}

Bits Sum::supported(const Store& store, const Term& term, Int rest, const Totals& totals) {
  Bits kept = 0;
  for (const int bit : members(store.word(term.var)))
    kept |= totals.contains(rest + term.factor * (store.base(term.var) + bit)) ? only(bit) : 0;
  return kept;
}

bool Sum::filter_last(Store& store, const Term& term, Int rest, const Totals& totals) {
  const auto [a, b] = range_of<false>(store, term);
  if (totals.only_hole() && totals.within(rest + a, rest + b) == Range(rest + a, rest + b)) {
    const Int part = *totals.only_hole() - rest;
    return part % term.factor != 0 || store.remove(term.var, part / term.factor);
  }
  if (store.is_narrow(term.var)) return store.keep(term.var, supported(store, term, rest, totals));
  return store.all_values(term.var, [&](Int value) {
    return totals.contains(rest + term.factor * value) || store.remove(term.var, value);
  });
}

/// The two terms add up to `total`, so each domain is a shift or a mirror image of the other.
bool Sum::link(Store& store, const Term& x, const Term& y, Int total) {
  if (std::abs(x.factor) != 1 && total % x.factor != 0) return false;
  const Int k = std::abs(x.factor) == 1 ? total * x.factor : total / x.factor;
  if (x.factor == y.factor) {
    return store.keep(x.var, shifted(mirrored(store.word(y.var)), k - 63)) &&
           store.keep(y.var, shifted(mirrored(store.word(x.var)), k - 63));
  }
  return store.keep(x.var, shifted(store.word(y.var), k)) &&
         store.keep(y.var, shifted(store.word(x.var), -k));
}

template bool Sum::run<true>(Store&) const;
template bool Sum::run<false>(Store&) const;

}  // namespace census::detail::csp
