// The method `dp` of an exact cover: it orders the items, and takes the quickest form of state.

#include <census/layers/dp.hpp>
#include <enumerators/solvers/cover/field_layers.hpp>
#include <enumerators/solvers/cover/item_order.hpp>
#include <enumerators/solvers/cover/mask_layers.hpp>

namespace census::detail {
namespace {

/// The number of primary items in each option that has any, or 0 if they differ.
std::size_t common_size(const CoverInstance& instance) {
  std::size_t common = 0;
  for (std::uint32_t option = 0; option < instance.options(); ++option) {
    std::size_t size = 0;
    for (const auto& entry : instance.option(option))
      size += entry.item < instance.primaries ? 1 : 0;
    if (size != 0 && common != 0 && size != common) return 0;
    common = std::max(common, size);
  }
  return common;
}

std::unique_ptr<LayeredProblem> cover_layers(const Job& job, const Runtime& runtime) {
  const auto model = job.params.model<CoverModel>();
  const CoverInstance& instance = model->instance;
  runtime.require_memory(
      200.0 * static_cast<double>(instance.items.size()) + 150.0 * instance.options(),
      "the plan of the layers");
  CoverFrontier plan(instance, narrow_order(instance, runtime), runtime);
  const auto is_taken_once = [](const auto& item) { return item.least == 1 && item.most == 1; };
  const bool is_plain = instance.colours.size() == 1 &&
                        std::all_of(instance.items.begin(),
                                    instance.items.begin() + instance.primaries, is_taken_once);
  const std::size_t stride = common_size(instance);
  const std::size_t bits = MaskLayers<Bits>::bits_of(plan, stride);
  if (is_plain && bits <= 64) return std::make_unique<MaskLayers<Bits>>(instance, plan, stride);
  if (is_plain && bits <= 128)
    return std::make_unique<MaskLayers<WideBits>>(instance, plan, stride);
  return std::make_unique<FieldLayers>(model, std::move(plan));
}

}  // namespace

Method cover_dp() { return planned_dp_method(cover_layers); }

}  // namespace census::detail
