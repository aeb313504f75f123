#include <census/bench/measure.hpp>

#include <census/bench/workload_run.hpp>
#include <census/platform/hardware.hpp>
#include <census/platform/usage.hpp>
#include <census/runtime/task_graph.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace census::detail {
namespace {

constexpr double kEnoughSeconds = 60;  // A point that has had this much is not repeated.

void time_once(Measurement& into, Point& point, const Runtime& runtime) {
  runtime.parallel_for(64 * runtime.threads(), [](std::uint64_t) {});  // Wakes the threads.
  const MemoryGrowth memory;
  const Clock::time_point start = Clock::now();
  const WorkDone done = run_and_check(*into.workload, runtime);
  const double seconds = Seconds(Clock::now() - start).count();
  into.work = done.work;
  into.nodes = done.nodes;
  if (&point == into.points.data()) into.peak_bytes = std::max(into.peak_bytes, memory.peak());
  point.times.insert(std::upper_bound(point.times.begin(), point.times.end(), seconds), seconds);
}

void project(Measurement& into, const Runtime& runtime) {
  TaskGraph graph;
  run_and_check(*into.workload, with_task_graph(runtime, graph));
  graph.start(graph.running());
  // Dividing work for many threads adds to it, and that must not count as speed-up.
  const double work = std::min(graph.work().count(), into.points[0].seconds());
  Projection& projection = into.projection.emplace(Projection{work, graph.critical_path().count()});
  for (std::size_t i = 0; i < Projection::kCores.size(); ++i)
    projection.speedups.at(i) = work / graph.replay(Projection::kCores.at(i)).count();
}

}  // namespace

bool Measurement::is_memory_bound() const {
  const Hardware& hardware = Hardware::get();
  const std::uint64_t cache =
      *std::max_element(hardware.cache_bytes.begin(), hardware.cache_bytes.end());
  return cache > 0 && peak_bytes > cache;
}

double Measurements::score(std::size_t point) const {
  double logarithms = 0;
  for (const Measurement& each : workloads)
    logarithms += std::log(60 / each.points[point].times[0]);
  return std::exp(logarithms / static_cast<double>(workloads.size()));
}

Measurements measure(const Suite& suite, const Plan& plan, const Runtime& runtime) {
  const OtherLoad others;
  std::vector<Measurement> all;
  for (const Workload& workload : suite.workloads) {
    Measurement& measurement = all.emplace_back(Measurement{&workload});
    for (const unsigned threads : plan.threads) measurement.points.push_back({threads});
  }
  const auto has_round = [&](std::uint64_t round) {
    return plan.stress ? round == 0 || runtime.elapsed() < *plan.stress : round < plan.repeats;
  };
  for (std::uint64_t round = 0; has_round(round); ++round) {
    for (Measurement& measurement : all) {
      for (Point& point : measurement.points) {
        const double spent = std::accumulate(point.times.begin(), point.times.end(), 0.0);
        if (plan.stress ? !has_round(round) : spent > kEnoughSeconds) continue;
        runtime.report({.text = message("round {}: {} with <<threads {}>>", round + 1,
                                        measurement.workload->id(), point.threads)});
        time_once(measurement, point, with_threads(runtime, point.threads, plan.pinned));
      }
    }
  }
  const double other_load = others.processors();
  if (!plan.stress && plan.threads[0] == 1) {
    for (Measurement& measurement : all) {
      runtime.report({.text = "recording the tasks of " + measurement.workload->id()});
      project(measurement, runtime);
    }
  }
  return {std::move(all), other_load};
}

}  // namespace census::detail
