#pragma once

#include <census/api/request.hpp>
#include <census/search/estimate.hpp>

// Questions that have one answer.
namespace census::api {

struct Result {
  Job job;
  /// The quantities, and the digest, the parts by a statistic and the solution if they were asked.
  Answer answer;
  /// False for a shard, and in a StoppedJob. The answer then has at most a `partial`, which
  /// counts classes only if the job `filters_classes`, and otherwise solutions.
  bool is_complete = true;
  Shard shard;
  unsigned threads = 1;
  Simd simd = Simd::scalar;
  /// Both include earlier runs from the same checkpoint. The second is that of the whole process.
  double seconds = 0;
  double cpu_seconds = 0;
  /// Only from `confirm`: how many of the `answer.methods` that agreed are independent.
  std::size_t independent = 0;

  /// The quantity that was asked for. Both throw Stopped if the result is not complete.
  [[nodiscard]] const Value& value() const;
  [[nodiscard]] const Integer& count() const;
  /// Why `confirm` has no second opinion on it. It is empty if it has, or was not asked.
  [[nodiscard]] std::string unconfirmed() const;
  /// One line, as `--json` prints it.
  [[nodiscard]] std::string json() const;
};

/// What the functions below throw when the run is cancelled or its time is up.
struct StoppedJob : Stopped {
  StoppedJob(const Stopped& stop, Result so_far) : Stopped(stop), result(std::move(so_far)) {}

  Result result;
};

/// The number of solutions.
Result count(const Request& request);

/// The same by several methods. Throws Disagreement if they differ.
Result confirm(const Request& request, const Confirmation& confirmation = {});

/// The first solution; or one quantity, if the question names it or the family has no solutions to
/// show.
Result solve(const Request& request);

/// The nodes, solutions and seconds of a count by the method that it would use, each as a low, a
/// middle and a high figure. If the run is stopped once it has made some probes, it returns a
/// rougher estimate that is marked as not complete. For `dp` the nodes are states, and it also
/// gives the widest layer.
struct Estimate : detail::Estimate {
  Job job;
  unsigned threads = 1;

  [[nodiscard]] std::string json() const;
};

Estimate estimate(const Request& request, std::uint64_t seed = 0);

}  // namespace census::api
