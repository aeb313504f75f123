#include <census/strips/transfer.hpp>

#include <census/base/solution.hpp>
#include <census/strips/numbering.hpp>

#include <deque>

namespace census::detail {
namespace {

/// Gives the matrix a row for each state of `from` that has none yet. Threads find the children,
/// which are then numbered in order, so that the numbers do not depend on the threads.
void add_rows(const Stage& stage, const Numbering& from, Numbering& to, SparseMatrix& matrix,
              Reservation& memory, const Runtime& runtime) {
  constexpr std::size_t kStatesPerTask = 256;
  struct Child {
    std::uint32_t parent;
    std::uint32_t ways;
    std::size_t length;
  };
  struct Brood {
    std::string bytes;
    std::vector<Child> children;
  };
  std::vector<Brood> broods(4UL * runtime.threads());
  while (matrix.rows() < from.size()) {
    const std::size_t first = matrix.rows();
    const std::size_t end =
        std::min<std::size_t>(first + broods.size() * kStatesPerTask, from.size());
    const std::size_t tasks = (end - first + kStatesPerTask - 1) / kStatesPerTask;
    const auto breed = [&](std::uint64_t task) {
      Brood brood;
      std::uint32_t parent = first + task * kStatesPerTask;
      const ChildVisitor keep = [&](std::string_view child, std::uint32_t ways) {
        brood.bytes += child;
        brood.children.push_back({parent, ways, child.size()});
      };
      for (const std::size_t stop = std::min(parent + kStatesPerTask, end); parent < stop; ++parent)
        stage(from[parent], keep);
      broods[task] = std::move(brood);
    };
    tasks > 1 ? runtime.parallel_for(tasks, breed) : breed(0);
    for (const Brood& brood : std::span(broods).first(tasks)) {
      const auto entries = static_cast<double>(brood.children.size());
      memory.grow(24 * entries);
      runtime.charge(16 * entries);
      std::string_view rest = brood.bytes;
      for (const auto& [parent, ways, length] : brood.children) {
        while (matrix.rows() < parent) matrix.end_row();
        matrix.entries.push_back({to.number_of(rest.substr(0, length)), ways});
        rest.remove_prefix(length);
      }
    }
    while (matrix.rows() < end) matrix.end_row();
  }
}

/// The states after the head go into `cut`. Returns the ways to each.
std::vector<Integer> ways_through_head(const Strip::Pattern& pattern, Numbering& cut,
                                       const Runtime& runtime) {
  auto layer = std::make_unique<Numbering>(runtime);
  layer->number_of(pattern.root);
  std::vector<Integer> ways{1};
  for (const Stage& stage : pattern.head) {
    Reservation memory(runtime, "numbering the states of the sweep");
    auto next = std::make_unique<Numbering>(runtime);
    SparseMatrix matrix;
    add_rows(stage, *layer, *next, matrix, memory, runtime);
    memory.grow(96.0 * next->size());
    std::vector<Integer> further(next->size());
    for (std::size_t state = 0; state < ways.size(); ++state) {
      for (const auto [child, times] : matrix.row(state)) further[child] += ways[state] * times;
    }
    ways = std::move(further);
    layer = std::move(next);
  }
  for (std::uint32_t state = 0; state < layer->size(); ++state) cut.number_of((*layer)[state]);
  return ways;
}

std::vector<Integer> ways_through_tail(const Strip::Pattern& pattern, const Numbering& cut,
                                       const Runtime& runtime) {
  Reservation memory(runtime, "numbering the states of the sweep");
  std::vector<SparseMatrix> matrices;
  std::unique_ptr<Numbering> layer;
  for (const Stage& stage : pattern.tail) {
    auto next = std::make_unique<Numbering>(runtime);
    add_rows(stage, layer ? *layer : cut, *next, matrices.emplace_back(), memory, runtime);
    layer = std::move(next);
  }
  std::vector<Integer> ways((layer ? *layer : cut).size(), 1);
  for (; !matrices.empty(); matrices.pop_back()) {
    std::vector<Integer> earlier(matrices.back().rows());
    for (std::size_t state = 0; state < earlier.size(); ++state) {
      for (const auto [child, times] : matrices.back().row(state))
        earlier[state] += ways[child] * times;
    }
    ways = std::move(earlier);
  }
  return ways;
}

}  // namespace

Transfer::Transfer(const Strip::Pattern& pattern, const Runtime& runtime)
    : memory(runtime, "the transfer matrix") {
  const Stage stay = [](std::string_view state, const ChildVisitor& visit) { visit(state, 1); };
  const std::span<const Stage> body = pattern.body.empty() ? std::span(&stay, 1) : pattern.body;
  factors.resize(body.size());
  {
    std::deque<Numbering> layers;
    for (std::size_t i = 0; i < body.size(); ++i) layers.emplace_back(runtime);
    first = ways_through_head(pattern, layers[0], runtime);
    // The last layer leads back to the first, until that gains no state.
    while (factors[0].rows() < layers[0].size()) {
      for (std::size_t i = 0; i < body.size(); ++i)
        add_rows(body[i], layers[i], layers[(i + 1) % body.size()], factors[i], memory, runtime);
    }
    while (layers.size() > 1) layers.pop_back();
    memory.grow(96.0 * layers[0].size());
    first.resize(layers[0].size());
    last = ways_through_tail(pattern, layers[0], runtime);
  }
  lump(*this, runtime);
  memory.shrink(memory.bytes());
  for (const SparseMatrix& factor : factors)
    memory.grow(8 * static_cast<double>(factor.starts.capacity() + factor.entries.capacity()));
  memory.grow(96 * static_cast<double>(states()));
}

std::uint64_t Transfer::hash() const {
  std::uint64_t all = 0;
  for (const SparseMatrix& factor : factors) {
    for (const std::uint64_t start : factor.starts) all = mix(all + 1) ^ start;
    for (const auto [column, ways] : factor.entries)
      all = mix(all + 1) ^ (std::uint64_t{column} << 32 | ways);
  }
  for (const std::vector<Integer>* end : {&first, &last}) {
    for (const Integer& ways : *end) all = mix(all + 1) ^ ways.get_ui();
  }
  return all;
}

}  // namespace census::detail
