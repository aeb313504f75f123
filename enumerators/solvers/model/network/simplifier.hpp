#pragma once

#include <enumerators/solvers/model/network/presolve.hpp>

namespace census::detail::csp {

/// Thrown when a network turns out to have no solution.
struct Infeasible {};

/// Propagates at the root, folds constants, merges aliases, and drops what is entailed.
class Simplifier {
 public:
  Simplifier(Network& network, const Namer& name, const Runtime& runtime);

  /// Afterwards nothing mentions a variable that has been replaced.
  void run();
  /// Says that a constraint has been changed by someone else.
  void touch(const Constraint& constraint);

  [[noreturn]] void refuse_large(Var var) const;

 private:
  /// `sign * var + offset`.
  struct View {
    Var var;
    Int sign = 1;
    Int offset = 0;
  };

  struct Variable {
    View view;                  // Itself, unless it has been replaced.
    std::uint32_t changed = 0;  // The last round in which it did.
    bool allows_offset = true;  // Whether all its uses can take a view of another variable.
    bool allows_sign = true;
  };

  View view_of(Var var);
  void restrict(Var var, Bounds bounds);
  void restrict(Var var, const Domain& domain);
  void note_change(Var var);
  bool replace(Var var, View view);

  // Each says whether the constraint is still needed.
  bool simplify(Constraint& constraint);
  bool simplify_sum(Constraint& sum);
  bool simplify_all_different(Constraint& constraint);
  bool simplify_element(Constraint& element);
  bool simplify_by_tuples(const Constraint& constraint);

  void normalise(Constraint& sum);
  void propagate_bounds(const Constraint& sum);
  void propagate_function(const Constraint& function);

  Network& network_;
  const Namer& name_;
  Pacer pacer_;
  std::vector<Variable> variables_;
  std::vector<std::pair<Var, Wide>> terms_;
  std::uint32_t round_ = 0;
  bool has_changed_ = false;
  bool has_progressed_ = false;  // By a kind of change that cannot go on for ever.
};

}  // namespace census::detail::csp
