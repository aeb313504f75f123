#pragma once

#include <census/layers/dp.hpp>

namespace census::detail {

/// Every layer of a problem's merged states, so that a path can be followed back to the root.
template <class P>
class KeptLayers {
 public:
  KeptLayers(const P& problem, const Runtime& runtime)
      : layers_(
            pack(problem.root()),
            [&problem](std::uint64_t, const Partition& partition, Layer::Writer& writer) {
              partition.for_each([&](const Word* words, Limbs count) {
                WriteChild<StateOf<P>> visit{writer, count};
                problem.children(unpack<StateOf<P>>(words), visit);
              });
            },
            runtime) {
    layers_.keep_all();
  }

  /// The paths of this length from the root to a state.
  [[nodiscard]] Integer ways_to(const StateOf<P>& state, std::size_t depth) const {
    return layers_.ways_to(pack(state).data(), depth);
  }

 private:
  MergedLayers layers_;
};

}  // namespace census::detail
