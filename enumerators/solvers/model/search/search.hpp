#pragma once

#include <enumerators/solvers/model/search/strategy.hpp>

#include <census/search/tree.hpp>

// The method `search` of a network.
namespace census::detail::csp {

using NetworkPtr = std::shared_ptr<const Network>;

/// How the solutions of a network are counted, where they need not be seen. Its connected
/// components are counted apart.
struct SearchPlan {
  struct Part {
    NetworkPtr network;
    Survey survey;
    std::shared_ptr<const Program> program;  ///< Optional.
  };

  SearchPlan(const Network& network, const Runtime& runtime, double rival = 1e300);

  Reservation memory;
  /// The last has what is observed, or else the most work. The others' counts multiply its own.
  std::vector<Part> parts;
  double work = 0;
};

/// The tree of one strategy, in which each solution counts `weight` times. It is a Decider, as are
/// the next two.
std::unique_ptr<Tree> network_tree(const NetworkPtr& network, const Strategy& strategy,
                                   const Integer& weight, const Job& job, const Runtime& runtime);
/// A tree that has the right count, but whose nodes are not the solutions.
std::unique_ptr<Tree> counting_tree(const SearchPlan& plan, const Job& job, const Runtime& runtime);
/// A tree of the solutions. Unless the job lists them, their order is the one that looks cheapest.
std::unique_ptr<Tree> solution_tree(const NetworkPtr& network, const Job& job,
                                    const Runtime& runtime);

}  // namespace census::detail::csp
