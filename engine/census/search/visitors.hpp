#pragma once

#include <census/base/error.hpp>
#include <census/problem/problem.hpp>
#include <census/search/digest_accumulator.hpp>
#include <census/search/tree.hpp>

#include <algorithm>
#include <numeric>

// What a walk does at each node: count, digest, or build the solution.
namespace census::detail {

/// A larger product is left to its node's children, so that no single step runs long.
inline constexpr std::uint64_t kMostMixedAtOnce = 1 << 24;
/// Roughly how many solutions are mixed in the time of one node.
inline constexpr std::uint64_t kMixesPerNode = 16;

template <Problem P>
std::optional<Count> bulk_count(const P& problem, const StateOf<P>& state) {
  if constexpr (CountsInBulk<P>) return problem.count_below(state);
  return {};
}

template <Problem P>
std::optional<std::uint64_t> batch_size(const P& problem, const StateOf<P>& state) {
  if constexpr (MixesInBulk<P>) {
    if (!problem.mixable(state)) return {};
    const std::optional<Count> count = problem.count_below(state);
    if (count && count->at_most(kMostMixedAtOnce)) return count->low_word();
  }
  return {};
}

class Counter {
 public:
  explicit Counter(bool split) : split_(split) {}

  static void push(Pair) {}
  static void pop() {}
  static std::int64_t depth() { return 0; }

  template <Problem P>
  [[gnu::always_inline]] bool visit(const P& problem, const StateOf<P>& state,
                                    [[maybe_unused]] WalkBudget& budget,
                                    [[maybe_unused]] WalkBudget::Fuel& fuel) {
    if constexpr (WorksInBulk<P>) {
      // Units are planned by `bulk_work` alone, so the walk must go by it too.
      if (const std::uint64_t work = problem.bulk_work(state); work > 0) {
        const std::optional<Count> count = problem.count_below(state);
        if (!count)
          throw Disagreement("count_below gave no count at a node where bulk_work is above zero");
        budget.charge(fuel, work);
        add(problem, state, *count);
        return false;
      }
    } else if constexpr (CountsInBulk<P>) {
      if (const std::optional<Count> count = problem.count_below(state)) {
        add(problem, state, *count);
        return false;
      }
    }
    if (problem.solved(state)) add(problem, state, 1);
    return true;
  }

  template <Problem P>
  [[gnu::always_inline]] void add(const P& problem, const StateOf<P>& state, const Count& count) {
    tally_.count += count;
    if constexpr (HasStatistic<P>) {
      if (split_) part(problem.statistic(state)) += count;
    }
  }

  Tally& tally() { return tally_; }

 private:
  Count& part(std::int64_t statistic) {
    if (last_part_ == nullptr || statistic != last_statistic_) {
      last_statistic_ = statistic;
      last_part_ = &tally_.by[statistic];
    }
    return *last_part_;
  }

  Tally tally_;
  bool split_;
  std::int64_t last_statistic_ = 0;
  Count* last_part_ = nullptr;
};

/// Keeps the moves from the root, and makes solutions of them.
class PathVisitor {
 public:
  explicit PathVisitor(std::vector<Pair> path) : path_(std::move(path)) {}

  /// `push_back` would load both halves at once, and so wait for their stores.
  [[gnu::always_inline]] void push(Pair move) { path_.emplace_back() = move; }
  void pop() { path_.pop_back(); }
  [[nodiscard]] std::int64_t depth() const { return std::ssize(path_); }

 protected:
  [[nodiscard]] SearchPath path() const { return path_; }
  [[nodiscard]] const Solution& built() const { return solution_; }

  template <Problem P>
  const Solution& solution(const P& problem, const StateOf<P>& state) {
    if constexpr (BuildsSolutions<P>) {
      solution_.clear();
      problem.solution(state, path(), solution_);
    } else {
      solution_ = path_;
    }
    if (!std::is_sorted(solution_.begin(), solution_.end())) {
      std::sort(solution_.begin(), solution_.end());
    }
    return solution_;
  }

 private:
  std::vector<Pair> path_;
  Solution solution_;
};

/// Says which solutions a job takes: all, or under `--up-to` the least of each class.
class ClassFilter {
 public:
  explicit ClassFilter(const Job& job)
      : prunes_(job.prunes_classes()), sees_each_(job.splits_by_automorphisms()) {
    if (job.filters_classes()) least_members_.emplace(*job.group);
  }

