// Ball, chapter 1: can c As and c Bs stand so that one step removes the As first, and another the
// Bs? Each step names the half that it removes first, so the least pair is the first time that two
// steps name opposite halves: a birthday search, of about the square root of binomial(2c, c) steps.

#include <enumerators/puzzles/circles/halves.hpp>
#include <enumerators/puzzles/circles/two_steps_sorting.hpp>

#include <census/base/error.hpp>

#include <map>
#include <mutex>

namespace census::detail {
namespace {

constexpr std::uint64_t kStepsPerBlock = 4096;

Answer answer_of(int pairs, std::uint64_t smaller, std::uint64_t step, Bits as) {
  std::string row;
  for (int place = 0; place < 2 * pairs; ++place) row += (as & only(place)) != 0 ? 'A' : 'B';
  return {.quantities = {{"step", step}, {"smaller_step", smaller}, {"row", row}},
          .picture = row + '\n'};
}

/// Calls `visit(first step, halves)` for each block in a range, on all threads.
void for_blocks(int pairs, std::uint64_t from, std::uint64_t to, const Runtime& runtime,
                const auto& visit) {
  runtime.parallel_for(to - from, [&](std::uint64_t i) {
    runtime.spend(4 * kStepsPerBlock);
    std::array<Bits, kStepsPerBlock> halves;
    first_halves(pairs, (from + i) * kStepsPerBlock + 1, halves);
    visit((from + i) * kStepsPerBlock + 1, halves);
  });
}

Answer by_hashing(const Job& job, const Runtime& runtime) {
  const int pairs = job.params.number("pairs");
  std::mutex mutex;
  // By each half whose opposite has also been named: the least step that names it.
  std::map<Bits, std::uint64_t> matched;
  std::uint64_t blocks = 0;
  for (HalfSet seen(pairs, runtime); matched.empty();) {
    const std::uint64_t more = blocks / 16 + 1;
    seen.reserve((blocks + more) * kStepsPerBlock);
    for_blocks(pairs, blocks, blocks + more, runtime,
               [&](std::uint64_t, std::span<const Bits> halves) {
                 for (const Bits half : seen.insert(halves)) {
                   const std::lock_guard lock(mutex);
                   matched[half] = matched[half ^ below(2 * pairs)] = UINT64_MAX;
                 }
               });
    blocks += more;
    runtime.report({.text = fmt::format("{} steps tried", blocks * kStepsPerBlock)});
  }
  // The set keeps no steps, which would double its size, so they are found again.
  for_blocks(pairs, 0, blocks, runtime, [&](std::uint64_t step, std::span<const Bits> halves) {
    for (const Bits half : halves) {
      if (const auto found = matched.find(half); found != matched.end()) {
        const std::lock_guard lock(mutex);
        found->second = std::min(found->second, step);
      }
      ++step;
    }
  });
  std::tuple<std::uint64_t, std::uint64_t, Bits> best{UINT64_MAX, 0, 0};
  for (const auto& [as, smaller] : matched) {
    const std::uint64_t step = matched.at(as ^ below(2 * pairs));
    if (smaller < step) best = std::min(best, {step, smaller, as});
  }
  return answer_of(pairs, std::get<1>(best), std::get<0>(best), std::get<2>(best));
}

Answer by_simulation(const Job& job, const Runtime& runtime) {
  const int pairs = job.params.number("pairs");
  std::map<Bits, std::uint64_t> first_to_name;
  for (std::uint64_t step = 1;; ++step) {
    runtime.charge(8 * pairs);
    runtime.require_memory(64.0 * static_cast<double>(step), "remembering the steps");
    const Bits gone = first_to_leave(2 * pairs, pairs, step, 0);
    const auto opposite = first_to_name.find(gone ^ below(2 * pairs));
    if (opposite != first_to_name.end())
      return answer_of(pairs, opposite->second, step, opposite->first);
    first_to_name.emplace(gone, step);
  }
}

Method method_of(std::string name, const Method::Evaluator& find) {
  return {.name = std::move(name),
          .quantities = {"step", "smaller_step", "row"},
          .evaluate = find,
          .solve = find};
}

}  // namespace

Family two_steps() {
  return {
      .name = "two-steps",
      .summary = "a circle in which one step removes the As first and another the Bs (Ball)",
      .parameters = {Parameter::integer("pairs", 5, 1, HalfSet::kMostPairs,
                                        "how many As, and how many Bs")},
      .methods = {method_of("search", by_hashing), method_of("simulation", by_simulation),
                  method_of("sorting", two_steps_by_sorting)},
      .words = {.quantities = {"row"}},
      .help = {.examples = {"solve two-steps --pairs 10", "table two-steps --pairs 2..20"}},
  };
}

}  // namespace census::detail
