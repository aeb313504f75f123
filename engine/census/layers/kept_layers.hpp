#pragma once

#include <census/layers/dp.hpp>

namespace census::detail {

/// Every layer of a problem's merged states, so that a path can be followed back to the root.
template <class P>
class KeptLayers {
 public:
  KeptLayers(const P& problem, const Runtime& runtime) : budget_(runtime) {
    const auto expand = [&](const Partition& partition, Layer::Writer& writer) {
      partition.for_each([&](const Word* words, Limbs count) {
        WriteChild<StateOf<P>> visit{writer, count};
        problem.children(unpack<StateOf<P>>(words), visit);
      });
    };
    try {
      layers_.emplace_back(budget_, runtime, kWordsOf<StateOf<P>>, 1).add(pack(problem.root()));
      while (layers_.back().size() > 0) {
        runtime.report({.text = fmt::format("layer {}: {} states", layers_.size() - 1,
                                            layers_.back().size())});
        layers_.push_back(layers_.back().next(expand, /*keep=*/true));
      }
    } catch (const MemoryBudget::Exhausted&) {
      refuse_layer(layers_.size(), budget_, runtime);
    }
  }

  /// The paths of this length from the root to a state.
  [[nodiscard]] Integer ways_to(const StateOf<P>& state, std::size_t depth) const {
    const Limbs count = depth < layers_.size() ? layers_[depth].find(pack(state).data()) : Limbs();
    return count.empty() ? Integer() : count_of(count).value();
  }

 private:
  MemoryBudget budget_;
  std::vector<Layer> layers_;
};

}  // namespace census::detail