  template <Problem P>
  [[nodiscard]] Canonical below(const P& problem, const StateOf<P>& state, SearchPath path) const {
    if (!least_members_) return Canonical::all;
    if constexpr (PrunesClasses<P>) {
      if (prunes_) {
        const Canonical least = problem.canonical_below(state, path);
        return sees_each_ && least == Canonical::all ? Canonical::some : least;
      }
    }
    return Canonical::some;
  }

  bool is_least(const Solution& solution) { return least_members_->passes(solution); }
  /// Those of the last least member, if the count is split by them.
  [[nodiscard]] std::optional<std::int64_t> automorphisms() const {
    return sees_each_ ? std::optional(least_members_->automorphisms()) : std::nullopt;
  }
  /// See LeastMemberFilter. The sizes of the classes can add up only if every solution was seen.
  [[nodiscard]] std::uint64_t surplus() const {
    return least_members_ && !prunes_ ? least_members_->surplus() : 0;
  }

 private:
  bool prunes_;
  bool sees_each_;
  std::optional<LeastMemberFilter> least_members_;
};

/// Counts by looking at every solution: to digest it, or to keep only the least of each class.
class SolutionVisitor : public PathVisitor {
 public:
  SolutionVisitor(std::vector<Pair> path, const Job& job, Simd simd, bool dry)
      : PathVisitor(std::move(path)),
        counter_(!job.by.empty() && !job.splits_by_automorphisms()),
        filter_(job),
        simd_(simd),
        mixes_(job.digest),
        digests_(job.digest && !dry) {}

  template <Problem P>
  bool visit(const P& problem, const StateOf<P>& state, WalkBudget& budget,
             WalkBudget::Fuel& fuel) {
    const Canonical least = filter_.below(problem, state, path());
    if (least == Canonical::none) return false;
    const bool filters = least == Canonical::some;
    if (!filters && !mixes_) return counter_.visit(problem, state, budget, fuel);
    if constexpr (MixesInBulk<P>) {
      if (const std::optional<std::uint64_t> size =
              filters ? std::nullopt : batch_size(problem, state)) {
        counter_.add(problem, state, *size);
        if (digests_) mix_batch(problem, state, *size);
        budget.charge(fuel, *size / kMixesPerNode);
        return false;
      }
    }
    if (!problem.solved(state)) return true;
    const SearchPath pairs =
        BuildsSolutions<P> || filters ? SearchPath(solution(problem, state)) : path();
    if (filters) {
      budget.charge(fuel, pairs.size());
      if (!filter_.is_least(built())) return true;
      if (const auto key = filter_.automorphisms()) counter_.tally().by[*key] += 1;
    }
    counter_.add(problem, state, 1);
    if (digests_) add_to_digest(pairs);
    return true;
  }

  /// Of the values that were digested one by one and lie outside 0..2^31-1.
  [[nodiscard]] ValueRange digested() const { return digested_; }

  Tally& tally() {
    counter_.tally().surplus = filter_.surplus();
    return counter_.tally();
  }

 private:
  void add_to_digest(SearchPath pairs) {
    std::uint64_t sum = 0;
    for (const Pair& pair : pairs) {
      if (pair.second >> 31 != 0) [[unlikely]]
        digested_ = {std::min(digested_.least, pair.second),
                     std::max(digested_.greatest, pair.second)};
      sum += key(pair);
    }
    counter_.tally().digest += mix(sum);
  }

  template <Problem P>
  void mix_batch(const P& problem, const StateOf<P>& state, std::uint64_t size) {
    DigestAccumulator accumulator(simd_);
    problem.mix_below(state, path(), accumulator);
    if (accumulator.mixed() != size) {
      throw Disagreement("count_below reported {} solutions at a node, but mix_below digested {}",
                         size, accumulator.mixed());
    }
    counter_.tally().digest += accumulator.digest();
  }

  Counter counter_;
  ClassFilter filter_;
  Simd simd_;
  bool mixes_;
  bool digests_;
  ValueRange digested_;
};

}  // namespace census::detail
