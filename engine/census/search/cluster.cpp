#include <census/search/cluster.hpp>

#include <census/platform/hardware.hpp>

namespace census::detail {

Round Cluster::walk(const Job&, const Tree& tree, const std::vector<Task>& tasks,
                    const Runtime& runtime, Clock::time_point until, Hosts& hosts) {
  Round round = run_round(tree, tasks, runtime, until);
  for (const auto& [unit, tally] : round.tallies) hosts[unit].insert(host_name());
  return round;
}

}  // namespace census::detail
