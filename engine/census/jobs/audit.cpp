#include <census/jobs/audit.hpp>

#include <census/base/error.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/jobs/runner.hpp>
#include <census/search/decisions.hpp>
#include <census/search/search.hpp>
#include <census/search/tree_count.hpp>
#include <census/search/tree_execution.hpp>

#include <random>
#include <set>

namespace census::detail {
namespace {

using Numbers = std::span<const std::uint32_t>;

/// What a unit's tally must be, whichever tree has walked it.
Value solutions_value(Tally tally) {
  tally.nodes = tally.work = 0;
  std::erase_if(tally.by, [](const auto& part) { return part.second.at_most(0); });
  return tally_value(tally);
}

void recompute(const JobRecord& record, Numbers numbers, const Tree& tree, std::size_t at_a_time,
               const std::function<std::vector<Task>(Numbers)>& tasks_of, const Runtime& runtime,
               Audit& result) {
  while (!numbers.empty()) {
    const Numbers some = numbers.first(std::min(numbers.size(), at_a_time));
    numbers = numbers.subspan(some.size());
    Round round = run_round(tree, tasks_of(some), runtime);
    if (!round.open.empty()) throw Stopped(runtime.stop_reason());
    for (const std::uint32_t number : some) {
      const UnitRecord& stored = record.units.at(number);
      const Tally& found = round.tallies[number];
      ++result.recomputed;
      if (stored.extent.empty() ? tally_value(stored.tally) != tally_value(found)
                                : solutions_value(stored.tally) != solutions_value(found))
        result.faults.push_back({record.name, number, stored, found});
    }
  }
}

void audit_by_numbers(const JobRecord& record, Numbers numbers, const Tree& tree,
                      const Runtime& runtime, Audit& result) {
  const Units all = units_of(record.plan, tree, runtime);
  const auto tasks_of = [&](Numbers some) { return all.tasks(some); };
  recompute(record, numbers, tree, all.at_a_time(), tasks_of, runtime, result);
}

void audit_by_decisions(const JobRecord& record, Numbers numbers, const Tree& plain,
                        const Runtime& runtime, Audit& result) {
  std::vector<std::string_view> extents;
  extents.reserve(numbers.size());
  for (const std::uint32_t number : numbers) extents.emplace_back(record.units.at(number).extent);
  const std::shared_ptr<const Tree> tree = tree_for_texts(plain, extents);
  const auto tasks_of = [&](Numbers some) {
    std::vector<Task> tasks;
    for (const std::uint32_t number : some) {
      for (Span& span : spans_of_text(record.units.at(number).extent, *tree))
        tasks.push_back({number, std::move(span)});
    }
    return tasks;
  };
  recompute(record, numbers, *tree, kTextsAtATime, tasks_of, runtime, result);
}

}  // namespace

Audit audit(const Contents& contents, const Registry& families, std::uint64_t units,
            std::uint64_t seed, const Runtime& runtime) {
  std::vector<std::pair<const JobRecord*, std::uint32_t>> finished;
  for (const auto& [name, record] : contents.jobs) {
    for (const auto& [number, unit] : record.units) {
      if (unit.frontier.empty() && !record.is_output_position())
        finished.emplace_back(&record, number);
    }
  }
  std::shuffle(finished.begin(), finished.end(), std::mt19937_64(seed));
  std::map<std::string, std::set<std::uint32_t>> chosen;
  for (std::size_t i = 0; i < finished.size(); ++i) {
    const auto [record, number] = finished[i];
    if (i < units || !record->units.at(number).is_intact) chosen[record->name].insert(number);
  }

  Audit result{.finished_units = finished.size()};
  for (const auto& entry : chosen) {
    const JobRecord& record = contents.jobs.at(entry.first);
    const Job job = job_of(record, job_from(record, families, runtime));
    if (!job.method->is<TreeMethod>()) throw UsageError("{} is not a tree search", record.name);
    const std::shared_ptr<const Tree> tree = own_tree(job, runtime);
    std::array<std::vector<std::uint32_t>, 2> numbers;  // Without extents, and with them.
    for (const std::uint32_t number : entry.second)
      numbers[record.units.at(number).extent.empty() ? 0 : 1].push_back(number);
    if (!numbers[0].empty()) audit_by_numbers(record, numbers[0], *tree, runtime, result);
    if (!numbers[1].empty()) audit_by_decisions(record, numbers[1], *tree, runtime, result);
  }
  return result;
}

}  // namespace census::detail
