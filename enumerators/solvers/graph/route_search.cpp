// Paths and cycles grow from their first vertex. A step is given up if what is still needed can no
// longer be reached, or if some vertex that must be visited has too few ways left in and out.

#include <enumerators/solvers/graph/backtracker.hpp>

namespace census::detail::graphs {
namespace {

class RouteSearch final : public Backtracker {
 public:
  explicit RouteSearch(const GraphModel& model)
      : model_(model),
        graph_(model.graph),
        is_on_route_(graph_.size()),
        reached_in_(graph_.size()),
        free_degrees_(graph_.size()) {
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex)
      free_degrees_[vertex] = graph_.neighbours[vertex].size();
    if (model.ends.size() == 2) goal_ = model.ends[1];
  }

  // A route and its reverse are the same solution, so only one of them is solved.
  [[nodiscard]] bool solved() const override {
    if (route_.empty() || (model_.is_hamiltonian() && route_.size() < graph_.size())) return false;
    if (model_.is_cycle() && route_.size() == 1) return graph_.has_loop(route_[0]);
    if (model_.is_cycle())
      return route_.size() > 2 && route_[1] < route_.back() &&
             graph_.has_edge(route_[0], route_.back());
    return goal_ ? route_.back() == goal_ : !model_.ends.empty() || route_[0] <= route_.back();
  }

  int branches() override {
    if (route_.empty())
      return model_.ends.empty() && model_.kind != Kind::hamiltonian_cycles
                 ? static_cast<int>(graph_.size())
                 : 1;
    steps_.resize(std::max(steps_.size(), route_.size()));
    std::vector<Vertex>& steps = steps_[route_.size() - 1];
    steps.clear();
    if (route_.back() == goal_) return 0;
    for (const Vertex next : graph_.neighbours[route_.back()]) {
      if (is_open(next)) steps.push_back(next);
    }
    // Warnsdorff's rule, which finds a first tour soon.
    if (model_.is_hamiltonian())
      std::ranges::sort(steps, {},
                        [&](Vertex next) { return std::pair(free_degrees_[next], next); });
    return static_cast<int>(steps.size());
  }

  bool descend(int branch) override {
    const Vertex next = !route_.empty()       ? steps_[route_.size() - 1][branch]
                        : model_.ends.empty() ? branch
                                              : model_.ends[0];
    route_.push_back(next);
    is_on_route_[next] = 1;
    for (const Vertex neighbour : graph_.neighbours[next]) --free_degrees_[neighbour];
    if (solved() || can_be_finished()) return true;
    backtrack();
    return false;
  }

  void backtrack() override {
    for (const Vertex neighbour : graph_.neighbours[route_.back()]) ++free_degrees_[neighbour];
    is_on_route_[route_.back()] = 0;
    route_.pop_back();
  }

  void solution(Solution& out) const override {
    for (std::int64_t i = 0; i < size(); ++i) {
      const auto [low, high] = std::minmax(route_[i], route_[(i + 1) % route_.size()]);
      out.push_back({low, high});
    }
  }

  [[nodiscard]] std::int64_t size() const override {
    return std::ssize(route_) - (model_.is_cycle() ? 0 : 1);
  }

 private:
  /// A cycle starts at its least vertex.
  [[nodiscard]] bool is_open(Vertex vertex) const {
    return is_on_route_[vertex] == 0 && (!model_.is_cycle() || vertex > route_[0]);
  }

  [[nodiscard]] bool can_be_last(Vertex vertex) const {
    if (model_.is_cycle())
      return (route_.size() < 2 || vertex > route_[1]) && graph_.has_edge(vertex, route_[0]);
    return goal_ ? vertex == goal_ : !model_.ends.empty() || vertex > route_[0];
  }

  bool can_be_finished() {
    const Vertex head = route_.back();
    if (head == goal_) return false;
    ++round_;
    queue_.assign(1, head);
    bool has_last = false;
    std::size_t first_ring = 0;
    int dead_ends = 0;
    for (std::size_t i = 0; i < queue_.size(); ++i) {
      if (queue_[i] == goal_) continue;
      for (const Vertex next : graph_.neighbours[queue_[i]]) {
        if (!is_open(next) || std::exchange(reached_in_[next], round_) == round_) continue;
        queue_.push_back(next);
        has_last = has_last || can_be_last(next);
        if (has_last && !model_.is_hamiltonian()) return true;
      }
      if (i == 0) first_ring = queue_.size();
    }
    if (!has_last || route_.size() + queue_.size() - 1 < graph_.size()) return false;
    // A vertex with only one way in or out must be the last.
    for (std::size_t i = 1; i < queue_.size(); ++i) {
      if (free_degrees_[queue_[i]] + (i < first_ring ? 1 : 0) > 1) continue;
      if (++dead_ends > 1 || !can_be_last(queue_[i])) return false;
    }
    return true;
  }

  const GraphModel& model_;
  const Graph& graph_;
  std::optional<Vertex> goal_;
  std::vector<Vertex> route_;
  std::vector<std::vector<Vertex>> steps_;  // From each vertex of the route.
  std::vector<char> is_on_route_;
  std::vector<std::uint64_t> reached_in_;  // The last round of `can_be_finished` that did.
  std::uint64_t round_ = 0;
  std::vector<std::uint32_t> free_degrees_;  // The neighbours that are not on the route.
  std::vector<Vertex> queue_;
};

}  // namespace

std::unique_ptr<Backtracker> route_backtracker(const GraphModel& model) {
  return std::make_unique<RouteSearch>(model);
}

}  // namespace census::detail::graphs
