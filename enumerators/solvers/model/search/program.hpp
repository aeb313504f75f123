#pragma once

#include <enumerators/solvers/model/network/lists.hpp>
#include <enumerators/solvers/model/search/channel.hpp>
#include <enumerators/solvers/model/search/clause_bank.hpp>
#include <enumerators/solvers/model/search/globals.hpp>
#include <enumerators/solvers/model/search/sum.hpp>
#include <enumerators/solvers/model/search/tables.hpp>

namespace census::detail::csp {

/// A network compiled for search: its propagators in flat arrays by kind, and for each variable
/// what a change to it sets off. All threads share it.
struct Program {
  /// A propagator that waits in the queue.
  struct Propagator {
    enum class Type : std::uint8_t {
      sum,
      counted_sum,
      tracked_sum,
      tiny,
      ternary,
      table,
      function,
      element,
      lex,
      global,
      channel,
      clause_bank,
      pigeonhole
    };
    Type type;
    std::uint32_t index;  ///< In the array of its kind, or among the constraints.
    std::uint32_t work;
  };
  /// Some of the propagators whose numbers start at 64 times `word`.
  struct Wake {
    Bits propagators;
    std::uint32_t word;
  };
  /// A filter that applies once none of the values in `support` is left.
  struct Rule {
    Bits support;
    Store::Filter filter;
  };
  /// A binary constraint in one direction: `supports` has the target's values for each of one's
  /// own.
  struct Arc {
    Var target;
    std::uint32_t supports;
  };
  /// A global constraint that acts at once when this one of its variables is fixed.
  struct Reaction {
    const Constraint* constraint;
    std::uint32_t position;
    std::uint32_t state;
  };
  /// A term of a long sum. The word at `place` holds how far the sum's least value has risen and,
  /// in its upper half, how far its greatest has fallen. The sum is woken only beyond the limits.
  struct CountedTerm {
    Bits per_rise;
    Bits per_fall;
    std::uint32_t place;
    std::uint32_t propagator;
    std::int32_t most_risen;
    std::int32_t most_fallen;
    std::int32_t most_lost;
  };
  /// Such a sum. Once it has risen or fallen by all its room, every term is decided.
  struct CountedSum {
    std::uint32_t sum;
    std::uint32_t place;
    std::uint32_t room_to_rise;
    std::uint32_t room_to_fall;
    bool has_one_total;
  };
  /// A long sum that is reified, or has one term far wider than the rest. It has running totals
  /// too, but is woken by every change, and mostly needs no look at its terms.
  struct TrackedSum {
    std::uint32_t sum;
    std::uint32_t place;
    Sum::Outline outline;
  };
  /// A clause of three Booleans, one of which has failed it: so if `condition` is left just this
  /// `value`, then `var` has no choice.
  struct Implication {
    Var condition;
    Var var;
    std::uint8_t value;
    std::uint8_t kept;
  };
  /// The first of what one kind of change to a variable wakes, and whether any list has more for
  /// it. For most variables this is all that is read.
  struct Summary {
    Wake first;
    bool has_more;
  };

  Program(std::shared_ptr<const Network> compiled, const Runtime& runtime);

  std::shared_ptr<const Network> network;
  Reservation memory;
  Layout layout;

  std::vector<Propagator> propagators;  ///< The pigeonholes come last, and may be left out.
  std::vector<Sum> sums;
  std::vector<CountedSum> counted_sums;
  std::vector<TrackedSum> tracked_sums;
  std::vector<TinyTable> tinies;
  TinyTable::Shared tiny_answers;
  std::vector<TernaryTable> ternaries;
  std::vector<CompactTable> tables;
  std::vector<Pigeonhole> pigeonholes;
  std::vector<ClauseBank> clause_banks;
  std::vector<Channel> channels;
  std::vector<Channel::Indicator> indicators;  ///< The state of their reactions is a place here.
  std::vector<Bits> supports;

  /// Forward checking of binary constraints and `all_different`, as one list for each variable and
  /// value. Those of a variable start at its `first_value`.
  Lists<Store::Filter> filters;
  Lists<Implication> implications;  ///< In the same way.
  std::vector<std::uint32_t> first_value;
  // By variable.
  std::vector<Summary> when_fixed;
  std::vector<Summary> when_changed;
  Lists<Wake> woken_when_fixed;
  Lists<Wake> woken_when_changed;
  Lists<Rule> rules;
  Lists<Arc> arcs;
  Lists<Reaction> reactions;
  Lists<CountedTerm> counted_terms;
  /// Whether each of its values is sure to fit once all its neighbours are fixed.
  std::vector<bool> is_forward_checked;
};

}  // namespace census::detail::csp
