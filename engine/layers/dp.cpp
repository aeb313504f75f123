#include <census/layers/dp.hpp>

namespace census::detail {

std::uint64_t run_layers(std::span<const Word> root, const Layer::Expander& expand,
                         const Runtime& runtime) {
  Account account(runtime);
  std::uint64_t states = 0;
  std::uint64_t depth = 0;
  try {
    Layer layer(account, runtime, root.size(), 1);
    {
      Layer::Writer writer(layer, 1);
      writer.add(root.data(), root.size(), std::array{Word{1}}, 1);
      writer.flush();
    }
    for (++depth; layer.size() > 0; ++depth) {
      states += layer.size();
      layer = layer.next(expand);
    }
  } catch (const Account::Overdrawn&) {
    refuse_layer(depth, account, runtime);
  }
  return states;
}

}  // namespace census::detail
