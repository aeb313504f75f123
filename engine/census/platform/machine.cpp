#include <census/platform/machine.hpp>

#include <census/text/parse.hpp>

#include <oneapi/tbb/info.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace census {

namespace detail {
namespace {

/// The number in the given field of a system file. Zero for "max", a missing file or other text.
std::int64_t number_in(const std::string& path, int field = 0) {
  std::ifstream file(path);
  std::int64_t number = 0;
  for (int i = 0; i <= field; ++i) file >> number;
  return file ? number : 0;
}

/// The folders of this process's cgroup and its ancestors: a limit on any of them binds.
std::vector<std::string> cgroup_folders(const std::string& root, std::string_view controller) {
  std::vector<std::string> folders;
  std::ifstream memberships(root + "/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const auto fields = split(line, ':');
    if (fields.size() < 3) continue;
    const auto controllers = split(fields[1], ',');
    std::string mount = root + "/sys/fs/cgroup";
    if (!fields[1].empty()) {
      if (std::count(controllers.begin(), controllers.end(), controller) == 0) continue;
      mount.append("/").append(controller);
    }
    std::string path = line.substr(fields[2].data() - line.data());
    for (; path.starts_with('/'); path.resize(path.rfind('/'))) folders.push_back(mount + path);
    folders.push_back(mount);
  }
  return folders;
}

std::int64_t variable(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? 0 : std::clamp(std::strtoll(text, nullptr, 10), 0LL, 1LL << 30);
}

void lower(std::uint64_t& bound, std::int64_t limit) {
  if (limit > 0) bound = std::min<std::uint64_t>(bound, limit);
}

/// One process's part of a limit that holds for all. Zero stands for no limit.
std::int64_t part_of(std::int64_t limit, Sharing sharing) {
  return limit > 0 ? std::max<std::int64_t>(limit / sharing.on_machine, 1) : 0;
}

std::int64_t slurm_cpus(Sharing sharing) {
  const std::int64_t per_task = variable("SLURM_CPUS_PER_TASK");
  return per_task > 0 ? per_task : part_of(variable("SLURM_CPUS_ON_NODE"), sharing);
}

}  // namespace

unsigned granted_threads(const std::string& root, Sharing sharing) {
  // oneTBB knows the affinity mask, but not the quotas.
  std::uint64_t threads = tbb::info::default_concurrency() / sharing.on_same_cores;
  const auto lower_to_quota = [&](std::int64_t quota, std::int64_t period) {
    if (quota > 0 && period > 0) lower(threads, part_of((quota + period - 1) / period, sharing));
  };
  for (const std::string& folder : cgroup_folders(root, "cpu")) {
    lower_to_quota(number_in(folder + "/cpu.max"), number_in(folder + "/cpu.max", 1));
    lower_to_quota(number_in(folder + "/cpu.cfs_quota_us"),
                   number_in(folder + "/cpu.cfs_period_us"));
  }
  lower(threads, slurm_cpus(sharing));
  return std::max<std::uint64_t>(threads, 1);
}

unsigned usable_cores() {
  static const unsigned kCores = granted_threads();
  return kCores;
}

std::uint64_t granted_memory(const std::string& root, Sharing sharing) {
  std::uint64_t bytes = part_of(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), sharing);
  for (const std::string& folder : cgroup_folders(root, "memory")) {
    // Above memory.high a process is not killed, but it is slowed almost to a halt.
    for (const char* file : {"/memory.max", "/memory.high", "/memory.limit_in_bytes"})
      lower(bytes, part_of(number_in(folder + file), sharing));
  }
  // What the process has mapped already counts against these two. For Python that is much.
  for (const auto& [resource, field] : {std::pair{RLIMIT_AS, 0}, {RLIMIT_DATA, 5}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::int64_t mapped = number_in(root + "/proc/self/statm", field) * sysconf(_SC_PAGESIZE);
    lower(bytes, std::max<std::int64_t>(static_cast<std::int64_t>(limit.rlim_cur) - mapped, 1));
  }
  lower(bytes, part_of(variable("SLURM_MEM_PER_NODE") << 20, sharing));
  const std::int64_t cpus = std::clamp<std::int64_t>(slurm_cpus(sharing), 1, 4096);
  lower(bytes, variable("SLURM_MEM_PER_CPU") * cpus << 20);
  return bytes;
}

}  // namespace detail
}  // namespace census
