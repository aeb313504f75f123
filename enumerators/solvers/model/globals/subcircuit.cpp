#include <enumerators/solvers/model/globals/global.hpp>

#include <enumerators/solvers/model/dp/automaton.hpp>
#include <enumerators/solvers/model/search/store.hpp>

namespace census::detail::csp {
namespace {

/// The nodes that are not their own successors form one cycle. An `all_different` stands beside it.
class Subcircuit final : public Global {
 public:
  [[nodiscard]] bool holds(const Constraint& subcircuit,
                           std::span<const Int> values) const override {
    const auto next = [&](Int node) { return values[node] - subcircuit.numbers[1]; };
    Int moved = 0;
    Int start = 0;
    for (Int node = 0; node < std::ssize(values); ++node) {
      moved += next(node) != node ? 1 : 0;
      start = next(node) != node ? node : start;
    }
    Int node = next(start);
    for (; moved > 1 && node != start; --moved) node = next(node);
    return moved <= 1 && node == start;
  }

  /// A path may close only if every node that must be on the cycle is on it.
  bool propagate(const Constraint& subcircuit, Store& store) const override {
    const std::vector<Var>& vars = subcircuit.vars;
    const Int first = subcircuit.numbers[1];
    const Int nodes = std::ssize(vars);
    thread_local std::vector<Int> kept;
    std::vector<Int>& start_of = kept;  // Of the last path that has been followed through a node.
    start_of.assign(nodes, -1);
    Int needed = 0;
    for (Int node = 0; node < nodes; ++node)
      needed += store.contains(vars[node], first + node) ? 0 : 1;
    for (Int start = 0; start < nodes; ++start) {
      if (start_of[start] >= 0 || !store.is_fixed(vars[start]) ||
          store.least(vars[start]) == first + start)
        continue;
      Int end = start;
      Int length = 0;
      for (; store.is_fixed(vars[end]) && start_of[end] != start; ++length) {
        start_of[end] = start;
        end = store.least(vars[end]) - first;
      }
      if (!store.is_fixed(vars[end])) {
        if (length + 1 < needed && !store.remove(vars[end], first + start)) return false;
        continue;
      }
      for (Int node = 0; node < nodes && end == start; ++node) {
        if (start_of[node] != start && !store.assign(vars[node], first + node)) return false;
      }
      return end == start;
    }
    return true;
  }

  void decompose(const Constraint&, Network&) const override {
    throw TooLargeToMerge("it has a subcircuit constraint");
  }
};

}  // namespace

const Global& subcircuit_rules() {
  static const Subcircuit kRules;
  return kRules;
}

}  // namespace census::detail::csp
