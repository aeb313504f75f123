// Nobody is counted out here. Those who stay are followed backwards, by the Josephus recurrence,
// and opposite halves are found by sorting them next to each other.

#include <enumerators/puzzles/circles/two_steps_sorting.hpp>

#include <census/base/error.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace census::detail {
namespace {

/// A half is known by the side of it that lacks place 0, and below that a bit for whether it has
/// that place itself. So opposite halves differ only in the last bit.
using HalfKey = std::uint64_t;

/// The keys of `steps` steps, from `first_step` on.
std::vector<HalfKey> keys_of(int pairs, std::uint64_t first_step, std::uint64_t steps,
                             const Runtime& runtime) {
  constexpr std::uint64_t kStepsPerTask = 1 << 12;
  const std::uint64_t all_but_first = (std::uint64_t{1} << 2 * pairs) - 2;
  std::vector<HalfKey> keys(steps);
  runtime.parallel_for((steps + kStepsPerTask - 1) / kStepsPerTask, [&](std::uint64_t task) {
    const std::uint64_t done = task * kStepsPerTask;
    const auto part = std::span(keys).subspan(done, std::min(kStepsPerTask, steps - done));
    runtime.charge(8.0 * static_cast<double>(part.size()));
    last_halves(pairs, first_step + done, part);
    for (HalfKey& key : part) key ^= key % 2 * all_but_first;
  });
  return keys;
}

/// Sorted keys, in enough bins that sorting one is brief. Opposites fall in the same bin.
class SortedKeys {
 public:
  /// Returns, in order, all the keys so far whose opposites are there too.
  std::vector<HalfKey> add(std::span<const HalfKey> keys, const Runtime& runtime) {
    std::vector<std::vector<HalfKey>> fresh(kBins);
    for (Pacer pacer(runtime); const HalfKey key : keys) {
      fresh[key / 2 % kBins].push_back(key);
      pacer.step();
    }
    std::vector<std::vector<HalfKey>> found(kBins);
    runtime.parallel_for(kBins, [&](std::uint64_t bin) {
      std::ranges::sort(fresh[bin]);
      std::vector<HalfKey> merged(bins_[bin].size() + fresh[bin].size());
      std::ranges::merge(bins_[bin], fresh[bin], merged.begin());
      for (std::size_t i = 1; i < merged.size(); ++i) {
        if ((merged[i - 1] ^ merged[i]) == 1)
          found[bin].insert(found[bin].end(), {merged[i - 1], merged[i]});
      }
      bins_[bin] = std::move(merged);
    });
    std::vector<HalfKey> opposed;
    for (const auto& some : found) opposed.insert(opposed.end(), some.begin(), some.end());
    std::ranges::sort(opposed);
    return opposed;
  }

 private:
  static constexpr std::size_t kBins = 1021;

  std::vector<std::vector<HalfKey>> bins_{kBins};
};

/// How many steps to take next. Few are taken in vain, and the bins are not merged too often.
std::uint64_t round_after(std::uint64_t steps) {
  return std::clamp<std::uint64_t>(steps / 4, 256, 1 << 24);
}

/// The keys that have opposites, once enough steps have been taken for there to be any.
std::vector<HalfKey> first_opposed_keys(int pairs, const Runtime& runtime) {
  SortedKeys sorted;
  for (std::uint64_t steps = 0;; steps += round_after(steps)) {
    const std::uint64_t more = round_after(steps);
    runtime.require_memory(static_cast<double>(10 * steps + 40 * more),
                           fmt::format("sorting {} steps", steps + more));
    std::vector<HalfKey> opposed = sorted.add(keys_of(pairs, steps + 1, more, runtime), runtime);
    if (!opposed.empty()) return opposed;
    runtime.report({.text = fmt::format("{} steps sorted", steps + more)});
  }
}

}  // namespace

// Counted from where the count resumes, those who stay hold places 0 to pairs - 1. In the circle
// that was one larger, each stood a step further on.
void last_halves(int pairs, std::uint64_t first_step, std::span<std::uint64_t> stayers) {
  constexpr int kBatch = 64;
  constexpr int kMostPeople = 64;
  using Places = std::array<std::uint8_t, kBatch>;
  std::array<std::array<std::uint8_t, kMostPeople + kBatch>, kMostPeople + 1> remainders;
  for (int size = pairs + 1; size <= 2 * pairs; ++size) {
    for (int i = 0; i < size + kBatch; ++i) remainders[size][i] = i % size;
  }
  for (std::size_t done = 0; done < stayers.size(); done += kBatch) {
    std::array<Places, kMostPeople / 2> places;
    for (int stayer = 0; stayer < pairs; ++stayer) places[stayer].fill(stayer);
    for (int size = pairs + 1; size <= 2 * pairs; ++size) {
      Places steps;
      std::copy_n(&remainders[size][(first_step + done) % size], kBatch, steps.begin());
      for (Places& place : std::span(places).first(pairs)) {
        for (int i = 0; i < kBatch; ++i) {
          // Taking the size from a sum that is below it wraps round to a larger byte.
          const std::uint8_t sum = place[i] + steps[i];
          place[i] = std::min<std::uint8_t>(sum, sum - size);
        }
      }
    }
    for (std::size_t i = 0; i < kBatch && done + i < stayers.size(); ++i) {
      std::uint64_t half = 0;
      for (const Places& place : std::span(places).first(pairs))
        half |= std::uint64_t{1} << place[i];
      stayers[done + i] = half;
    }
  }
}

// The keys are sorted without their steps, so the steps are gone through once more, in order.
Answer two_steps_by_sorting(const Job& job, const Runtime& runtime) {
  const int pairs = job.params.number("pairs");
  const std::vector<HalfKey> opposed = first_opposed_keys(pairs, runtime);
  std::map<HalfKey, std::uint64_t> least_step;
  for (std::uint64_t step = 0;;) {
    for (const HalfKey key : keys_of(pairs, step + 1, round_after(step), runtime)) {
      ++step;
      if (!std::ranges::binary_search(opposed, key)) continue;
      least_step.emplace(key, step);
      const auto smaller = least_step.find(key ^ 1);
      if (smaller == least_step.end()) continue;
      // The As stay under the larger step.
      std::string row(1, "BA"[key % 2]);
      for (int place = 1; place < 2 * pairs; ++place) row += "BA"[(key >> place ^ key) % 2];
      return {.quantities = {{"step", step}, {"smaller_step", smaller->second}, {"row", row}},
              .picture = row + '\n'};
    }
  }
}

}  // namespace census::detail
