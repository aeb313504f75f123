#pragma once

#include <census/base/error.hpp>
#include <enumerators/solvers/common/bits.hpp>
#include <enumerators/solvers/common/elimination_tree.hpp>

#include <span>

// The method `components` counts what falls apart as it is searched. After each choice it splits
// the open variables into components, multiplies their counts, and keeps each count in a cache
// (Bayardo and Pehoushek, 2000; Sang and others, 2004). A tree decomposition guides the choices
// (Korhonen and Järvisalo, 2021).
//
// A network is encoded as a Formula (encoding.cpp), which is simplified (elimination.cpp) and laid
// out along a tree (layout.cpp). Each thread has a Counter, and all share one Cache.
namespace census::detail::components {

using Var = std::uint32_t;

struct CannotSplit : OutOfReach {
  explicit CannotSplit(std::string_view cause)
      : OutOfReach("<<method components>> cannot count this, because {}", cause) {}
};

/// The variable has one of these values, which are numbers below 64.
struct Literal {
  Var var;
  Bits values;

  auto operator<=>(const Literal&) const = default;
};

/// One of the literals holds. Their variables rise.
using Clause = std::vector<Literal>;

struct Formula {
  struct Variable {
    Bits values;
    /// Whether it tells solutions apart, or follows from those that do. Any other needs only to
    /// have some value.
    bool is_counted = true;
    /// Empty, or by value: a solution counts 2^shift times for it.
    std::vector<std::uint64_t> shifts;
  };

  /// Two variables are neighbours if a clause has both.
  [[nodiscard]] Neighbours neighbours(const Runtime& runtime) const;
  [[nodiscard]] std::vector<EliminationTree::Vertex> vertices() const;
  [[nodiscard]] double literals() const;

  std::vector<Variable> variables;
  std::vector<Clause> clauses;
  /// Whether only the solutions with the least total shift count, and each of those once.
  bool keeps_least_term = false;
};

/// A counted variable that has been removed. Just one of its values satisfies these clauses.
struct Definition {
  Var var;
  Bits values;
  std::vector<Clause> clauses;
};

/// Simplifies a formula without changing its count. Variables that others define are eliminated by
/// resolution (Lagniez, Lonca and Marquis, 2016), and are left with one value that means nothing.
/// Each definition that is returned rests on later ones alone.
std::vector<Definition> eliminate_defined(Formula& formula, const Runtime& runtime);

}  // namespace census::detail::components
