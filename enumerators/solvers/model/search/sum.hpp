#pragma once

#include <enumerators/solvers/model/search/store.hpp>

namespace census::detail::csp {

/// The propagator of a linear constraint, reified or not. It reasons on bounds, and on values where
/// one variable is open, or two in an equation.
class Sum {
 public:
  /// What is known at the root of all the terms, or of all but one that is kept `apart`.
  struct Outline {
    Int least = 0;
    Int most = 0;
    Int widest = 0;
    std::optional<std::size_t> apart;
  };

  Sum(const Constraint& constraint, const Network& network, const Layout& layout);

  bool propagate(Store& store) const { return is_narrow_ ? run<true>(store) : run<false>(store); }
  /// The same, given how far the bounds of the outline have moved. Nothing if that is not enough.
  std::optional<bool> propagate_outline(Store& store, const Outline& outline, Int risen,
                                        Int fallen) const;
  /// Gives each term of a narrow sum its least value, or else each its greatest.
  bool fix_terms(Store& store, bool at_least) const {
    return store.keep_each(terms_, [at_least](const Term& term, Bits values) {
      return only((term.factor > 0) == at_least ? least_of(values) : greatest_of(values));
    });
  }
  /// In the units of Propagation::work.
  [[nodiscard]] std::size_t work() const { return 8 + (is_narrow_ ? 3 : 5) * terms_.size(); }

 private:
  static constexpr Var kNoControl = ~Var{0};

  struct Term {
    Int factor;
    Var var;
  };
  using Range = std::pair<Int, Int>;

  /// The values that the sum may have.
  class Totals {
   public:
    Totals() = default;
    Totals(Domain set, Bounds reachable);

    [[nodiscard]] bool has_holes() const { return has_holes_; }
    /// The one value within its bounds that it lacks, if that is all.
    [[nodiscard]] const std::optional<Int>& only_hole() const { return only_hole_; }
    /// The bounds of its members in this range. They are crossed if there are none.
    [[nodiscard]] Range within(Int least, Int most) const;
    [[nodiscard]] bool contains(Int total) const {
      return bits_ != 0 ? (shifted(bits_, least_ - total) & 1) != 0 : set_.contains(total);
    }

   private:
    Int least_ = 2 * kLargest;
    Int most_ = -2 * kLargest;
    Bits bits_ = 0;  // From `least_` on, if they fit.
    bool has_holes_ = false;
    std::optional<Int> only_hole_;
    Domain set_;
  };

  /// In the narrow form a variable stands for the number of its bit, and not for its value.
  template <bool IsNarrow>
  static Range range_of(const Store& store, const Term& term);
  template <bool IsNarrow>
  bool run(Store& store) const;
  template <bool IsNarrow>
  bool tighten(Store& store, Int room_above, Int room_below) const;

  /// Those values of a narrow variable that bring the sum from `rest` into the set.
  static Bits supported(const Store& store, const Term& term, Int rest, const Totals& totals);
  static bool filter_last(Store& store, const Term& term, Int rest, const Totals& totals);
  static bool link(Store& store, const Term& x, const Term& y, Int total);

  std::vector<Term> terms_;
  Int constant_ = 0;
  Var control_ = kNoControl;
  bool is_narrow_;
  std::array<Totals, 2> totals_;  // If the control is false, and if it is true.
};

}  // namespace census::detail::csp
