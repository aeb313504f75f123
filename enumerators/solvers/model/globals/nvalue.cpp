#include <enumerators/solvers/model/globals/global.hpp>

#include <enumerators/solvers/model/dp/automaton.hpp>
#include <enumerators/solvers/model/search/store.hpp>

namespace census::detail::csp {
namespace {

class Nvalue final : public Global {
 public:
  [[nodiscard]] bool is_function() const override { return true; }

  [[nodiscard]] bool holds(const Constraint&, std::span<const Int> values) const override {
    return std::cmp_equal(Domain::of(values.first(values.size() - 1)).size(), values.back());
  }

  /// Each open variable can add one value to those of the fixed ones.
  bool propagate(const Constraint& nvalue, Store& store) const override {
    const std::span<const Var> items(nvalue.vars.begin(), nvalue.vars.end() - 1);
    Int first = kLargest;
    Int last = -kLargest;
    for (const Var var : items) {
      first = std::min(first, store.least(var));
      last = std::max(last, store.most(var));
    }
    if (last - first >= 64) return bound_by_fixed(nvalue, store);
    Bits taken = 0;
    Bits possible = 0;
    for (const Var var : items) {
      const Bits values = store.window(var, first);
      taken |= is_single(values) ? values : 0;
      possible |= values;
    }
    const Int least = size_of(taken);
    const Int most = least + std::ranges::count_if(items, [&](Var var) {
                       return (store.window(var, first) & ~taken) != 0;
                     });
    const Int fewest_wanted = store.least(nvalue.vars.back());
    const Int most_wanted = store.most(nvalue.vars.back());
    if (fewest_wanted == most || most_wanted == least) {
      for (const Var var : items) {
        const Bits values = store.window(var, first);
        if ((values & taken) == 0 || (values & ~taken) == 0) continue;
        for (const int bit : members(values & (most_wanted == least ? ~taken : taken))) {
          if (!store.remove(var, first + bit)) return false;
        }
      }
    }
    return store.restrict(nvalue.vars.back(), least, std::min<Int>(most, size_of(possible)));
  }

  void decompose(const Constraint& nvalue, Network& network) const override {
    std::map<Int, std::vector<Var>> takers;
    for (const Var var : std::span(nvalue.vars).first(nvalue.vars.size() - 1)) {
      if (network.domains[var].size() > 1024)
        throw TooLargeToMerge("a variable of nvalue has over 1024 values");
      for (const Int value : network.domains[var].values())
        takers[value].push_back(network.add_indicator({1}, {var}, {value, value}));
    }
    Constraint total{Kind::linear, {nvalue.vars.back()}, {-1}, {0, 0}};
    for (const auto& [value, vars] : takers) {
      total.vars.push_back(
          network.add_indicator(std::vector<Int>(vars.size(), 1), vars, {1, kInfinity}));
      total.numbers.push_back(1);
    }
    network.constraints.push_back(std::move(total));
  }

 private:
  static bool bound_by_fixed(const Constraint& nvalue, Store& store) {
    thread_local std::vector<Int> taken;
    taken.clear();
    for (const Var var : std::span(nvalue.vars).first(nvalue.vars.size() - 1)) {
      if (store.is_fixed(var)) taken.push_back(store.least(var));
    }
    std::ranges::sort(taken);
    const Int repeats = std::ssize(std::ranges::unique(taken));
    return store.restrict(nvalue.vars.back(), std::ssize(taken) - repeats,
                          std::ssize(nvalue.vars) - 1 - repeats);
  }
};

}  // namespace

const Global& nvalue_rules() {
  static const Nvalue kRules;
  return kRules;
}

}  // namespace census::detail::csp
