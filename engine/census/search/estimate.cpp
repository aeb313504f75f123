#include <census/search/estimate.hpp>

#include <census/search/probe.hpp>
#include <census/search/units.hpp>

#include <cmath>

namespace census::detail {
namespace {

constexpr int kBatches = 32;
constexpr std::uint64_t kNodesPerBatch = 1'000'000;
constexpr double kLargest = 1e300;

/// Probes are skewed: most fall short and a few are huge. So the interval is drawn on a log scale,
/// and reaches further up than down.
Interval interval_of(const std::vector<ProbeResult>& batches, double ProbeResult::*field) {
  double mean = 0;
  for (const ProbeResult& batch : batches) mean += batch.*field / kBatches;
  if (!(mean < kLargest)) return {kLargest, kLargest, kLargest};
  double variance = 0;
  for (const ProbeResult& batch : batches)
    variance += mean > 0 ? std::pow(batch.*field / mean - 1, 2) / (kBatches - 1) : 0;
  const double error = std::sqrt(variance / kBatches);
  return {mean * std::exp(-3 * error), mean, mean * std::exp(4 * error)};
}

ProbeResult batch_mean(const Tree& tree, std::uint64_t seed, const Runtime& runtime) {
  std::mt19937_64 random(seed);
  ProbeResult sum;
  int probes = 0;
  for (; sum.cost < kNodesPerBatch || probes < 4; ++probes) sum += probe(tree, {}, random, runtime);
  return {sum.nodes / probes, sum.work / probes, sum.count / probes};
}

/// The work a second of a short real run, on units from all over the tree.
double work_rate(const Tree& tree, const Runtime& runtime) {
  std::vector<Task> tasks = plan_units(tree, {Span()}, 1024, runtime);
  std::shuffle(tasks.begin(), tasks.end(), std::mt19937_64());
  double work = 0;
  const Clock::time_point start = Clock::now();
  for (std::ptrdiff_t part = 0; part < 8; ++part) {
    const std::vector<Task> some(tasks.begin() + std::ssize(tasks) * part / 8,
                                 tasks.begin() + std::ssize(tasks) * (part + 1) / 8);
    const Round round =
        run_round(tree, some, runtime, Clock::now() + std::chrono::milliseconds(60));
    for (const auto& [unit, tally] : round.tallies) work += static_cast<double>(tally.work);
  }
  runtime.check();
  return work / Seconds(Clock::now() - start).count();
}

}  // namespace

Estimate estimate(const Tree& tree, std::uint64_t seed, const Runtime& runtime) {
  std::vector<ProbeResult> batches(kBatches);
  if (Tally all; rough_work(tree, runtime) < 1e8 &&
                 tree.tally({}, {.nodes = 100'000, .dry = true}, all).empty()) {
    for (ProbeResult& batch : batches) batch.add(all, 1);
  } else {
    runtime.parallel_for(
        kBatches, [&](std::uint64_t i) { batches[i] = batch_mean(tree, mix(seed) + i, runtime); });
  }
  constexpr double kClockNoise = 1.5;
  const Interval work = interval_of(batches, &ProbeResult::work);
  const double rate = work_rate(tree, runtime);
  return {interval_of(batches, &ProbeResult::nodes),
          interval_of(batches, &ProbeResult::count),
          {work.low / rate / kClockNoise, work.mid / rate, work.high / rate * kClockNoise}};
}

double work_in(const Tree& tree, const std::vector<Span>& spans, Seconds time,
               const Runtime& runtime) {
  if (spans.empty()) return 0;
  std::mt19937_64 random(Clock::now().time_since_epoch().count());
  std::vector<Span> order = spans;
  std::shuffle(order.begin(), order.end(), random);
  double work = 0;
  std::size_t probes = 0;
  for (const Clock::time_point start = Clock::now(); probes == 0 || Clock::now() - start < time;
       ++probes) {
    work += probe(tree, order[probes % order.size()], random, runtime).work;
  }
  return std::min(work / static_cast<double>(probes) * static_cast<double>(spans.size()), kLargest);
}

double rough_work(const Tree& tree, const Runtime& runtime) {
  constexpr int kProbes = 32;
  std::mt19937_64 random;
  ProbeResult sum;
  int probes = 0;
  for (; probes < kProbes && sum.cost < kNodesPerBatch; ++probes)
    sum += probe(tree, {}, random, runtime);
  return std::min(sum.work / probes, kLargest);
}

}  // namespace census::detail
