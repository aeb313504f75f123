#pragma once

#include <enumerators/solvers/model/components/formula.hpp>
#include <enumerators/solvers/model/components/grading.hpp>

namespace census::detail::components {

/// A network that is ready to be encoded, and a first measure of its width.
struct Outline {
  /// Throws OutOfReach.
  Outline(const csp::Network& whole, Grading::Terms wanted, const Runtime& runtime);

  Reservation memory;
  csp::Network network;
  std::vector<bool> is_counted;
  Grading grading;
  /// These come from an elimination tree in which each long constraint is a vertex of its own. A
  /// chain that reads its variables by these places enters each subtree just once.
  std::vector<std::uint32_t> places;
  double cost = 0;
  double height = 0;
  bool has_long_constraints = false;
};

/// A network as a simplified formula with the same count.
class Encoding {
 public:
  /// A long constraint becomes a chain, with a variable for the state of its automaton between any
  /// two of its own. Unless `chains_all`, one that has few nogoods becomes just those. This refers
  /// to the outline.
  Encoding(const Outline& outline, bool chains_all, const Runtime& runtime);

  /// `values` are those of the counted variables of the formula that are not fixed.
  [[nodiscard]] Solution solution(std::vector<int> values) const;

  Formula formula;
  Grading grading;

 private:
  class Encoder;
  /// A number below `size`, as one digit or two in base 64.
  struct Code {
    Var low;
    std::optional<Var> high;
    csp::Int size;
  };

  const csp::Network& network_;
  Reservation memory_;
  std::vector<Code> codes_;  // By variable of the network.
  std::vector<Definition> definitions_;
};

}  // namespace census::detail::components
