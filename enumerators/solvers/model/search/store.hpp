#pragma once

#include <enumerators/solvers/common/bits.hpp>
#include <enumerators/solvers/model/network/network.hpp>
#include <enumerators/solvers/model/tuning.hpp>

#include <census/base/error.hpp>
#include <census/runtime/runtime.hpp>

namespace census::detail::csp {

constexpr bool is_single(Bits set) { return (set & (set - 1)) == 0; }

/// Each member plus `by`. Those that leave the word are dropped.
constexpr Bits shifted(Bits set, Int by) {
  return by >= 64 || by <= -64 ? 0 : by >= 0 ? set << by : set >> -by;
}

/// Those of the numbers from `least` to `most` that a word can hold.
constexpr Bits bits_between(Int least, Int most) {
  return most < 0 || least > 63
             ? 0
             : ~Bits{0} << std::max<Int>(least, 0) & ~Bits{0} >> (63 - std::min<Int>(most, 63));
}

/// Where the state of a search lies in one array of words. Word v is the domain of variable v, with
/// bit i for the value `base + i`. If the domain is too wide for that, the word says only whether
/// it is fixed, and its bounds lie further on.
struct Layout {
  struct Variable {
    Int base;
    std::uint32_t bounds = 0;       ///< The first of its two words, or 0 if it is narrow.
    std::uint32_t bits = 0;         ///< The first word of its values, if it is wide and has them.
    const Domain* holes = nullptr;  ///< Otherwise its first domain, if that is not an interval.
  };

  /// It refers to the network.
  explicit Layout(const Network& network);
  /// Adds words for a propagator's own state, and returns the place of the first.
  std::uint32_t add_words(std::span<const Bits> first_values);

  [[nodiscard]] bool is_narrow(Var var) const { return variables[var].bounds == 0; }
  [[nodiscard]] bool are_narrow(std::span<const Var> vars) const {
    return std::ranges::all_of(vars, [&](Var var) { return is_narrow(var); });
  }

  std::vector<Variable> variables;
  std::vector<Bits> root;
  std::size_t most_changes = 1;  ///< Of narrow domains, on one path.
};

/// The domains at one node, and a trail that leads back to the root. The changes on the trail are
/// also the queue of events to propagate. A function that narrows a domain returns false if nothing
/// would be left; the store must then be taken back to a mark.
class Store {
 public:
  /// A domain's word, before and after.
  struct Change {
    Bits old;
    Bits now;
    Var var;
  };
  /// Keeps only these values of a narrow variable.
  struct Filter {
    Bits kept;
    Var var;
  };
  struct Mark {
    std::uint32_t changes;
    std::uint32_t saved;
    std::uint32_t fixed;
  };

  /// The variables that are fixed from the start are queued as such.
  Store(const Layout& layout, const Runtime& runtime);

  [[nodiscard]] Bits word(std::uint32_t place) const { return words_[place]; }
  [[nodiscard]] Int base(Var var) const { return variables_[var].base; }
  [[nodiscard]] bool is_narrow(Var var) const { return variables_[var].bounds == 0; }
  /// Whether it can lose any value, and not only those at its bounds.
  [[nodiscard]] bool has_bits(Var var) const { return is_narrow(var) || variables_[var].bits != 0; }
  [[nodiscard]] bool is_fixed(Var var) const { return is_single(words_[var]); }
  [[nodiscard]] Int least(Var var) const {
    return is_narrow(var) ? base(var) + least_of(words_[var])
                          : static_cast<Int>(words_[variables_[var].bounds]);
  }
  [[nodiscard]] Int most(Var var) const {
    return is_narrow(var) ? base(var) + greatest_of(words_[var])
                          : static_cast<Int>(words_[variables_[var].bounds + 1]);
  }
  [[nodiscard]] std::uint64_t size(Var var) const {
    return is_narrow(var) ? size_of(words_[var]) : wide_size(var);
  }
  [[nodiscard]] bool contains(Var var, Int value) const {
    if (is_narrow(var)) return (shifted(words_[var], base(var) - value) & 1) != 0;
    return least(var) <= value && value <= most(var) && next_from(var, value) == value;
  }
  /// Its values from `first` on, as far as a word reaches.
  [[nodiscard]] Bits window(Var var, Int first) const {
    return is_narrow(var) ? shifted(words_[var], base(var) - first) : wide_window(var, first);
  }
  /// Whether `test` holds for each value. It may remove the value that it is given.
  bool all_values(Var var, const auto& test) const {
    if (is_narrow(var)) {
      for (const int bit : members(words_[var])) {
        if (!test(base(var) + bit)) return false;
      }
      return true;
    }
    for (Int value = least(var);; value = next_from(var, value + 1)) {
      if (!test(value)) return false;
      if (value >= most(var)) return true;
    }
  }

