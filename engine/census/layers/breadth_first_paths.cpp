// After the search: the forward side is cut down to states from which a solution goes on.

#include <census/layers/breadth_first.hpp>

#include <census/base/error.hpp>

namespace census::detail {

/// The forward side was not kept, so it is grown again backwards, from one crossing alone.
void BreadthFirstSearch::trace_one_solution() {
  at_.forward.clear();
  at_.forward.push_back(empty_layer());
  at_.forward[0].add(Limbs(at_.crossing).subspan(1));
  for (int depth = static_cast<int>(at_.crossing[0]); depth-- > 0;) {
    const auto expand = [&](const Partition& partition, Layer::Writer& writer) {
      MoveGraph::Neighbours previous;
      partition.for_each([&](const Word* state, Limbs ways) {
        graph_.expand(state, true, depth, previous);
        for (std::size_t i = 0; i < previous.heights.size(); ++i)
          writer.add(&previous.states[i * traits_.state_words], traits_.state_words, ways, 1);
      });
    };
    at_.forward.push_front(at_.forward[0].next(expand, true));
  }
}

Limbs BreadthFirstSearch::ways_on(const Word* state, int depth) const {
  const int moves_left = at_.length - depth;
  const Limbs back =
      moves_left < std::ssize(at_.backward) ? at_.backward[moves_left].find(state) : Limbs();
  return back.empty() && depth < std::ssize(at_.forward) ? at_.forward[depth].find(state) : back;
}

void BreadthFirstSearch::keep_only_solutions() {
  for (int depth = static_cast<int>(at_.forward.size()); depth-- > 0;) {
    const auto keep = [&](const Partition& partition, Layer::Writer& writer) {
      MoveGraph::Neighbours next;
      Pacer pacer(runtime_);
      partition.for_each([&](const Word* state, Limbs) {
        pacer.step(16);
        if (depth == at_.length) {
          if (graph_.solved(state)) writer.add(state, traits_.state_words, std::array{Word{1}}, 1);
          return;
        }
        graph_.expand(state, false, at_.length - depth - 1, next);
        for (std::size_t i = 0; i < next.heights.size(); ++i) {
          const Limbs ways = ways_on(&next.states[i * traits_.state_words], depth + 1);
          if (!ways.empty()) writer.add(state, traits_.state_words, ways, 1);
        }
      });
    };
    Layer kept = empty_layer(std::min<std::size_t>(at_.forward[depth].size(), 1 << 12));
    // No state has more ways on than the root has.
    at_.forward[depth].pour_into(kept, false, keep, mpz_size(at_.count.get_mpz_t()));
    at_.forward[depth] = std::move(kept);

    runtime_.report({.text = fmt::format("tracing the solutions back: layer {}", depth)});
  }
  if (at_.length > 0 && count_of(ways_on(graph_.start().stored.data(), 0)).value() != at_.count) {
    throw Disagreement("the shortest solutions counted backwards are not the {} counted forwards",
                       at_.count);
  }
}

}  // namespace census::detail
