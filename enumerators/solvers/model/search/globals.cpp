#include <enumerators/solvers/model/search/globals.hpp>

#include <enumerators/solvers/model/network/arithmetic.hpp>

namespace census::detail::csp {
namespace {

Bounds bounds_of(const Store& store, Var var) { return {store.least(var), store.most(var)}; }

bool restrict_to(Store& store, Var var, Bounds bounds) {
  const auto clamped = [](Wide n) {
    return static_cast<Int>(std::clamp<Wide>(n, -kLargest - 1, kLargest + 1));
  };
  return store.restrict(var, clamped(bounds.least), clamped(bounds.most));
}

/// Gathers the values that a variable may keep: exactly if it is narrow, and otherwise as bounds.
class Support {
 public:
  Support(Store& store, Var var) : store_(store), var_(var) {}

  // Each says whether the variable has any of the values.
  bool add(Wide value) {
    if (magnitude(value) > kLargest || !store_.contains(var_, static_cast<Int>(value)))
      return false;
    bits_ |= shifted(1, static_cast<Int>(value) - store_.base(var_));
    return widen(static_cast<Int>(value), static_cast<Int>(value));
  }
  bool add_values_of(Var other) {
    if (store_.is_fixed(other)) return add(store_.least(other));
    if (!store_.is_narrow(var_)) {
      return widen(std::max(store_.least(var_), store_.least(other)),
                   std::min(store_.most(var_), store_.most(other)));
    }
    const Bits common = store_.window(other, store_.base(var_)) & store_.word(var_);
    bits_ |= common;
    return common != 0;
  }

  bool enforce() {
    return store_.is_narrow(var_) ? store_.keep(var_, bits_) : store_.restrict(var_, least_, most_);
  }

 private:
  bool widen(Int least, Int most) {
    if (least > most) return false;
    least_ = std::min(least_, least);
    most_ = std::max(most_, most);
    return true;
  }