  bool keep(Var narrow, Bits kept) {
    assert(is_narrow(narrow));
    const Bits old = words_[narrow];
    const Bits now = old & kept;
    if (now == old || now == 0) return now != 0;
    words_[narrow] = now;
    *top_++ = {old, now, narrow};
    *fixed_top_ = narrow;
    fixed_top_ += is_single(now) ? 1 : 0;
    return true;
  }
  bool keep_all(std::span<const Filter> filters) {
    return keep_each(filters, [](const Filter& filter, Bits) { return filter.kept; });
  }
  /// Each item names a narrow `var`, which keeps the values `kept(item, its values)`. This is the
  /// innermost loop of most searches, and has no branch but its end.
  bool keep_each(const auto& items, const auto& kept) {
    Bits* const words = words_.data();
    Change* top = top_;
    Var* fixed = fixed_top_;
    bool is_empty = false;
    for (const auto item : items) {
      const Var var = item.var;
      const Bits old = words[var];
      const Bits now = words[var] = old & kept(item, old);
      const std::size_t has_changed = now != old ? 1 : 0;
      *top = {old, now, var};
      top += has_changed;
      *fixed = var;
      fixed += has_changed & (is_single(now) ? 1 : 0);
      is_empty |= now == 0;
    }
    top_ = top;
    fixed_top_ = fixed;
    return !is_empty;
  }
  bool restrict(Var var, Int from, Int to) {
    if (is_narrow(var)) return keep(var, bits_between(from - base(var), to - base(var)));
    return (from <= least(var) && most(var) <= to) || restrict_wide(var, from, to);
  }
  bool assign(Var var, Int value) { return restrict(var, value, value); }
  /// A variable without bits keeps a value that lies between its bounds.
  bool remove(Var var, Int value) {
    if (is_narrow(var)) return keep(var, ~shifted(1, value - base(var)));
    return value < least(var) || value > most(var) || remove_wide(var, value);
  }
  /// A wide variable keeps them if they lie between its bounds.
  bool remove_between(Var var, Int from, Int to) {
    if (is_narrow(var)) return keep(var, ~bits_between(from - base(var), to - base(var)));
    if (from <= least(var)) return restrict(var, to + 1, kLargest);
    return to < most(var) || restrict(var, -kLargest, from - 1);
  }
  /// For a word that is not a domain.
  void set_word(std::uint32_t place, Bits value) {
    if (saved_top_ == saved_.data() + saved_.size()) [[unlikely]]
      grow();
    *saved_top_++ = {std::exchange(words_[place], value), place};
  }

  /// The variables that have been fixed, in turn.
  [[nodiscard]] bool has_newly_fixed() const { return fixed_head_ != fixed_top_; }
  Var next_fixed() { return *fixed_head_++; }
  [[nodiscard]] std::uint32_t fixed() const { return fixed_top_ - fixed_.data(); }
  /// All the changes, those among them.
  [[nodiscard]] bool has_new_changes() const { return head_ != top_; }
  Change next_change() { return *head_++; }
  void skip_changes() { head_ = top_; }

  [[nodiscard]] std::span<const Change> changes_since(Mark mark) const {
    return {changes_.get() + mark.changes, top_};
  }

  [[nodiscard]] Mark mark() const {
    return {static_cast<std::uint32_t>(top_ - changes_.get()),
            static_cast<std::uint32_t>(saved_top_ - saved_.data()), fixed()};
  }
  void undo(Mark mark) {
    Bits* const words = words_.data();
    Change* const first = changes_.get() + mark.changes;
    assert(first <= top_ && top_ <= changes_.get() + most_changes_ + saved_.size());
    for (const Change* change = top_; change-- != first;) words[change->var] = change->old;
    head_ = top_ = first;
    fixed_head_ = fixed_top_ = fixed_.data() + mark.fixed;
    for (const Saved* const end = saved_.data() + mark.saved; saved_top_ != end;) {
      --saved_top_;
      words[saved_top_->place] = saved_top_->old;
    }
  }

 private:
  struct Saved {
    Bits old;
    std::uint32_t place;
  };

  // These are for a wide variable. The first two need a value within its bounds.
  [[nodiscard]] Int next_from(Var var, Int value) const;
  [[nodiscard]] Int previous_from(Var var, Int value) const;
  [[nodiscard]] std::uint64_t wide_size(Var var) const;
  [[nodiscard]] Bits wide_window(Var var, Int first) const;
  bool restrict_wide(Var var, Int from, Int to);
  bool remove_wide(Var var, Int value);
  void grow();

  const Layout::Variable* variables_;
  std::size_t most_changes_;
  Reservation memory_;
  std::vector<Bits> words_;
  // A change of a wide domain saves a word, so there is always room for one more change.
  std::vector<Saved> saved_;
  std::unique_ptr<Change[]> changes_;
  std::vector<Var> fixed_;  // A variable may enter it again as it fails.
  Var* fixed_head_ = fixed_.data();
  Var* fixed_top_ = fixed_.data();
  Saved* saved_top_ = nullptr;
  Change* head_ = nullptr;
  Change* top_ = nullptr;
};

}  // namespace census::detail::csp
