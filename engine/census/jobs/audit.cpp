#include <census/jobs/audit.hpp>

#include <census/base/error.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/jobs/runner.hpp>
#include <census/search/search.hpp>
#include <census/search/tree_count.hpp>
#include <census/search/tree_execution.hpp>

#include <random>
#include <set>

namespace census::detail {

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
    const Units all = units_of(record.plan, *tree, runtime);
    const std::vector numbers(entry.second.begin(), entry.second.end());
    for (std::span<const std::uint32_t> rest = numbers; !rest.empty();) {
      const auto some = rest.first(std::min<std::size_t>(rest.size(), all.at_a_time()));
      rest = rest.subspan(some.size());
      Round round = run_round(*tree, all.tasks(some), runtime);
      if (!round.open.empty()) throw Stopped(runtime.stop_reason());
      for (const std::uint32_t number : some) {
        const UnitRecord& stored = record.units.at(number);
        ++result.recomputed;
        if (tally_value(stored.tally) != tally_value(round.tallies[number]))
          result.faults.push_back({record.name, number, stored, round.tallies[number]});
      }
    }
  }
  return result;
}

}  // namespace census::detail
