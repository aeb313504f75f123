// A tile that some chain has at a place is also at that place in a chain of the least difference.
// Those chains are a product, so the tiles at each place are a product of two ranges of pips.

#include <census/base/error.hpp>
#include <enumerators/puzzles/dominoes/progression_box.hpp>

#include <algorithm>

namespace census::detail {
namespace {

/// What the first `tiles` tiles of the chains pair with `pips`, by rising start.
std::vector<PipRange> partners_of(std::int64_t pips, int tiles, const ProgressionRules& rules) {
  const ProgressionBox all = box_of_all(rules);
  const auto range_at = [&](int place) -> PipRange {
    const std::int64_t risen = place / 2 * all[kRise].first;
    const std::int64_t one_end = rules.pips(all[place % 2].first + risen);
    const std::int64_t other_end = rules.pips(all[place % 2].last + risen);
    return {std::min(one_end, other_end), std::max(one_end, other_end)};
  };
  std::vector<PipRange> partners;
  for (int tile = 0; tile < tiles && all[kRise].size() > 0; ++tile) {
    const PipRange left = range_at(tile);
    const PipRange right = range_at(tile + 1);
    if (left.first <= pips && pips <= left.last) partners.push_back(right);
    if (right.first <= pips && pips <= right.last) partners.push_back(left);
  }
  std::sort(partners.begin(), partners.end());
  return partners;
}

Answer find_tiles(const Job& job, const Runtime& runtime) {
  constexpr double kBytesPerTile = 200;
  const ProgressionRules rules(job.params);
  const bool openings = job.quantity == "openings";
  const int depth = openings ? 1 : rules.length;

  std::vector<std::pair<std::int64_t, PipRange>> runs;  // A lower half, and its higher halves.
  double found = 0;
  Pacer pacer(runtime);
  for (std::int64_t low = 0; low <= rules.max; ++low) {
    const auto keep = [&](PipRange highs) {
      if (highs.size() == 0) return;
      found += static_cast<double>(highs.size());
      runtime.require_memory(kBytesPerTile * found, "the list of tiles");
      runs.emplace_back(low, highs);
    };
    std::int64_t next = low;
    for (const PipRange& used : partners_of(low, depth, rules)) {
      keep(openings ? PipRange{std::max(next, used.first), used.last}
                    : PipRange{next, used.first - 1});
      next = std::max(next, used.last + 1);
    }
    if (!openings) keep({next, rules.max});
    pacer.step(depth);
  }

  Value::List tiles;
  for (const auto& [low, highs] : runs) {
    for (std::int64_t high = highs.first; high <= highs.last; ++high, pacer.step())
      tiles.emplace_back(fmt::format("{}-{}", low, high));
  }
  return {{{job.quantity, std::move(tiles)}}};
}

}  // namespace

Method progression_tiles() {
  return {.name = "listing",
          .quantities = {"openings", "unused"},
          .evaluate = find_tiles,
          .shares = {"search"}};
}

}  // namespace census::detail
