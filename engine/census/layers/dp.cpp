#include <census/layers/dp.hpp>

namespace census::detail {

std::uint64_t run_layers(std::span<const Word> root, const Layer::Expander& expand,
                         const Runtime& runtime) {
  MemoryBudget budget(runtime);
  std::uint64_t states = 0;
  std::uint64_t depth = 0;
  try {
    Layer layer(budget, runtime, root.size(), 1);
    layer.add(root);
    for (++depth; layer.size() > 0; ++depth) {
      states += layer.size();
      runtime.report({.text = fmt::format("layer {}: {} states", depth - 1, layer.size())});
      layer = layer.next(expand);
    }
  } catch (const MemoryBudget::Exhausted&) {
    refuse_layer(depth, budget, runtime);
  }
  return states;
}

}  // namespace census::detail
