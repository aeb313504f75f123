#pragma once

#include <census/problem/answer.hpp>
#include <enumerators/solvers/common/elimination_tree.hpp>
#include <enumerators/solvers/recount/rules.hpp>

namespace census::detail::recount {

/// Counts rules that fall into independent parts as their variables are chosen, where layers would
/// be far too wide. It is a recursion with a memo.
class Parts {
 public:
  /// Throws CannotRecount.
  Parts(Rules rules, const Runtime& runtime);

  /// The logarithm of the most steps that the tree can take.
  [[nodiscard]] double cost() const { return tree_ ? tree_->cost : 0; }
  /// Nothing if it takes more than this work, in units of about two nanoseconds.
  [[nodiscard]] std::optional<Answer> count(const Job& job, double most_work,
                                            const Runtime& runtime) const;

  /// Whether the parts are the subtrees of a narrow tree. Otherwise they are looked for each time.
  bool follows_tree = true;

 private:
  template <class Ways>
  class Recursion;

  /// Once all the constraint's variables have made their choices.
  [[nodiscard]] bool holds(std::size_t constraint, const std::vector<Choice>& chosen) const;
  [[nodiscard]] std::vector<Choice> first_choices() const;
  void check_tree() const;
  void take_longest_sum();
  void drop_followers(const Runtime& runtime);

  Rules rules_;
  /// If a sum would join everything, the rules are split by its total and not by their statistic.
  /// This then gives the statistic of each solution that a total leads to.
  std::function<std::vector<Int>(Int total)> outcomes_ = [](Int total) {
    return std::vector{total};
  };
  /// The sums and then the functions, by their variables that have a choice.
  std::vector<std::vector<Var>> scopes_;
  std::vector<std::vector<std::size_t>> constraints_of_;  // By variable.
  Neighbours neighbours_;
  std::optional<EliminationTree> tree_;  // There is none if there is plainly no solution.
};

}  // namespace census::detail::recount
