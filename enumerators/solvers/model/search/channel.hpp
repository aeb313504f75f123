#pragma once

#include <enumerators/solvers/model/network/lists.hpp>
#include <enumerators/solvers/model/search/store.hpp>

namespace census::detail::csp {

/// Keeps the Booleans that say whether a wide variable has some value in step with it. Its work is
/// in proportion to the values that are lost, and not to the number of Booleans.
class Channel {
 public:
  struct Indicator {
    Var var;
    Int value;
    Int truth;  ///< The Boolean's value when the variable has that one.
  };

  /// Nothing unless the constraint compares a wide variable that has bits with one value.
  static std::optional<Indicator> indicator_of(const Constraint& constraint, const Network& network,
                                               const Layout& layout) {
    if (constraint.kind != Kind::reified || constraint.numbers != std::vector<Int>{1} ||
        layout.variables[constraint.vars[0]].bits == 0)
      return {};
    for (const Int truth : {1, 0}) {
      Domain values = network.domains[constraint.vars[0]];
      values.restrict(truth == 1 ? constraint.set : constraint.set.complement());
      if (values.is_fixed()) return {{constraint.vars[1], values.least(), truth}};
    }
    return {};
  }

  Channel(Var var, const std::vector<Indicator>& indicators, const Domain& domain, Layout& layout)
      : var_(var), words_((domain.most() - domain.least()) / 64 + 1) {
    std::vector<Lists<Indicator>::Entry> entries;
    std::vector<Bits> watched(words_);
    for (const Indicator& each : indicators) {
      const auto bit = static_cast<std::uint32_t>(each.value - domain.least());
      entries.push_back({bit, each});
      watched[bit / 64] |= only(static_cast<int>(bit % 64));
    }
    by_value_ = {64 * words_, entries};
    unsettled_ = layout.add_words(watched);
  }

  /// When the variable has changed.
  bool propagate(Store& store) const {
    const bool is_fixed = store.is_fixed(var_);
    for (std::uint32_t word = 0; word < words_; ++word) {
      const Bits unsettled = store.word(unsettled_ + word);
      if (unsettled == 0) continue;
      const Bits left = store.window(var_, store.base(var_) + 64 * Int{word});
      const Bits settled = is_fixed ? unsettled : unsettled & ~left;
      if (settled != 0) store.set_word(unsettled_ + word, unsettled ^ settled);
      for (const int bit : members(settled)) {
        for (const Indicator& each : by_value_[64 * word + bit]) {
          if (!store.assign(each.var, (left & only(bit)) != 0 ? each.truth : 1 - each.truth))
            return false;
        }
      }
    }
    return true;
  }

  /// When the Boolean has been fixed.
  static bool follow(Store& store, Var var, const Indicator& indicator) {
    return store.least(indicator.var) == indicator.truth ? store.assign(var, indicator.value)
                                                         : store.remove(var, indicator.value);
  }

 private:
  Var var_;
  std::size_t words_;
  std::uint32_t unsettled_ = 0;  // Where the store has the values whose Booleans are still open.
  Lists<Indicator> by_value_;
};

}  // namespace census::detail::csp
