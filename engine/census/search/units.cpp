#include <census/search/units.hpp>

#include <census/search/estimate.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace census::detail {
namespace {

constexpr std::uint64_t kSubtreesPerUnit = 8;
constexpr int kDeepestCut = 256;

std::uint64_t width(const std::vector<Span>& spans) {
  std::uint64_t total = 0;
  for (const Span& span : spans) total += span.size();
  return total;
}

std::int64_t depth_of(const Span& span) { return span.parent ? span.parent->depth + 1 : 0; }

/// Opens the tree level by level until one is wide enough. That level's subtrees come last,
/// after the nodes above them as shallow spans.
std::vector<Span> open_levels(const Tree& tree, std::vector<Span> level, std::uint64_t wide_enough,
                              const Runtime& runtime) {
  std::vector<Span> crown;
  std::uint64_t opened = 0;
  for (int depth = 0; depth < kDeepestCut && opened < 2 * wide_enough; ++depth) {
    const std::uint64_t nodes = width(level);
    if (nodes == 0 || nodes >= wide_enough) break;
    opened += nodes;
    std::int64_t shallowest = std::numeric_limits<std::int64_t>::max();
    for (const Span& span : level) shallowest = std::min(shallowest, depth_of(span));
    std::vector<Span> below;
    for (const Span& span : level) {
      if (depth_of(span) > shallowest) {
        below.push_back(span);
        opened -= span.size();
        continue;
      }
      crown.push_back({span.parent, span.from, span.to, true});
      if (span.shallow) continue;
      for (const NodePtr& node : tree.nodes(span)) {
        runtime.check();
        const std::uint64_t children = tree.is_bulk(*node) ? 0 : tree.fanout(*node);
        if (children > 0) below.push_back({node, 0, children});
      }
    }
    level = std::move(below);
  }
  crown.insert(crown.end(), level.begin(), level.end());
  return crown;
}

}  // namespace

std::uint32_t units_for(const Tree& tree, const Runtime& runtime) {
  constexpr double kMostUnits = 1 << 16;
  return std::bit_ceil(
      static_cast<std::uint32_t>(std::min(std::sqrt(rough_work(tree, runtime)) / 4, kMostUnits)));
}

std::vector<Task> plan_units(const Tree& tree, const std::vector<Span>& roots, std::uint32_t wanted,
                             const Runtime& runtime) {
  const std::vector<Span> spans =
      open_levels(tree, roots, (wanted - 1) * kSubtreesPerUnit, runtime);
  const std::uint64_t per_unit = (width(spans) + wanted - 1) / wanted;
  std::vector<Task> tasks;
  std::uint64_t placed = 0;
  for (Span span : spans) {
    while (span.size() > 0) {
      const std::uint64_t taken = std::min(span.size(), per_unit - placed % per_unit);
      tasks.push_back({static_cast<std::uint32_t>(placed / per_unit),
                       {span.parent, span.from, span.from + taken, span.shallow}});
      span.from += taken;
      placed += taken;
    }
  }
  return tasks;
}

}  // namespace census::detail
