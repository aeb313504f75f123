// A beam search over the sets of settled vertices, which are ranked by the size of their frontier.

#include <enumerators/solvers/common/vertex_order.hpp>

#include <census/base/solution.hpp>

#include <cmath>
#include <unordered_set>

namespace census::detail {
namespace {

struct Prefix {
  std::vector<bool> is_touched;  // Whether it is settled, or on the frontier.
  VertexOrder frontier;
  std::uint32_t first_untouched = 0;
  std::uint64_t hash = 0;  // Of the settled vertices.
  double states = 0;       // In all the layers so far.
};

struct Extension {
  std::size_t frontier;
  double states;
  std::uint64_t hash;
  std::uint32_t prefix;
  std::uint32_t vertex;

  auto operator<=>(const Extension&) const = default;
};

void settle(Prefix& prefix, const Extension& extension, const Neighbours& neighbours) {
  prefix.is_touched[extension.vertex] = true;
  std::erase(prefix.frontier, extension.vertex);
  for (const std::uint32_t next : neighbours[extension.vertex]) {
    if (!prefix.is_touched[next]) prefix.frontier.push_back(next);
    prefix.is_touched[next] = true;
  }
  while (prefix.first_untouched < neighbours.size() && prefix.is_touched[prefix.first_untouched])
    ++prefix.first_untouched;
  prefix.hash = extension.hash;
  prefix.states = extension.states;
}

}  // namespace

VertexOrder beam_order(const Neighbours& neighbours, std::size_t width, const Runtime& runtime) {
  const std::size_t size = neighbours.size();
  const Reservation memory(runtime, "choosing an order", 10 * static_cast<double>(size * width));
  Pacer pacer(runtime);
  std::vector<Prefix> beam{{std::vector<bool>(size)}};
  std::vector<Prefix> next;
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> steps(size);
  std::vector<Extension> extensions;
  std::unordered_set<std::uint64_t> kept;
  for (auto& step : steps) {
    extensions.clear();
    for (std::uint32_t number = 0; number < beam.size(); ++number) {
      const Prefix& prefix = beam[number];
      const auto extension_by = [&](std::uint32_t vertex) {
        std::size_t frontier = prefix.frontier.size() - (prefix.is_touched[vertex] ? 1 : 0);
        for (const std::uint32_t other : neighbours[vertex])
          frontier += prefix.is_touched[other] ? 0 : 1;
        pacer.step(2 + neighbours[vertex].size() / 4);
        return Extension{frontier,
                         prefix.states + std::ldexp(1, std::min(static_cast<int>(frontier), 900)),
                         prefix.hash + mix(vertex), number, vertex};
      };
      const std::size_t others = extensions.size();
      for (const std::uint32_t vertex : prefix.frontier) {
        const Extension made = extension_by(vertex);
        // A vertex that does not widen the frontier never does better by waiting.
        const bool is_free = made.frontier <= prefix.frontier.size();
        if (is_free) extensions.resize(others);
        extensions.push_back(made);
        if (is_free) break;
      }
      if (&step == steps.data()) {
        for (std::uint32_t vertex = 0; vertex < size; ++vertex)
          extensions.push_back(extension_by(vertex));
      } else if (prefix.frontier.empty()) {
        extensions.push_back(extension_by(prefix.first_untouched));
      }
    }
    std::ranges::sort(extensions);
    kept.clear();
    for (const Extension& extension : extensions) {
      if (step.size() == width) break;
      if (!kept.insert(extension.hash).second) continue;
      if (next.size() == step.size()) next.emplace_back();
      settle(next[step.size()] = beam[extension.prefix], extension, neighbours);
      step.emplace_back(extension.prefix, extension.vertex);
    }
    next.resize(step.size());
    beam.swap(next);
    pacer.step(4 * extensions.size() + step.size() * (10 + size / 1024));
  }
  VertexOrder order(size);
  std::uint32_t prefix = 0;
  for (std::size_t place = size; place-- > 0;)
    std::tie(prefix, order[place]) = steps[place][prefix];
  return order;
}

}  // namespace census::detail
