#pragma once

#include <enumerators/solvers/model/search/propagation.hpp>

namespace census::detail::csp {

/// How a network is searched.
struct Strategy {
  enum class Order : std::uint8_t {
    annotated,           ///< As the model says, and then the smallest domain first.
    declared,            ///< The counted variables in turn.
    first_fail,          ///< The counted variable with the smallest domain.
    any_first_fail,      ///< The same among all the variables that they determine.
    closing,             ///< A fixed order that completes constraints early.
    closing_first_fail,  ///< The smallest domain, with that order for ties.
  };

  Order order = Order::annotated;
  Effort effort;
  /// Whether variables that share no constraint are kept for last, and counted by a product.
  bool has_tail = false;
  /// Whether those are sought among the variables with the fewest constraints, and not from the
  /// end.
  bool spares_hubs = false;
};

/// The order of branching that a strategy gives.
struct Branching {
  struct Position {
    Var var;
    std::uint32_t phase_end;
    Phase::Choice choice;
    bool descends;
  };

  Branching(const Program& program, const Strategy& strategy, const Runtime& runtime);

  /// First come the variables that tell solutions apart, then the tail, and then the helpers, for
  /// which any one completion will do.
  std::vector<Position> positions;
  std::uint32_t tail;
  std::uint32_t helpers;
  /// Whether a variable has a solution for each value, once it is the only one that is open.
  std::vector<bool> counts_in_bulk;
};

struct Survey {
  Strategy strategy;
  double work;               ///< Of the whole count, in the units of Propagation::work.
  bool heeds_rival = false;  ///< Whether it could be another if there were no rival.
};

/// The strategy that looks cheapest from a sample of its tree. It spends a few percent of the
/// estimated work, or of `rival` if that is less. The seed is fixed, so the choice depends on
/// nothing else.
Survey survey(const Program& program, const Runtime& runtime, double rival = 1e300);

}  // namespace census::detail::csp
