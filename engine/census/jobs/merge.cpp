#include <census/jobs/merge.hpp>

#include <census/base/error.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

struct Part {
  std::string path;
  Contents contents;
};

/// `1,3-5`, as Slurm's --array takes it.
std::string numbers_text(const std::vector<std::uint32_t>& numbers) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    runs.push_back(std::to_string(numbers[first]) +
                   (last > first ? '-' + std::to_string(numbers[last]) : ""));
  }
  return join(runs, ",");
}

void require_same_job(const Part& part, const Part& first) {
  const std::vector<std::string>& names = part.contents.order;
  const auto is_shared = [&](const std::string& name) {
    return first.contents.jobs.contains(name);
  };
  if (part.contents.shard.of != first.contents.shard.of) {
    throw UsageError("{} holds {}, and {} holds {}", part.path, part.contents.shard.text(),
                     first.path, first.contents.shard.text());
  }
  if (std::none_of(names.begin(), names.end(), is_shared)) {
    throw UsageError("{} belongs to another job ({}) than {} does ({}){}", part.path, names[0],
                     first.path, first.contents.order[0],
                     differ_in_model_alone(names[0], first.contents.order[0]) ? kOtherModel : "");
  }
}

std::map<std::uint32_t, Part> read_parts(const std::vector<std::string>& paths,
                                         const Runtime& runtime) {
  std::map<std::uint32_t, Part> parts;
  for (const std::string& path : paths) {
    Part part{path, read_checkpoint(path, runtime)};
    if (part.contents.order.empty()) throw Stopped(path + " has not been started");
    if (!parts.empty()) require_same_job(part, parts.begin()->second);
    const Shard shard = part.contents.shard;
    if (const auto [other, is_new] = parts.try_emplace(shard.index, std::move(part)); !is_new) {
      throw UsageError("{} is given twice: in {} and in {}", shard.text(), other->second.path,
                       path);
    }
  }
  return parts;
}

void add_units(JobRecord& whole, const JobRecord& record, const Part& part) {
  if (record.plan == UnitPlan() && record.answer.empty()) return;  // Noted, but not begun.
  if (whole.plan == UnitPlan()) whole.plan = record.plan;
  // A shard that an earlier release finished has no decisions, and its version vouches for its cut.
  UnitPlan plan = record.plan;
  if (!whole.plan.is_by_decisions()) whole.plan.decisions = plan.decisions;
  if (!plan.is_by_decisions()) plan.decisions = whole.plan.decisions;
  if (plan != whole.plan)
    throw UsageError(
        "{} divides {} into different units, so another version of the program must have written "
        "it",
        part.path, record.name);
  whole.seconds += record.seconds;
  whole.cpu_seconds += record.cpu_seconds;
  for (const auto& [number, unit] : record.units) {
    if (number < whole.plan.units && part.contents.shard.takes(number) &&
        whole.units.emplace(number, unit).second)
      continue;
    throw UsageError("{} holds unit {}, which belongs to a different shard", part.path, number);
  }
}

}  // namespace

std::vector<JobRecord> merge(const std::vector<std::string>& paths, const Runtime& runtime) {
  const std::map<std::uint32_t, Part> parts = read_parts(paths, runtime);
  double bytes = 0;
  for (const auto& [index, part] : parts)
    bytes += part.contents.memory ? static_cast<double>(part.contents.memory->bytes()) : 0;
  runtime.require_memory(bytes, "putting the shards together");
  std::vector<JobRecord> wholes;
  std::map<std::string, std::size_t> places;
  for (const auto& [index, part] : parts) {
    for (const std::string& name : part.contents.order) {
      runtime.check();
      const JobRecord& record = part.contents.jobs.at(name);
      if (record.is_output_position())
        throw UsageError(
            "{} only records how much of a table has been written, so it has no results to merge",
            part.path);
      if (places.try_emplace(name, wholes.size()).second)
        wholes.push_back(
            {.name = name, .job = record.job, .plan = record.plan, .answer = record.answer});
      add_units(wholes[places[name]], record, part);
    }
  }

  for (JobRecord& whole : wholes) {
    // Only the tree of the plan's version can audit a unit that has no extent.
    const auto lacks_extent = [](const auto& unit) { return unit.second.extent.empty(); };
    if (std::ranges::any_of(whole.units, lacks_extent)) whole.plan.decisions = 0;
  }

  const std::uint32_t shards = std::max(parts.begin()->second.contents.shard.of, 1U);
  std::vector<std::uint32_t> missing;
  std::vector<std::uint32_t> unfinished;
  for (std::uint32_t index = 0; index < shards; ++index) {
    if (!parts.contains(index)) {
      missing.push_back(index);
      continue;
    }
    const Contents& contents = parts.at(index).contents;
    const auto is_finished = [&](const auto& job) {
      return job.second.is_finished(contents.shard);
    };
    if (contents.jobs.size() < wholes.size() ||
        !std::all_of(contents.jobs.begin(), contents.jobs.end(), is_finished))
      unfinished.push_back(index);
  }
  if (missing.empty() && unfinished.empty()) return wholes;
  throw Stopped(fmt::format("there is no total yet; of {} shards{}{}", shards,
                            missing.empty() ? "" : ", missing: " + numbers_text(missing),
                            unfinished.empty() ? "" : ", unfinished: " + numbers_text(unfinished)));
}

void store_merged(const std::vector<JobRecord>& records, const std::string& path,
                  const Runtime& runtime) {
  Checkpoint into(path, {}, runtime);
  const auto is_held = [&](const JobRecord& record) { return into.holds(record.name); };
  if (!into.first_job().empty() && std::none_of(records.begin(), records.end(), is_held)) {
    throw UsageError("{} is a checkpoint of another job: {}", path, into.first_job());
  }
  for (const JobRecord& record : records) {
    if (const std::optional<JobRecord> old = into.find(record.name); old && old->is_finished({})) {
      const Tally stored = old->total();
      const Tally merged = record.total();
      if (stored.count.value() != merged.count.value() || stored.digest != merged.digest) {
        throw Disagreement(
            "{} already holds a result for {}, and it differs from the total of the shards", path,
            record.name);
      }
    }
    runtime.check();
    into.replace(record);
  }
  into.wait_and_flush();
}

}  // namespace census::detail
