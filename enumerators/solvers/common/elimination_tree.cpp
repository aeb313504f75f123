#include <enumerators/solvers/common/elimination_tree.hpp>

#include <census/base/error.hpp>
#include <census/base/solution.hpp>

#include <cassert>
#include <queue>

namespace census::detail {
namespace {

/// A graph from which vertices are removed, each after its neighbours have been made a clique. The
/// *fill* of a vertex is the number of edges which that would add, and is kept up to date.
class MinFill {
 public:
  /// No bag of this many is of any use, so the rest of the graph is not worth ordering.
  static constexpr std::int64_t kWidest = 128;

  MinFill(Neighbours neighbours, const std::vector<EliminationTree::Vertex>& vertices,
          const std::vector<std::uint64_t>& seeds, const Runtime& runtime)
      : neighbours_(std::move(neighbours)), seeds_(seeds), pacer_(runtime) {
    nodes_.reserve(vertices.size());
    for (std::uint32_t v = 0; v < vertices.size(); ++v) {
      std::ranges::sort(neighbours_[v]);
      const auto degree = std::ssize(neighbours_[v]);
      nodes_.push_back({degree, degree * (degree - 1) / 2, vertices[v].is_late});
    }
    for (std::uint32_t a = 0; a < nodes_.size(); ++a) {
      for (const std::uint32_t b : neighbours_[a]) {
        if (a < b) for_common(a, b, [&](std::uint32_t c) { --nodes_[c].fill; });
      }
    }
    for (std::uint32_t v = 0; v < nodes_.size(); ++v) queue_.push(rank_of(v));
  }

  /// Removes the next vertex, and gives its neighbours. They are not joined once the graph has
  /// proved too wide.
  std::uint32_t eliminate(VertexOrder& around) {
    const std::uint32_t v = next();
    nodes_[v].is_gone = true;
    around = std::move(neighbours_[v]);
    drop_gone(around);
    is_too_wide_ |= nodes_[v].degree > kWidest;
    if (is_too_wide_) return v;
    for (std::size_t i = 0; i < around.size() && nodes_[v].fill > 0; ++i) {
      for (std::size_t j = 0; j < i; ++j) join(around[i], around[j], v);
    }
    for (const std::uint32_t u : around) {
      nodes_[u].fill -= nodes_[u].degree-- - nodes_[v].degree;
      assert(nodes_[u].fill >= 0);
      if (std::ssize(neighbours_[u]) > nodes_[u].degree * 5 / 4) drop_gone(neighbours_[u]);
      touch(u);
    }
    for (const std::uint32_t u : touched_) {
      nodes_[u].is_touched = false;
      queue_.push(rank_of(u));
    }
    spend(8 + 8 * touched_.size());
    touched_.clear();
    return v;
  }

  [[nodiscard]] bool is_too_wide() const { return is_too_wide_; }
  [[nodiscard]] double work() const { return static_cast<double>(work_); }

 private:
  struct Node {
    std::int64_t degree;
    std::int64_t fill;
    bool is_late;
    bool is_gone = false;
    bool is_touched = false;
  };
  using Rank = std::pair<std::uint64_t, std::uint32_t>;

  /// A vertex that has a seed goes by its fill for each neighbour, and the seed blurs that.
  [[nodiscard]] Rank rank_of(std::uint32_t v) const {
    const std::uint64_t fill = std::min<std::int64_t>(nodes_[v].fill, 1 << 24);
    const std::uint64_t degree = std::min<std::int64_t>(nodes_[v].degree, 0xFFFF);
    const std::uint64_t seed = seeds_[v];
    const std::uint64_t score =
        seed == 0 ? 96 * fill : 8 * (96 + (seed >> 58)) * fill / (degree + 4);
    const std::uint64_t tie = seed == 0 ? degree : seed & 0xFFFF;
    return {(nodes_[v].is_late ? 1ULL << 63 : 0) | score << 16 | tie, v};
  }

  std::uint32_t next() {
    for (;;) {
      const Rank top = queue_.top();
      queue_.pop();
      if (!nodes_[top.second].is_gone && top == rank_of(top.second)) return top.second;
    }
  }

  void for_common(std::uint32_t a, std::uint32_t b, const auto& visit) {
    if (neighbours_[a].size() > neighbours_[b].size()) std::swap(a, b);
    const VertexOrder& longer = neighbours_[b];
    const bool leaps = longer.size() > 8 * neighbours_[a].size();
    auto other = longer.begin();
    for (const std::uint32_t c : neighbours_[a]) {
      if (leaps) other = std::lower_bound(other, longer.end(), c);
      while (other != longer.end() && *other < c) ++other;
      if (other != longer.end() && *other == c && !nodes_[c].is_gone) visit(c);
    }
    spend(2 + neighbours_[a].size() / 2);
  }

