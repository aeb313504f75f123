#pragma once

#include <enumerators/solvers/model/network/domain.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace census {
class Runtime;
}  // namespace census

namespace census::detail::csp {

/// A variable's number. A constant is a variable with one value, and a Boolean has 0 and 1.
using Var = std::uint32_t;
/// What a checkpoint calls a variable, whatever presolve does to its number. See labels.hpp.
using Label = std::int64_t;

/// Every FlatZinc predicate becomes one or more of these.
struct Constraint {
  enum class Kind : std::uint8_t {
    linear,         ///< The sum of `numbers[i] * vars[i]` is in `set`.
    reified,        ///< The last variable says whether such a sum of the others is in `set`.
    all_different,  ///< No two of `vars[i] + numbers[i]` are equal, unless that value is in `set`.
    table,          ///< `vars` is a row of `rows`.
    element,        ///< `vars` is an index from 1, the items, and the item at that index.
    circuit,        ///< `vars` are the successors on one cycle. The first node is `numbers[0]`.
    inverse,        ///< The halves of `vars`, indexed from `numbers[0]` and `[1]`, are inverses.
    lex,            ///< The first half of `vars` is less than the second, or equal if `numbers[0]`.
    global,         ///< `numbers[0]` says which; see globals/global.hpp.
    // The third variable is a function of the first two.
    times,
    div,
    mod,
    pow,
    abs,
    square,
    min,
    max,
    lookup,  ///< The entry of `rows`, which has `numbers[0]` columns. Both are counted from 1.
  };

  [[nodiscard]] bool is_sum() const { return kind <= Kind::reified; }
  [[nodiscard]] bool is_function() const { return kind >= Kind::times; }
  [[nodiscard]] std::size_t half() const { return vars.size() / 2; }

  Kind kind;
  std::vector<Var> vars;
  std::vector<Int> numbers;
  Domain set;
  std::shared_ptr<const std::vector<Int>> rows;
};

using Kind = Constraint::Kind;

/// A part of a search annotation: variables, and how the next of them and its value are chosen.
struct Phase {
  enum class Choice : std::uint8_t { input_order, first_fail, anti_first_fail, smallest, largest };

  std::vector<Var> vars;
  Choice choice = Choice::input_order;
  bool descends = false;
};

/// A constraint network. What is counted is the distinct values of `solution` that extend to all
/// the variables.
struct Network {
  Var add_variable(Domain domain) {
    domains.push_back(std::move(domain));
    return domains.size() - 1;
  }
  Var add_constant(Int value) { return add_variable({value, value}); }
  /// The sum is in `set`, or with a `control` the two are equivalent.
  void add_sum(std::vector<Int> factors, std::vector<Var> vars, Domain set,
               std::optional<Var> control = {});
  /// A new Boolean that says whether the sum is in `set`.
  Var add_indicator(std::vector<Int> factors, std::vector<Var> vars, Domain set);
  /// A new variable that is this function of the two.
  Var add_function(Kind kind, Var a, Var b);
  void add_all_different(std::vector<Var> vars, Domain except = {});
  /// Leaves each variable of a table only the values in its column.
  void restrict_to_columns(const Constraint& table);
  /// Each array's indices start at the given number.
  void add_inverse(const std::vector<Var>& forth, Int first_of_forth, const std::vector<Var>& back,
                   Int first_of_back);

  [[nodiscard]] std::size_t variables() const { return domains.size(); }
  [[nodiscard]] bool is_fixed(Var var) const { return domains[var].is_fixed(); }
  /// Zero if it has none.
  [[nodiscard]] Label label_of(Var var) const { return var < labels.size() ? labels[var] : 0; }
  /// The statistic and the frozen variables: one search must see their values.
  [[nodiscard]] std::vector<Var> observed() const;
  /// How many times each variable occurs in constraints. One that must stay has two more.
  [[nodiscard]] std::vector<std::uint32_t> uses() const;
  /// A network like this one that plainly has no solution.
  [[nodiscard]] Network without_solutions() const;
  /// The variables of a constraint that are not fixed, each once, rising.
  [[nodiscard]] std::vector<Var> scope(const Constraint& constraint) const;
  /// Of the sum in a constraint. It is infinite where a term is too large to add safely.
  [[nodiscard]] Bounds sum_bounds(const Constraint& constraint) const;
  [[nodiscard]] Bounds term_bounds(Int factor, Var var) const;
  /// About what it takes in memory.
  [[nodiscard]] double bytes() const;

  /// Calls `change(var)`, with a reference, for every mention of a variable.
  void for_each_mention(const std::function<void(Var&)>& change);

  std::vector<Domain> domains;
  std::vector<Constraint> constraints;
  /// A variable may be in it more than once.
  std::vector<Var> solution;
  std::optional<Var> statistic;
  std::vector<Phase> annotation;
  /// A hint that some long sum is held to the least or the greatest value that it could have.
  bool is_at_optimum = false;

  std::vector<Label> labels;  ///< By variable.
  /// The variables on which stored work has decisions. Presolve keeps their values, as it does the
  /// statistic's.
  std::map<Label, Var> frozen;
  /// Makes the whole model again as it was before any presolve, with its labels.
  std::function<Network(const Runtime&)> unreduced;
  /// Whether it is presolved and searched as version 0.1.0 did, whose checkpoints name the nodes of
  /// that very tree.
  bool keeps_first_tree = false;
};

}  // namespace census::detail::csp
