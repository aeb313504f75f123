#include <enumerators/puzzles/frames/dominoes.hpp>

#include <census/layers/dp.hpp>
#include <enumerators/puzzles/dominoes/ring.hpp>

namespace census::detail {
namespace {

/// The chains from one corner's joint to the next's that could be a side.
struct SideChains {
  struct State {
    Bits used = 0;
    std::int16_t joints = 0;
    std::int16_t first = 0;
    std::int16_t last = 0;
    std::int16_t total = 0;
  };

  SideChains(const DominoFrame& terms, int side, int wanted) : frame(terms), sum(wanted) {
    const int start = frame.border.corner(side);
    for (int cell = start; cell <= frame.border.corner(side + 1); ++cell) {
      weights.resize(frame.joint(cell) - frame.joint(start) + 1);
      ++weights.back();
    }
  }

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const {
    return s.joints == std::ssize(weights) && s.total == sum;
  }

  void children(const State& s, auto&& visit) const {
    for (std::int16_t pips = 0; pips <= frame.max && s.joints < std::ssize(weights); ++pips) {
      const Bits laid = s.joints > 0 ? only(tile(s.last, pips)) : 0;
      const State child{s.used | laid, static_cast<std::int16_t>(s.joints + 1),
                        s.joints > 0 ? s.first : pips, pips,
                        static_cast<std::int16_t>(s.total + weights[s.joints] * pips)};
      if ((laid & (s.used | ~frame.tiles)) == 0 && child.total <= sum) visit(child);
    }
  }

  const DominoFrame& frame;
  int sum;
  std::vector<int> weights;  // How many of a joint's cells are on this side.
};

/// Sets of tiles, each with the number of chains that use just those.
using Sets = std::vector<std::pair<Bits, Count>>;
/// By the values at the two ends.
using Side =
    std::array<std::array<Sets, DominoFrame::kLargestSet + 1>, DominoFrame::kLargestSet + 1>;

Side chains_of(const DominoFrame& frame, int side, int sum, const Runtime& runtime) {
  constexpr double kBytesPerSet =
      4 * 2 * sizeof(Sets::value_type);  // Four sides, and room to grow.
  Side chains;
  double sets = 0;
  for_merged_solutions(
      SideChains(frame, side, sum), runtime, [&](const SideChains::State& s, const Count& count) {
        chains[s.first][s.last].emplace_back(s.used, count);
        runtime.require_memory(2 * kBytesPerSet * ++sets, "the sets of tiles for a side");
      });
  return chains;
}

void for_disjoint(const Sets& some, const Sets& others, const Runtime& runtime, const auto& visit) {
  Pacer pacer(runtime);
  for (const auto& [one, count] : some) {
    for (const auto& [other, other_count] : others) {
      if ((one & other) == 0) visit(one | other, count * other_count);
    }
    pacer.step(others.size());
  }
  pacer.settle();
}

/// The frames with these values on the corners: two sides must use just what the other two leave.
Integer join(const DominoFrame& frame, const std::array<Side, 4>& sides,
             const std::array<int, 4>& corners, const Runtime& runtime) {
  constexpr double kBytesPerHalf = 80;
  const auto side = [&](int i) -> const Sets& {
    return sides[i][corners[i]][corners[(i + 1) % 4]];
  };
  if (side(2).empty() || side(3).empty()) return 0;
  std::unordered_map<Bits, Count> halves;
  for_disjoint(side(0), side(1), runtime, [&](Bits used, const Count& count) {
    halves[used] += count;
    runtime.require_memory(
        2 * kBytesPerHalf * static_cast<double>(halves.size() * runtime.threads()),
        "the halves of frames");
  });
  Count frames;
  if (halves.empty()) return 0;
  for_disjoint(side(2), side(3), runtime, [&](Bits used, const Count& count) {
    if (const auto rest = halves.find(frame.tiles ^ used); rest != halves.end())
      frames += rest->second * count;
  });
  return frames.value();
}

Answer count_by_sides(const Job& job, const Runtime& runtime) {
  const DominoFrame frame(job.params);
  const int values = frame.max + 1;
  std::map<int, std::vector<std::array<int, 4>>> corners_by_sum;
  for (int code = 0; code < values * values * values * values; ++code) {
    const std::array corners{code % values, code / values % values, code / values / values % values,
                             code / values / values / values};
    const int total = frame.pips + corners[0] + corners[1] + corners[2] + corners[3];
    if (total % 4 == 0 && total / 4 == frame.sum.value_or(total / 4))
      corners_by_sum[total / 4].push_back(corners);
  }
  Totals counts(job);
  for (const auto& entry : corners_by_sum) {
    std::array<Side, 4> sides;
    for (int i = 0; i < 4; ++i) sides[i] = chains_of(frame, i, entry.first, runtime);
    std::vector<Integer> parts(entry.second.size());
    runtime.parallel_for(parts.size(), [&](std::uint64_t i) {
      parts[i] = join(frame, sides, entry.second[i], runtime);
    });
    for (const Integer& part : parts) counts.add(part, entry.first);
  }
  return counts.answer();
}

/// Draws rings of the tiles until one has equal sides.
void sample(const Job& job, const Runtime& runtime, Sampling& sampling) {
  if (count_by_sides(job, runtime).quantities.at("count") == Value(0)) return;
  const DominoFrame frame(job.params);
  std::vector<std::array<int, 2>> tiles = tiles_of(frame.max);
  std::erase_if(tiles,
                [&](auto pips) { return (frame.tiles & only(tile(pips[0], pips[1]))) == 0; });
  RandomRings rings(tiles);
  Pacer pacer(runtime);
  std::vector<std::int64_t> cells(frame.border.cells());
  for (std::uint64_t drawn = 0; drawn < sampling.samples; pacer.step(cells.size())) {
    const std::vector<int>& ring = rings.draw(sampling.random, pacer);
    for (int cell = 0; cell < std::ssize(cells); ++cell) cells[cell] = ring[frame.joint(cell)];
    if (!frame.border.has_equal_sides(cells, frame.sum)) continue;
    Solution solution;
    for (const std::int64_t pips : cells) solution.push_back({std::ssize(solution), pips});
    sampling.receive(solution);
    ++drawn;
  }
}

}  // namespace

Method frames_by_sides() { return {.name = "dp", .evaluate = count_by_sides, .sample = sample}; }

}  // namespace census::detail
