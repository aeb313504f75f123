#pragma once

#include <enumerators/solvers/model/network/network.hpp>

#include <census/base/error.hpp>

// A constraint as an automaton that reads its variables in a given order.
namespace census::detail::csp {

/// `dp` would need too much to describe the model's states.
struct TooLargeToMerge : OutOfReach {
  explicit TooLargeToMerge(std::string_view why)
      : OutOfReach("<<method dp>> cannot count this model, because {}; <<method search>> can", why),
        cause(why) {}

  std::string cause;
};

/// A variable's values, numbered from 0.
class Values {
 public:
  explicit Values(const Domain& domain);

  [[nodiscard]] Int size() const { return size_; }
  Int operator[](Int number) const { return list_.empty() ? least_ + number : list_[number]; }
  /// The number of the first that is at least `value`.
  [[nodiscard]] Int number_from(Int value) const {
    return list_.empty() ? std::clamp<Int>(value - least_, 0, size_)
                         : std::ranges::lower_bound(list_, value) - list_.begin();
  }

 private:
  Int least_;
  Int size_;
  std::vector<Int> list_;  // If they have holes.
};

/// The transitions on one variable, as a table.
struct TransitionTable {
  static constexpr std::uint32_t kDead = ~0U;

  /// A state's moves on the values numbered from `first` to before `end` start at `offset`.
  struct Row {
    std::uint32_t first;
    std::uint32_t end;
    std::uint32_t offset;
  };

  std::vector<Row> rows;
  std::vector<std::uint32_t> next;
  std::uint64_t next_states = 0;
};

/// The transitions of a sum on one variable, as arithmetic. The state is the partial sum.
struct PartialSum {
  /// The numbers of the values after which the sum can still be completed, as a half-open range.
  [[nodiscard]] std::pair<Int, Int> range(std::uint64_t state, const Values& values) const {
    const Int sum = before + static_cast<Int>(state);
    const Int size = std::abs(factor);
    return {values.number_from(ceil_div(factor > 0 ? least - sum : sum - most, size)),
            values.number_from(floor_div(factor > 0 ? most - sum : sum - least, size) + 1)};
  }
  /// The value must be in that range.
  [[nodiscard]] std::optional<std::uint64_t> next(std::uint64_t state, Int value) const {
    const Int sum = before + static_cast<Int>(state) + factor * value;
    assert(least <= sum && sum <= most);
    if (is_last) return totals.contains(sum) ? std::optional<std::uint64_t>(0) : std::nullopt;
    return (least_entailed <= sum && sum <= most_entailed ? least_entailed : sum) - least;
  }
  [[nodiscard]] std::uint64_t next_states() const {
    return is_last || least > most ? 1 : most - least + 1;
  }

  Int factor;
  Int before;  ///< The sum that state 0 stands for.
  Int least;   ///< And the bounds of the next.
  Int most;
  Int least_entailed = 1;  ///< The sums that fit whatever follows are one state.
  Int most_entailed = 0;
  bool is_last = false;
  Domain totals;
};

/// For each variable of `scope`, which has those of the sum that are not fixed.
std::vector<PartialSum> partial_sums(const Network& network, const Constraint& sum,
                                     std::span<const Var> scope);

// Each gives the automaton with the fewest states, with a table for each variable of the scope, and
// adds the steps that it took to `work`.

/// There is none if it would take more than `most_work`.
std::optional<std::vector<TransitionTable>> automaton_of(std::span<const PartialSum> sums,
                                                         std::span<const Values* const> values,
                                                         double most_work, double& work);
std::vector<TransitionTable> automaton_of(std::span<const Int> tuples,
                                          std::span<const Values* const> values, double& work);

}  // namespace census::detail::csp
