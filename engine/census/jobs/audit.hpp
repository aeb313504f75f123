#pragma once

#include <census/jobs/store/checkpoint.hpp>
#include <census/problem/job.hpp>

namespace census::detail {

struct Audit {
  struct Fault {
    std::string job;
    std::uint32_t unit;
    UnitRecord stored;
    Tally found;
  };

  std::uint64_t finished_units = 0;
  std::uint64_t recomputed = 0;
  std::vector<Fault> faults;
};

/// Recomputes `units` finished units, chosen by `seed`, and any that fail their checksums.
Audit audit(const Contents& contents, const Registry& families, std::uint64_t units,
            std::uint64_t seed, const Runtime& runtime);

}  // namespace census::detail
