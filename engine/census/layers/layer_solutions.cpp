#include <census/layers/layer_solutions.hpp>

#include <algorithm>

namespace census::detail {

LayerSolutions::LayerSolutions(const LayeredProblem& problem, const Runtime& runtime)
    : problem_(problem), runtime_(runtime), forward_(problem, runtime) {
  std::vector<LayerPtr> layers = forward_.keep_all();
  if (forward_.total() == 0) return;
  live_.resize(layers.size() + 1);
  for (; !layers.empty(); layers.pop_back()) {
    try {
      keep_live_states(*layers.back(), layers.size() - 1);
    } catch (const MemoryBudget::Exhausted&) {
      throw OutOfMemory(
          "out of memory while tracing the solutions back, in layer {} of {}; the states that lead "
          "to a solution must all fit in memory, and {}",
          layers.size() - 1, live_.size() - 2, runtime.memory_limit_text());
    }
    if (runtime.reports_progress())
      runtime.report(
          {.text = fmt::format("tracing the solutions back: layer {}", layers.size() - 1)});
  }
  if (live_[0].ways_to(problem.root().data()) != forward_.total()) {
    throw Disagreement("the solutions counted backwards are not the {} counted forwards",
                       forward_.total());
  }
}

void LayerSolutions::list_edges(std::size_t depth, const Word* state, Edges& edges) const {
  edges.list.clear();
  edges.children.clear();
  problem_.list_edges(depth, state, edges);
}

void LayerSolutions::keep_live_states(Layer& layer, std::size_t depth) {
  const std::size_t words = layer.store().state_words();
  Layer live(layer.store(), layer.bits());
  const auto count_onwards = [&](const Pass::Share& share) {
    LayerWriter writer(live, 1, LayerWriter::kWorkPerRecord);
    Edges edges;
    Words buffer;
    share([&](const States& states) {
      states.for_each([&](const Word* state, Limbs) {
        list_edges(depth, state, edges);
        if (edges.is_solved) writer.add(state, words, kOneWay);
        for (std::size_t i = 0; i < edges.list.size(); ++i) {
          const Limbs onward = live_[depth + 1].find(&edges.children[i * words], buffer);
          if (!onward.empty()) writer.add(state, words, onward, edges.list[i].ways);
        }
      });
    });
    writer.flush();
  };
  drain_all(layer, {.work = count_onwards});
  live_[depth] = LayerIndex(live);
}

Solution LayerSolutions::finished(const Word* last, SearchPath path) const {
  Solution solution = problem_.solution(last, path);
  std::sort(solution.begin(), solution.end());
  return solution;
}

void LayerSolutions::for_each(const std::function<bool(const Solution&)>& receive) const {
  if (live_.empty()) return;
  struct Level {
    Edges edges;
    std::size_t edge = 0;
    Word way = 0;
  };
  std::vector<Level> levels(live_.size());
  Solution path;
  Pacer pacer(runtime_);
  const auto enter = [&](const Word* state) {
    Level& level = levels[path.size()];
    level.edge = 0;
    list_edges(path.size(), state, level.edges);
    return !level.edges.is_solved || receive(finished(state, path));
  };
  for (bool goes_on = enter(problem_.root().data()); goes_on; pacer.step(8)) {
    Level& level = levels[path.size()];
    if (level.edge == level.edges.list.size()) {
      if (path.empty()) return;
      path.pop_back();
      continue;
    }
    const auto [move, ways] = level.edges.list[level.edge];
    const Word* child = level.edges.child(level.edge);
    const auto way = static_cast<std::int64_t>(level.way);
    assert(path.size() + 1 < live_.size());
    const bool is_live = live_[path.size() + 1].contains(child);
    if (!is_live || ++level.way == ways) {
      level.way = 0;
      ++level.edge;
    }
    if (!is_live) continue;
    path.push_back({move.first, move.second + way});
    goes_on = enter(child);
  }
}

void LayerSolutions::sample(Sampling& sampling) const {
  for (std::uint64_t i = 0; !live_.empty() && i < sampling.samples; ++i)
    sampling.receive(ranked(sampling.random.below(forward_.total())));
}

/// The solution that has this place in the list.
Solution LayerSolutions::ranked(Integer rank) const {
  CENSUS_ASSERT(0 <= rank && rank < forward_.total());
  Solution path;
  Words state = problem_.root();
  Edges edges;
  while (true) {
    list_edges(path.size(), state.data(), edges);
    if (edges.is_solved && --rank < 0) return finished(state.data(), path);
    for (std::size_t i = 0;; ++i) {
      const auto [move, ways] = edges.list.at(i);
      const Integer below = live_[path.size() + 1].ways_to(edges.child(i));
      if (rank >= below * ways) {
        rank -= below * ways;
        continue;
      }
      path.push_back({move.first, move.second + Integer(rank / below).get_si()});
      rank %= below;
      std::copy_n(edges.child(i), state.size(), state.begin());
      break;
    }
  }
}

}  // namespace census::detail
