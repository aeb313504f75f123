#include <census/search/estimate.hpp>

#include <census/base/error.hpp>
#include <census/runtime/context.hpp>
#include <census/search/probe.hpp>
#include <census/search/units.hpp>

#include <cmath>
#include <numeric>

namespace census::detail {
namespace {

constexpr int kBatches = 32;
constexpr std::uint64_t kNodesPerBatch = 1'000'000;
/// Where nodes are slow or the tree is very deep, the probes that fit in this time must do.
constexpr std::chrono::milliseconds kPatience(2500);
constexpr double kLargest = 1e300;

/// Probes are skewed: most fall short and a few are huge. So the interval is drawn on a log scale,
/// and reaches further up than down.
Interval interval_of(const std::vector<ProbeResult>& batches, double ProbeResult::*field) {
  const auto size = static_cast<double>(batches.size());
  double mean = 0;
  for (const ProbeResult& batch : batches) mean += batch.*field / size;
  if (!(mean < kLargest)) return {kLargest, kLargest, HUGE_VAL};
  double variance = 0;
  for (const ProbeResult& batch : batches)
    variance += mean > 0 ? std::pow(batch.*field / mean - 1, 2) / (size - 1) : 0;
  const double error = std::sqrt(variance / size);
  return {mean * std::exp(-3 * error), mean, mean * std::exp(4 * error)};
}

/// Refines an estimate in passes, so that it has one to give whenever it is stopped.
class Estimator {
 public:
  Estimator(const Tree& tree, std::uint64_t seed, const Runtime& runtime)
      : tree_(tree), runtime_(runtime) {
    for (int i = 0; i < kBatches; ++i) batches_.push_back({std::mt19937_64(mix(seed) + i)});
  }

  /// The probes take a small part of the work that the search itself would.
  void run() {
    constexpr std::uint64_t kTinyTree =
        1'000'000;  // A probe of a deep one costs far more than a walk.
    constexpr std::uint64_t kSmallTree = 10'000'000;
    constexpr int kPasses = 8;
    if (walk_whole(kTinyTree)) return;
    probe_until(0, 1);
    const double rough = interval_of(means(), &ProbeResult::work).mid;
    const bool is_small =
        rough < kSmallTree && rough < glance_rate_ * Seconds(kPatience).count() / 4;
    if (is_late() || (is_small && walk_whole(3 * kSmallTree))) return;

    const double cost =
        std::clamp<double>(rough / kBatches / 16, kNodesPerBatch / 25.0, kNodesPerBatch);
    const Units units(tree_, {Span()}, 1024, runtime_);
    std::vector<std::uint32_t> order(units.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::mt19937_64());
    for (std::size_t pass = 0; pass < kPasses && !is_late(); ++pass) {
      const std::size_t first = order.size() * pass / kPasses;
      time(
          units.tasks(std::span(order).subspan(first, order.size() * (pass + 1) / kPasses - first)),
          Seconds(std::clamp(rough / glance_rate_ / 100, 0.005, 0.06)));
      probe_until(static_cast<std::uint64_t>(cost) * (pass + 1) / kPasses,
                  pass + 1 < kPasses ? 1 : 4);
    }
  }

  [[nodiscard]] bool has_estimate() const { return means().size() > 1; }

  [[nodiscard]] Estimate result() const {
    const std::vector<ProbeResult> found = means();
    const Interval work = interval_of(found, &ProbeResult::work);
    const double rate = timed_work_ > 0 ? timed_work_ / timed_.count() : glance_rate_;
    const double noise = timed_work_ > 0 ? 1.5 : 4;
    return {interval_of(found, &ProbeResult::nodes),
            interval_of(found, &ProbeResult::count),
            {work.low / rate / noise, work.mid / rate, work.high / rate * noise}};
  }

 private:
  struct Batch {
    std::mt19937_64 random;
    ProbeResult sum;
    int probes = 0;
  };

  /// Says whether the whole tree takes no more than this work.
  bool walk_whole(std::uint64_t most_work) {
    const Clock::time_point start = Clock::now();
    try {
      Round round =
          run_round(tree_, {Task()}, runtime_.with_budget(most_work), start + kPatience / 2);
      if (!round.open.empty()) {
        runtime_.check();
        return gave_up(round.tallies[0].work, start);
      }
      timed_ = Clock::now() - start;
      timed_work_ = static_cast<double>(round.tallies[0].work);
      batches_.assign(2, {.probes = 1});
      for (Batch& batch : batches_) batch.sum.add(round.tallies[0], 1);
      return true;
    } catch (const OverBudget&) {
      return gave_up(most_work, start);
    }
  }

  bool gave_up(std::uint64_t work, Clock::time_point start) {
    glance_rate_ = static_cast<double>(work + 1) / Seconds(Clock::now() - start).count();
    return false;
  }

  [[nodiscard]] bool is_late() const { return Clock::now() - start_ > kPatience; }

  void probe_until(std::uint64_t cost, int probes) {
    runtime_.parallel_for(kBatches, [&](std::uint64_t i) {
      // An interval needs two probes.
      for (Batch& batch = batches_[i];
           (batch.sum.cost < cost || batch.probes < probes) && (probed_ < 2 || !is_late());
           probed_ += batch.probes++ == 0 ? 1 : 0)
        batch.sum += probe(tree_, {}, batch.random, runtime_);
    });
  }

  void time(const std::vector<Task>& tasks, Seconds length) {
    const Clock::time_point start = Clock::now();
    const Round round = run_round(tree_, tasks, runtime_,
                                  start + std::chrono::duration_cast<Clock::duration>(length));
    timed_ += Clock::now() - start;
    for (const auto& [unit, tally] : round.tallies) timed_work_ += static_cast<double>(tally.work);
  }

  [[nodiscard]] std::vector<ProbeResult> means() const {
    std::vector<ProbeResult> all;
    for (const auto& [random, sum, probes] : batches_) {
      if (probes > 0) all.push_back({sum.nodes / probes, sum.work / probes, sum.count / probes});
    }
    return all;
  }

  const Tree& tree_;
  const Runtime& runtime_;
  Clock::time_point start_ = Clock::now();
  std::vector<Batch> batches_;
  std::atomic<int> probed_ = 0;  // The batches that have a probe.
  double glance_rate_ = 0;       // The work a second at the start of the tree.
  double timed_work_ = 0;        // On units from all over it.
  Seconds timed_{0};
};

}  // namespace

Estimate estimate(const Tree& tree, std::uint64_t seed, const Runtime& runtime) {
  Estimator estimator(tree, seed, runtime);
  bool is_complete = true;
  try {
    estimator.run();
  } catch (const Stopped&) {
    if (!estimator.has_estimate()) throw;
    is_complete = false;
  }
  Estimate found = estimator.result();
  found.is_complete = is_complete;
  return found;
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
