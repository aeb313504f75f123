#include <enumerators/puzzles/dominoes/tiles.hpp>

#include <set>

namespace census::detail {

std::vector<std::array<int, 2>> tiles_of(int max) {
  std::vector<std::array<int, 2>> tiles;
  for (int b = 0; b <= max; ++b) {
    for (int a = 0; a <= b; ++a) tiles.push_back({a, b});
  }
  return tiles;
}

bool is_chain(const std::vector<std::int64_t>& pips, int max, int length) {
  std::set<std::pair<std::int64_t, std::int64_t>> tiles;
  for (std::size_t i = 1; i < pips.size(); ++i) {
    const auto [low, high] = std::minmax(pips[i - 1], pips[i]);
    if (low < 0 || high > max || !tiles.emplace(low, high).second) return false;
  }
  return std::ssize(tiles) == length;
}

Group reversal(int length) {
  Group group{{[](Pair pair) { return pair; },
               [=](Pair pair) {
                 return Pair{length - pair.first, pair.second};
               }}};
  if (length > 1) group.class_size = 2;
  return group;
}

std::string draw_chain(const Params&, const Solution& chain) {
  std::string line;
  for (std::size_t i = 1; i < chain.size(); ++i) {
    line += fmt::format("[{}|{}]", chain[i - 1].second, chain[i].second);
  }
  return line + '\n';
}

}  // namespace census::detail
