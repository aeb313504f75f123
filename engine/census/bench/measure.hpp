#pragma once

#include <census/bench/suite.hpp>

namespace census::detail {

struct Plan {
  std::vector<unsigned> threads;  ///< Rising.
  bool pinned = false;
  unsigned repeats = 3;
  std::optional<Seconds> stress;  ///< Repeat for at least this long.
};

/// The runs of a workload at one thread count.
struct Point {
  /// Below this, starting threads and the clock's jitter are a good part of a run.
  static constexpr double kShortestTrusted = 0.1;

  unsigned threads;
  std::vector<double> times;  ///< Rising.

  [[nodiscard]] double seconds() const {
    return (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
  }
  [[nodiscard]] double spread() const { return (times.back() - times.front()) / seconds(); }
  [[nodiscard]] bool is_too_short() const { return seconds() < kShortestTrusted; }
};

struct Measurement {
  const Workload* workload;
  std::vector<Point> points;
  double work = 0;
  std::uint64_t nodes = 0;  ///< The same in every run: a signature of the algorithm.
  double work_seconds = 0;  ///< These two are from a further run on one thread; see Chain.
  double chain_seconds = 0;

  [[nodiscard]] double rate(const Point& point) const { return work / point.seconds(); }
  /// Over the fewest threads.
  [[nodiscard]] double speedup(const Point& point) const {
    return points[0].seconds() / point.seconds();
  }
  [[nodiscard]] double efficiency(const Point& point) const {
    return speedup(point) * points[0].threads / point.threads;
  }
  [[nodiscard]] std::optional<double> parallelism() const {
    return chain_seconds > 0 ? std::optional(work_seconds / chain_seconds) : std::nullopt;
  }
};

/// Runs the workloads in turn, round after round, so that drift shows as spread and not as scaling.
/// `runtime` must have the most threads of the plan. Throws Disagreement at a wrong answer.
std::vector<Measurement> measure(const Suite& suite, const Plan& plan, const Runtime& runtime);

}  // namespace census::detail
