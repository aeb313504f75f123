// Which placements are the least of their classes. An image of a placement begins with the pawns
// that are nearest to one edge of the board, read from one end. Their distance from the edge and
// the offsets of the first two nearly always decide the order; a tie is settled by the whole image.

#include <enumerators/puzzles/pawns/pattern_search.hpp>

namespace census::detail::pawn {
namespace {

/// The edge of the board beside the first or last line, or the first or last slot.
struct Edge {
  bool is_slot;
  bool last;

  bool operator==(const Edge&) const = default;
};

/// How an image begins. Where a line has no rank yet, this is a lower bound.
struct Beginning {
  std::array<std::int64_t, 3> order;  // The distance from the edge, then two offsets.
  bool exact = true;
};

}  // namespace

[[gnu::flatten]] Canonical PatternSearch::canonical_below(const State& s, SearchPath path) const {
  if (s.left > 0 || s.width == 0 || s.spread < s.width) return Canonical::some;
  const SearchPath pawns = pattern(path);
  const int ranked = s.spread - s.width;
  const auto file = [&](std::int64_t slot, bool backwards) {
    return backwards ? files_ - 1 - spot(path, slot) : spot(path, slot);
  };
  const auto is_ranked = [&](std::int64_t line) {
    return line < ranked || (s.pinned && line == s.lines - 1);
  };
  const auto rank = [&](std::int64_t line, bool backwards) -> std::int64_t {
    if (!is_ranked(line)) return backwards ? s.margin + (s.lines - s.pinned - 1 - line) : s.next;
    const std::int64_t at = line < ranked ? spot(path, s.width + line) : ranks_ - s.margin;
    return backwards ? ranks_ - 1 - at : at;
  };
  // The first two pawns whose line, or whose slot, is `which`.
  const auto first_two = [&](std::int64_t Pair::*coordinate, std::int64_t which, bool backwards) {
    std::array<Pair, 2> two;
    for (int i = 0, found = 0; found < 2; ++i) {
      const Pair& pawn = pawns[backwards ? pawns_ - 1 - i : i];
      if (pawn.*coordinate == which) two[found++] = pawn;
    }
    return two;
  };
  const auto along_line = [&](bool last, bool backwards) {
    const int line = last ? s.lines - 1 : 0;
    const auto [a, b] = first_two(&Pair::first, line, backwards);
    return Beginning{{rank(line, last), file(a.second, backwards), file(b.second, backwards)},
                     is_ranked(line)};
  };
  const auto along_slot = [&](bool last, bool backwards) {
    const int slot = last ? s.width - 1 : 0;
    const auto [a, b] = first_two(&Pair::second, slot, backwards);
    return Beginning{{file(slot, last), rank(a.first, backwards), rank(b.first, backwards)},
                     is_ranked(a.first) && is_ranked(b.first)};
  };

  // The whole image, as its squares' places in reading order. Until every line has its rank, the
  // lines' numbers stand in for them.
  const auto spell = [&](std::vector<std::int64_t>& image, Edge edge, bool backwards) {
    image.clear();
    for (const auto& [line, slot] : pawns) {
      const bool from_far_rank = edge.is_slot ? backwards : edge.last;
      const std::int64_t down = solved(s) ? rank(line, from_far_rank) : line;
      const std::int64_t across = file(slot, edge.is_slot ? edge.last : backwards);
      image.push_back(edge.is_slot ? across << 32 | down : down << 32 | across);
    }
    std::sort(image.begin(), image.end());
  };
  const auto begin = [&](Edge edge, bool backwards) {
    return edge.is_slot ? along_slot(edge.last, backwards) : along_line(edge.last, backwards);
  };
  const auto distance = [&](Edge edge) {
    return edge.is_slot ? file(edge.last ? s.width - 1 : 0, edge.last)
                        : rank(edge.last ? s.lines - 1 : 0, edge.last);
  };

  const Edge top{turned_, false};
  const auto is_less = [&](Edge edge, bool backwards) {
    thread_local std::vector<std::int64_t> whole_own, whole_image;
    spell(whole_own, top, false);
    spell(whole_image, edge, backwards);
    return whole_image < whole_own;
  };
  // The mirror image has the same ranks, so it is judged once, before they are known.
  if (!turned_ && ranked == 0) return is_less(top, true) ? Canonical::none : Canonical::some;

  const std::int64_t nearest = distance(top);
  std::optional<Beginning> own;
  Canonical verdict = Canonical::all;
  for (const Edge edge : {Edge{true, false}, Edge{true, true}, Edge{false, true}}) {
    // On an oblong board, no motion takes a side to the top.
    if ((edge.is_slot != turned_ && ranks_ != files_) || distance(edge) > nearest) continue;
    if (edge.is_slot && distance(edge) < nearest) return Canonical::none;
    if (!own) own = begin(top, false);
    for (const bool backwards : {true, false}) {
      if (edge == top && !backwards) continue;
      const Beginning image = begin(edge, backwards);
      if (own->exact && image.order > own->order) continue;
      if (own->exact && image.exact && image.order < own->order) return Canonical::none;
      if (!solved(s)) {
        verdict = Canonical::some;
      } else if (is_less(edge, backwards)) {
        return Canonical::none;
      }
    }
  }
  return verdict;
}

}  // namespace census::detail::pawn
