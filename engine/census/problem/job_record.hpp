#pragma once

#include <census/problem/tally.hpp>

#include <map>
#include <string>

namespace census::detail {

/// Which of a job's units a run takes: those whose number leaves `index` when divided by `of`.
struct Shard {
  static constexpr std::uint32_t kMostShards = 1'000'000;

  std::uint32_t index = 0;
  std::uint32_t of = 0;  ///< Zero for the whole job.

  [[nodiscard]] bool is_shard() const { return of > 0; }
  [[nodiscard]] bool takes(std::uint32_t unit) const { return of == 0 || unit % of == index; }
  /// How many it takes of this many units.
  [[nodiscard]] std::uint32_t among(std::uint32_t units) const {
    return of == 0 ? units : (units + of - 1 - index) / of;
  }
  /// `shard 2/8`, or `the whole job`.
  [[nodiscard]] std::string text() const {
    return of == 0 ? "the whole job" : "shard " + std::to_string(index) + '/' + std::to_string(of);
  }
  bool operator==(const Shard&) const = default;
};

/// A unit that has been started, or any unit of a plan that is by decisions.
struct UnitRecord {
  static constexpr const char* kUnstarted = "unstarted";  ///< A frontier: all of the extent.

  Tally tally;
  std::string frontier;  ///< The spans still to walk, encoded. Empty once it is finished.
  std::string hosts;
  std::string version;
  bool is_intact = true;  ///< False if its row failed its checksum.
  std::string extent;     ///< All of its work, as decisions. Empty if the tree makes none.
};

/// How a tree was cut into units. Parts of a job fit together only if these are equal.
struct UnitPlan {
  std::uint64_t tree_version = 0;
  std::uint32_t wanted = 0;
  std::uint32_t units = 0;  ///< Zero for a method that is no tree search.
  std::uint64_t fingerprint = 0;
  std::uint64_t decisions = 0;  ///< A hash of the extents of all units, or zero if they have none.

  /// Whether the work is named so that any version of the tree can do it.
  [[nodiscard]] bool is_by_decisions() const { return decisions != 0; }
  bool operator==(const UnitPlan&) const = default;
};

/// All that is kept of one job.
struct JobRecord {
  std::string name;
  std::string job;  ///< Encoded.
  UnitPlan plan;
  double seconds = 0;
  double cpu_seconds = 0;
  double work_left = 0;  ///< An estimate.
  std::string answer;  ///< Encoded, once the job has finished, unless it is just the units' total.
  std::map<std::uint32_t, UnitRecord> units;

  /// Whether this is only how far a table has been written, and holds no result.
  [[nodiscard]] bool is_output_position() const { return plan.units > 0 && plan.wanted == 0; }
  [[nodiscard]] std::uint32_t finished_units() const {
    std::uint32_t finished = 0;
    for (const auto& [number, unit] : units) finished += unit.frontier.empty() ? 1 : 0;
    return finished;
  }
  [[nodiscard]] bool is_finished(Shard shard) const {
    return !answer.empty() || (plan.units > 0 && finished_units() == shard.among(plan.units));
  }
  [[nodiscard]] Tally total() const {
    Tally sum;
    for (const auto& [number, unit] : units) sum += unit.tally;
    return sum;
  }
};

}  // namespace census::detail
