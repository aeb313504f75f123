#pragma once

#include <enumerators/puzzles/dominoes/progression.hpp>

#include <array>

namespace census::detail {

/// The whole numbers from `first` to `last`.
struct PipRange {
  std::int64_t first;
  std::int64_t last;

  [[nodiscard]] std::int64_t size() const { return std::max<std::int64_t>(last - first + 1, 0); }
  auto operator<=>(const PipRange&) const = default;
};

/// The pips at even places rise by the difference, and so do those at odd places. A chain is
/// therefore its first two pips and its rise, and a box is a range for each of the three.
using ProgressionBox = std::array<PipRange, 3>;
inline constexpr int kRise = 2;

/// How often the pips of a parity, 0 or 1, rise along a chain.
inline std::int64_t rises_of(const ProgressionRules& rules, int parity) {
  return (rules.length - parity) / 2;
}

/// The smallest box that holds the same chains. Its rises are empty if it holds none.
inline ProgressionBox shrunk(const ProgressionRules& rules, ProgressionBox box) {
  PipRange& rise = box[kRise];
  for (const int parity : {0, 1}) {
    const std::int64_t rises = rises_of(rules, parity);
    if (rises == 0) continue;
    box[parity].last = std::min(box[parity].last, rules.max - rises * rise.first);
    rise.last = std::min(rise.last, (rules.max - box[parity].first) / rises);
  }
  return box;
}

inline ProgressionBox box_of_all(const ProgressionRules& rules) {
  PipRange rise = rules.length == 1 ? PipRange{0, 0} : PipRange{1, rules.max};
  if (const std::optional<std::int64_t> wanted = rules.rise)
    rise = {std::max(rise.first, *wanted), std::min(rise.last, *wanted)};
  return shrunk(rules, {{{0, rules.max}, {0, rules.max}, rise}});
}

}  // namespace census::detail