  Store& store_;
  Var var_;
  Bits bits_ = 0;
  Int least_ = kLargest;
  Int most_ = -kLargest;
};

}  // namespace

bool propagate_function(Store& store, const Constraint& function, bool bounds_first) {
  const Var a = function.vars[0];
  const Var b = function.vars[1];
  const Var c = function.vars[2];
  const Kind kind = function.kind;
  if (store.is_fixed(a) && store.is_fixed(b)) {
    const std::optional<Wide> result = apply(function, store.least(a), store.least(b));
    return result && restrict_to(store, c, {*result, *result});
  }
  const Var open = store.is_fixed(a) ? b : a;
  const bool follows_bounds =
      kind == Kind::abs || kind == Kind::square || kind == Kind::min || kind == Kind::max;
  if (!follows_bounds && (open == b || store.is_fixed(b)) && store.has_bits(open)) {
    if (bounds_first && kind == Kind::times && !store.is_narrow(open) &&
        !restrict_to(store, open,
                     preimage(kind, 0, bounds_of(store, open), bounds_of(store, open == a ? b : a),
                              bounds_of(store, c))))
      return false;
    Support results(store, c);
    return store.all_values(open, [&](Int value) {
      const std::optional<Wide> result =
          apply(function, open == a ? value : store.least(a), open == b ? value : store.least(b));
      return (result && results.add(*result)) || store.remove(open, value);
    }) && results.enforce();
  }
  if (kind == Kind::lookup) return true;
  const Bounds x = bounds_of(store, a);
  const Bounds y = bounds_of(store, b);
  if (!restrict_to(store, c, image(kind, x, y))) return false;
  const Bounds z = bounds_of(store, c);
  return restrict_to(store, a, preimage(kind, 0, x, y, z)) &&
         restrict_to(store, b, preimage(kind, 1, y, x, z));
}

bool propagate_element(Store& store, const Constraint& element) {
  const Var index = element.vars[0];
  const Var result = element.vars.back();
  Support results(store, result);
  const auto is_possible = [&](Int i) {
    return results.add_values_of(element.vars[i]) || store.remove(index, i);
  };
  if (!store.all_values(index, is_possible) || !results.enforce()) return false;
  if (!store.is_fixed(index)) return true;
  Support item(store, element.vars[store.least(index)]);
  return item.add_values_of(result) && item.enforce();
}

bool propagate_lex(Store& store, const Constraint& lex) {
  const std::span<const Var> x(lex.vars.data(), lex.half());
  const std::span<const Var> y(lex.vars.data() + lex.half(), lex.half());
  const auto are_equal = [&](std::size_t i) {
    return x[i] == y[i] ||
           (store.is_fixed(x[i]) && store.is_fixed(y[i]) && store.least(x[i]) == store.least(y[i]));
  };
  std::size_t first = 0;
  while (first < x.size() && are_equal(first)) ++first;
  if (first == x.size()) return lex.numbers[0] == 1;
  // The first pair that may differ must do so, if the rest cannot be in order.
  std::size_t next = first + 1;
  while (next < x.size() && store.least(x[next]) == store.most(y[next])) ++next;
  const bool may_tie =
      next < x.size() ? store.least(x[next]) < store.most(y[next]) : lex.numbers[0] == 1;
  const Int gap = may_tie ? 0 : 1;
  return store.restrict(x[first], -kLargest, store.most(y[first]) - gap) &&
         store.restrict(y[first], store.least(x[first]) + gap, kLargest);
}

bool eliminate_value(Store& store, const Constraint& all_different, std::size_t position) {
  const std::vector<Var>& vars = all_different.vars;
  const Int taken = store.least(vars[position]) + all_different.numbers[position];
  if (all_different.set.contains(taken)) return true;
  for (std::size_t i = 0; i < vars.size(); ++i) {
    const Int value = taken - all_different.numbers[i];
    if (i != position && std::abs(value) <= kLargest && !store.remove(vars[i], value)) return false;
  }
  return true;
}

bool fix_inverse(Store& store, const Constraint& inverse, std::size_t position) {
  const std::size_t side = position / inverse.half();
  const Int partner = store.least(inverse.vars[position]) - inverse.numbers[1 - side];
  return store.assign(inverse.vars[(1 - side) * inverse.half() + partner],
                      inverse.numbers[side] + static_cast<Int>(position % inverse.half()));
}

std::vector<Bits> path_ends(std::size_t nodes) {
  std::vector<Bits> ends(nodes);
  for (Bits node = 0; node < nodes; ++node) ends[node] = Bits{1} << 32 | node;
  return ends;
}

/// If two nodes have one successor the ends mean nothing, but then `all_different` fails.
bool join_paths(Store& store, const Constraint& circuit, std::size_t position, std::uint32_t ends) {
  const auto successor =
      static_cast<std::uint32_t>(store.least(circuit.vars[position]) - circuit.numbers[0]);
  const Bits before = store.word(ends + position);
  const Bits after = store.word(ends + successor);
  const auto start = static_cast<std::uint32_t>(before);
  const auto end = static_cast<std::uint32_t>(after);
  if (start == successor) return before >> 32 == circuit.vars.size();
  const Bits length = (before >> 32) + (after >> 32);
  store.set_word(ends + start, length << 32 | end);
  store.set_word(ends + end, length << 32 | start);
  return length == circuit.vars.size() ||
         store.remove(circuit.vars[end], circuit.numbers[0] + start);
}

std::optional<Pigeonhole> Pigeonhole::of(const Constraint& all_different, const Network& network) {
  const std::vector<Var>& vars = all_different.vars;
  if (!all_different.set.empty() || vars.size() < 3 || vars.size() > 64) return {};
  std::vector<Bounds> runs;
  for (std::size_t i = 0; i < vars.size(); ++i) {
    for (const auto [least, most] : network.domains[vars[i]].runs())
      runs.push_back({least + all_different.numbers[i], most + all_different.numbers[i]});
  }
  const Domain values = Domain::union_of(std::move(runs));
  if (values.bounds().most - values.least() >= 64 ||
      values.size() > vars.size() + tuning::kMostSpareValues)
    return {};
  Pigeonhole made;
  for (std::size_t i = 0; i < vars.size(); ++i) {
    const Int first = network.domains[vars[i]].least() + all_different.numbers[i];
    made.places_.push_back({vars[i], static_cast<int>(first - values.least())});
  }
  return made;
}

bool Pigeonhole::propagate(Store& store) const {
  Bits once = 0;
  Bits twice = 0;
  Bits taken = 0;
  for (const auto [var, shift] : places_) {
    const Bits values = store.word(var) << shift;
    twice |= once & values;
    once |= values;
    taken |= is_single(values) ? values : 0;
  }
  const int spare = size_of(once) - static_cast<int>(places_.size());
  const Bits lonely = once & ~twice & ~taken;
  if (spare != 0 || lonely == 0) return spare >= 0;
  for (const auto [var, shift] : places_) {
    const Bits own = store.word(var) & lonely >> shift;
    if (own != 0 && !(is_single(own) && store.keep(var, own))) return false;
  }
  return true;
}

}  // namespace census::detail::csp
