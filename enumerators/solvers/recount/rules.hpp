#pragma once

#include <census/base/error.hpp>
#include <census/layers/layered_problem.hpp>
#include <enumerators/solvers/recount/set.hpp>

// The method `recount` is a second opinion, so it is kept plain, and shares no code with the
// solvers that it checks. A problem is stated as Rules. They are simplified (rules.cpp), put in an
// order (order.cpp), turned into steps on a state (program.cpp), and run on the layers
// (layers.cpp). Rules that are shaped like a tree are instead counted by their parts (parts.cpp).
namespace census::detail::recount {

using Var = std::uint32_t;
/// Which of its values a variable takes, from 0.
using Choice = std::uint32_t;

struct CannotRecount : OutOfReach {
  explicit CannotRecount(std::string_view cause)
      : OutOfReach("<<method recount>> cannot count this, because {}", cause) {}
};

/// A number that depends on one variable, with an entry for each of its choices.
struct Term {
  Var var;
  std::vector<Int> amounts;
};

/// The terms add up to a member of `allowed`; or if there is a `truth`, just when that is 1.
struct Sum {
  std::vector<Term> terms;
  Set allowed;
  std::optional<Term> truth;
};

/// The result is what `apply` gives for the arguments, and it must give one.
struct Function {
  using Apply = std::function<std::optional<Int>(std::span<const Int>)>;

  std::vector<Term> arguments;
  Term result;
  Apply apply;
};

/// The terms that are not 0 are equal, and a 1 goes with no other. None is negative.
struct Agreement {
  std::vector<Term> terms;
};

/// A problem whose solutions are a choice for each variable.
struct Rules {
  struct Variable {
    std::vector<bool> is_possible;  ///< By choice.
    /// Solutions are told apart by the counted variables, so each other must follow from those.
    bool is_counted = true;
  };

  Var add(std::size_t choices, bool is_counted = true) {
    variables.push_back({std::vector(choices, true), is_counted});
    return variables.size() - 1;
  }

  std::vector<Variable> variables;
  std::vector<Sum> sums;
  std::vector<Function> functions;
  std::vector<Agreement> agreements;
  std::vector<Term> statistic;  ///< Their sum splits the count.
  /// Orders of the variables that are worth trying. They may leave some out.
  std::vector<std::vector<Var>> orders;
  bool wants_other_orders = false;
};

/// The layers that count the solutions. Throws CannotRecount.
std::shared_ptr<const LayeredProblem> layers_of(Rules rules, const Runtime& runtime);

/// The counted variables that have a choice, and those that are known to follow from them.
std::vector<Var> decided_variables(const Rules& rules);

/// The variables of a constraint that have a choice, each once.
std::vector<Var> scope_of(const Sum& sum, const Rules& rules);
std::vector<Var> scope_of(const Function& function, const Rules& rules);
std::vector<Choice> choices_of(const Rules::Variable& variable);

/// For a constraint with at most two such variables, which may be the same one: whether it holds if
/// they make these choices.
using Pick = std::pair<Var, Choice>;
bool holds(const Sum& sum, const Rules& rules, Pick one, Pick other);
bool holds(const Function& function, const Rules& rules, Pick one, Pick other);

/// Uses up the constraints on one variable, and those that make one a function of another. False if
/// that shows that there is no solution.
bool simplify(Rules& rules, const Runtime& runtime);

}  // namespace census::detail::recount
