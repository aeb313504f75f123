#include <census/search/cluster.hpp>

#include <unistd.h>

namespace census::detail {

const std::string& host_name() {
  static const std::string kName = [] {
    std::array<char, 256> name{};
    return gethostname(name.data(), name.size() - 1) == 0 ? std::string(name.data()) : "unknown";
  }();
  return kName;
}

Round Cluster::walk(const Job&, const Tree& tree, const std::vector<Task>& tasks,
                 const Runtime& runtime, Clock::time_point until, Hosts& hosts) {
  Round round = run_round(tree, tasks, runtime, until);
  for (const auto& [unit, tally] : round.tallies) hosts[unit].insert(host_name());
  return round;
}

}  // namespace census::detail