  /// `leaving` is a neighbour of both, and still counts in their degrees.
  void join(std::uint32_t a, std::uint32_t b, std::uint32_t leaving) {
    spend(2);
    if (std::ranges::binary_search(neighbours_[a], b)) return;
    std::int64_t common = 1;
    --nodes_[leaving].fill;
    for_common(a, b, [&](std::uint32_t c) {
      ++common;
      --nodes_[c].fill;
      touch(c);
    });
    for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
      nodes_[one].fill += nodes_[one].degree++ - common;
      neighbours_[one].insert(std::ranges::lower_bound(neighbours_[one], other), other);
    }
  }

  void drop_gone(VertexOrder& some) const {
    std::erase_if(some, [&](std::uint32_t u) { return nodes_[u].is_gone; });
  }
  void touch(std::uint32_t v) {
    if (!std::exchange(nodes_[v].is_touched, true)) touched_.push_back(v);
  }
  void spend(std::uint64_t work) {
    work_ += work;
    pacer_.step(work);
  }

  Neighbours neighbours_;  // Each list rises, and may still hold some that are gone.
  std::vector<Node> nodes_;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> queue_;  // Some ranks are stale.
  VertexOrder touched_;
  const std::vector<std::uint64_t>& seeds_;
  bool is_too_wide_ = false;
  std::uint64_t work_ = 0;
  Pacer pacer_;
};

}  // namespace

EliminationTree::EliminationTree(Neighbours neighbours, const std::vector<Vertex>& vertices,
                                 const Runtime& runtime, std::vector<std::uint64_t> seeds)
    : seeds_(std::move(seeds)) {
  const auto size = static_cast<std::uint32_t>(vertices.size());
  seeds_.resize(size);
  CENSUS_ASSERT(neighbours.size() == size);
  MinFill graph(std::move(neighbours), vertices, seeds_, runtime);
  // What follows is by turn of elimination. What is too wide becomes one path.
  VertexOrder eliminated(size);
  Neighbours above(size);
  std::uint32_t narrow = 0;
  for (std::uint32_t turn = 0; turn < size; ++turn) {
    eliminated[turn] = graph.eliminate(above[turn]);
    if (!graph.is_too_wide()) narrow = turn + 1;
  }
  work = graph.work();
  const std::vector<std::uint32_t> turn_of = places_in(eliminated, size);
  std::vector<std::uint32_t> parents(size, size);
  std::vector<double> bits(size + 1);
  for (std::uint32_t turn = size; turn-- > 0;) {
    bits[turn] = vertices[eliminated[turn]].bits + (turn < narrow ? 0 : bits[turn + 1]);
    if (turn >= narrow) {
      parents[turn] = turn + 1;
      continue;
    }
    for (const std::uint32_t other : above[turn]) {
      parents[turn] = std::min(parents[turn], turn_of[other]);
      bits[turn] += vertices[other].bits;
    }
  }
  cost = log_total(bits);

  std::vector<std::uint32_t> sizes(size + 1, 1);
  for (std::uint32_t turn = 0; turn < size; ++turn) sizes[parents[turn]] += sizes[turn];
  // A parent is larger than its children, so it has its place before they take theirs.
  VertexOrder turns = turn_of;
  std::ranges::stable_sort(turns, std::greater(), [&](std::uint32_t turn) { return sizes[turn]; });
  std::vector<std::uint32_t> first_free(size + 1);
  order.resize(size);
  subtree_starts.resize(size);
  bag_bits.resize(size);
  for (const std::uint32_t turn : turns) {
    first_free[turn] = first_free[parents[turn]];
    const std::uint32_t place = (first_free[parents[turn]] += sizes[turn]) - 1;
    order[place] = eliminated[turn];
    subtree_starts[place] = first_free[turn];
    bag_bits[place] = bits[turn];
  }
}

// A hill climb: each try gives new seeds to a random part of the vertices.
void EliminationTree::improve(const Neighbours& neighbours, const std::vector<Vertex>& vertices,
                              double most_work, const Runtime& runtime) {
  double spent = work;
  while (spent < most_work) {
    spent += work + 100;
    const std::uint64_t turn = tries_++;
    const std::uint64_t rarity = 1 << turn % 5;
    std::vector<std::uint64_t> seeds = seeds_;
    for (std::size_t v = 0; v < seeds.size(); ++v) {
      if (const std::uint64_t random = mix(mix(turn) + v); mix(random) % rarity == 0)
        seeds[v] = random;
    }
    EliminationTree other(neighbours, vertices, runtime, std::move(seeds));
    if (other.cost < cost - kRoundingMargin) *this = std::move(other);
    tries_ = turn + 1;
  }
}

}  // namespace census::detail
