#pragma once

#include <enumerators/solvers/model/components/formula.hpp>
#include <enumerators/solvers/model/components/tuning.hpp>
#include <enumerators/solvers/model/network/lists.hpp>

namespace census::detail::components {

/// Some bits of one word of a bit vector.
struct Patch {
  std::uint32_t word;
  Bits bits;
};

/// A formula, arranged so that what is left of it at a node is one vector of *open* bits. There is
/// a bit for each value of a variable that is not fixed, and one for each clause of three or more
/// literals that is not satisfied. The variables lie in the order of an elimination tree, and each
/// clause just before its first variable, so that a subtree is a range of bits.
struct Layout {
  struct Variable {
    Bits values;
    std::uint32_t first_bit;    ///< Of its value 0. Its bits are in one word.
    std::uint32_t subtree_bit;  ///< The first of its subtree.
    bool is_counted;
    bool is_wide;  ///< Whether its subtree has a bag that is too large to go by the tree alone.
    float priority;
    const std::uint64_t* shifts;  ///< Or null.

    [[nodiscard]] Patch patch() const { return {first_bit / 64, values << first_bit % 64}; }
  };
  /// A literal that occurs. `number` names its lists.
  struct Test {
    Bits values;
    std::uint32_t number;
  };

  /// The formula is simplified. This refers to it.
  Layout(const Formula& formula, const EliminationTree& tree, const Runtime& runtime);

  Reservation memory;
  std::vector<Variable> variables;
  VertexOrder sources;  ///< Each variable's number in the formula.
  std::vector<Bits> root;
  std::vector<Bits> counted_bits;
  /// By bit: its variable, or the one that follows its clause.
  std::vector<Var> owners;

  csp::Lists<Literal> clauses;       ///< By bit.
  csp::Lists<Test> tests;            ///< By variable.
  csp::Lists<Patch> occurrences;     ///< By test: the bits of the clauses that have it.
  csp::Lists<Literal> implications;  ///< By test: what clauses of two need if it is false.
  csp::Lists<Patch> partners;        ///< By test: the bits of those variables.

  /// Of the variables that the formula has fixed.
  std::uint64_t shift = 0;
  bool keeps_least_term;
  bool is_refuted = false;
  std::size_t worth_oracle = tuning::kWorthOracle;
  std::uint64_t fingerprint = 0;  ///< Of all that a key in the cache means.
};

}  // namespace census::detail::components
