#pragma once

#include <enumerators/solvers/model/search/search.hpp>

#include <mutex>

namespace census::detail::csp {

/// Counts the solutions of one presolved network by either method, and chooses between them. What
/// it learns of the network it keeps. Any thread may use it.
class NetworkCounter {
 public:
  NetworkCounter(const Network& network, const Runtime& runtime);

  /// It has the same count as the one that was given, but its solutions may have fewer variables.
  [[nodiscard]] const Network& network() const { return network_; }
  /// Whether the counted variables decide all the others, as `dp` needs.
  [[nodiscard]] bool can_merge() const { return can_merge_; }
  /// `search` or `dp`, whichever looks quicker. It depends on the network alone.
  [[nodiscard]] std::string cheaper_method(const Runtime& runtime) const;

  [[nodiscard]] std::unique_ptr<Tree> tree(const Job& job, const Runtime& runtime) const;
  /// The count by the method of this name, split by the statistic if the job asks.
  [[nodiscard]] Answer count(const std::string& method, const Job& job,
                             const Runtime& runtime) const;

 private:
  [[nodiscard]] std::shared_ptr<const SearchPlan> search_plan(const Runtime& runtime) const;

  Reservation memory_;
  Network network_;
  bool can_merge_;
  mutable std::mutex mutex_;  // Guards what follows.
  mutable std::shared_ptr<const SearchPlan> search_plan_;
  mutable std::string cheaper_;
};

}  // namespace census::detail::csp
