#pragma once

#include <enumerators/solvers/model/components/layout.hpp>

namespace census::detail::components {

/// Says whether the whole formula has a solution after some choices, by conflict-driven clause
/// learning. What it learns is kept from the search of components, whose keys it would spoil.
class Oracle {
 public:
  enum class Verdict : std::uint8_t { solvable, unsolvable, unknown };

  explicit Oracle(const Layout& layout);

  /// Each of the choices leaves its variable one value.
  void ask(std::span<const Literal> choices);
  /// Goes on with that question for about so much work, which it adds to `work`.
  Verdict answer(std::uint64_t most, std::uint64_t& work);

 private:
  /// Twice the number of a Boolean, plus 1 if it is negated.
  using Lit = std::uint32_t;
  using Place = std::uint32_t;  ///< Of a clause in `clauses_`.
  static constexpr Place kNoClause = ~0U;

  struct Watch {
    Place clause;
    Lit blocker;  // The clause need not be read if this is true.
  };
  struct Boolean {
    double activity = 0;
    Place reason = kNoClause;
    std::uint32_t level = 0;
    std::uint32_t place_in_heap = kNoPlace;
    bool phase = false;
    bool is_seen = false;
  };

  [[nodiscard]] Lit lit_of(Var var, int value) const;
  [[nodiscard]] std::span<Lit> clause_at(Place place) {
    return {&clauses_[place + 2], clauses_[place]};
  }
  Place add_clause(std::span<const Lit> lits, std::uint32_t glue);
  void assign(Lit lit, Place reason);
  Place propagate();
  void learn_from(Place conflict);
  void backtrack(std::size_t level);
  void forget();
  std::optional<Lit> next_decision();
  void raise(std::uint32_t boolean);

  const Layout& layout_;
  std::vector<Lit> first_lits_;  // By variable of the layout.
  std::vector<Lit> clauses_;  // Each is its length, its glue or 0 if it is given, and its literals.
  std::vector<std::vector<Watch>> watches_;  // By the literal that they watch.
  std::vector<std::int8_t> truths_;          // By literal: 1, -1, or 0 if it is open.
  std::vector<Boolean> booleans_;
  std::vector<std::uint32_t> heap_;  // The most active Boolean is first.
  std::vector<Lit> trail_;
  std::vector<std::size_t> level_starts_;
  std::size_t propagated_ = 0;
  std::vector<Lit> assumptions_;
  std::vector<Lit> learnt_;
  double bump_ = 1;
  std::uint64_t conflicts_ = 0;
  std::uint64_t next_restart_ = 0;
  std::uint64_t next_forgetting_ = 0;
  std::uint64_t work_ = 0;
  bool is_refuted_ = false;
};

}  // namespace census::detail::components
