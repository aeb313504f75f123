#include <census/platform/hardware.hpp>

#include <census/base/error.hpp>
#include <census/platform/machine.hpp>
#include <census/text/parse.hpp>

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace census::detail {
namespace {

using Mask = std::array<cpu_set_t, 8>;

std::string folder_of(int processor, const std::string& root) {
  return fmt::format("{}/sys/devices/system/cpu/cpu{}", root, processor);
}

std::string processor_name(const std::string& root) {
  std::map<std::string, std::string> fields;
  std::ifstream file(root + "/proc/cpuinfo");
  for (std::string line; std::getline(file, line) && !line.empty();) {
    const std::vector<std::string_view> parts = split(line, ':');
    fields.emplace(trim(parts.front()), trim(parts.back()));
  }
  if (!fields.contains("model name")) return "unknown";
  // A virtual machine often gives no more than the maker's brand.
  return fmt::format("{} (family {}, model {})", fields["model name"], fields["cpu family"],
                     fields["model"]);
}

}  // namespace

std::vector<Processor> granted_processors(const std::string& root) {
  // The process's first thread is asked, once: pinning changes the answer.
  static const Mask kGranted = [] {
    Mask mask{};
    sched_getaffinity(getpid(), sizeof mask, mask.data());
    return mask;
  }();
  std::vector<Processor> processors;
  std::map<std::pair<int, int>, int> threads_of_core;
  for (int number = 0; number < static_cast<int>(8 * sizeof kGranted); ++number) {
    if (!CPU_ISSET_S(number, sizeof kGranted, kGranted.data())) continue;
    const std::string topology = folder_of(number, root) + "/topology/";
    const int socket = number_in(topology + "physical_package_id");
    const int core = std::filesystem::exists(topology) ? number_in(topology + "core_id") : number;
    processors.push_back({number, socket, core, threads_of_core[{socket, core}]++});
  }
  std::stable_sort(processors.begin(), processors.end(),
                   [](const Processor& a, const Processor& b) {
                     return std::pair(a.sibling, a.socket) < std::pair(b.sibling, b.socket);
                   });
  return processors;
}

void run_only_on(const std::vector<int>& processors) {
  Mask mask{};
  for (const int number : processors) CPU_SET_S(number, sizeof mask, mask.data());
  sched_setaffinity(0, sizeof mask, mask.data());
}

Hardware::Hardware(const std::string& root) : processor(processor_name(root)) {
  std::set<int> packages;
  std::set<std::string> nodes;
  for (const Processor& each : granted_processors(root)) {
    packages.insert(each.socket);
    cores += each.sibling == 0 ? 1 : 0;
    threads_per_core = std::max(threads_per_core, each.sibling + 1);
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator(folder_of(each.number, root), ignored)) {
      if (const std::string name = entry.path().filename(); name.starts_with("node"))
        nodes.insert(name);
    }
  }
  sockets = packages.size();
  numa_nodes = std::max<std::size_t>(nodes.size(), 1);
}

}  // namespace census::detail
