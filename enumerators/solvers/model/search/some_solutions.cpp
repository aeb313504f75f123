#include <enumerators/solvers/model/search/some_solutions.hpp>

#include <enumerators/solvers/model/search/searcher.hpp>

namespace census::detail::csp {

std::vector<Solution> some_solutions(Network network, std::size_t limit, const Runtime& runtime,
                                     Random* random) {
  const Program program(std::make_shared<Network>(std::move(network)), runtime);
  const Branching branching(program, {}, runtime);
  const Count once(1);
  Searcher searcher(program, branching, {}, once, runtime);

  struct Node {
    int first;
    int tried = 0;
  };
  std::vector<Node> path;
  std::vector<Solution> found;
  const auto enter = [&] {
    if (searcher.solved()) searcher.solution(found.emplace_back());
    const std::uint64_t branches = std::max(searcher.branches(), 1);
    path.push_back({random != nullptr ? static_cast<int>(random->below(branches)) : 0});
  };
  Pacer pacer(runtime);
  for (enter(); found.size() < limit && !path.empty();) {
    const std::uint64_t before = searcher.work();
    if (Node& node = path.back(); node.tried == searcher.branches()) {
      path.pop_back();
      if (!path.empty()) searcher.backtrack();
    } else if (searcher.descend((node.first + node.tried++) % searcher.branches())) {
      enter();
    }
    pacer.step(1 + (searcher.work() - before) / 8);
  }
  return found;
}

bool is_solution(Network network, const Solution& values, const Runtime& runtime) {
  if (values.size() != network.solution.size()) return false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    Domain& domain = network.domains[network.solution[i]];
    domain.restrict(Bounds{values[i].second, values[i].second});
    if (domain.empty()) return false;
  }
  return !some_solutions(std::move(network), 1, runtime).empty();
}

}  // namespace census::detail::csp
