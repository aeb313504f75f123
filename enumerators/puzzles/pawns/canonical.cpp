// Which placements are the least of their classes. An image of a placement begins with the pawns
// that are nearest to one edge of the board, read from one end. Their distance from the edge and
// the offsets of the first two nearly always decide the order; a tie is settled by the whole image.

#include <enumerators/puzzles/pawns/pattern_search.hpp>

namespace census::detail::pawn {
namespace {

/// The edge of the board beside the first or last line, or the first or last slot.
struct Edge {
  bool is_slot;
  bool is_last;

  bool operator==(const Edge&) const = default;
};

/// One of a placement's eight images: the edge that it has on top, and the end that it starts at.
struct Image {
  Edge edge;
  bool backwards;

  bool operator==(const Image&) const = default;
};

/// How an image begins.
struct Beginning {
  std::array<std::int64_t, 3> order;  // The distance from the edge, then two offsets.
  bool is_exact;                      // Otherwise it is a lower bound.
};

/// A pattern whose slots all have their files, while only some lines may have their ranks.
struct Placement {
  [[nodiscard]] std::int64_t file(std::int64_t slot, bool from_far_side) const {
    return from_far_side ? files - 1 - spots[slot].second : spots[slot].second;
  }

  [[nodiscard]] bool is_ranked(std::int64_t line) const {
    return line < ranked || (s.pinned && line == s.lines - 1);
  }

  /// A lower bound, if the line is not ranked.
  [[nodiscard]] std::int64_t rank(std::int64_t line, bool from_far_side) const {
    if (!is_ranked(line))
      return from_far_side ? s.margin + (s.lines - s.pinned - 1 - line) : s.next;
    const std::int64_t at = line < ranked ? spots[s.width + line].second : ranks - s.margin;
    return from_far_side ? ranks - 1 - at : at;
  }

  /// The line or slot that is nearest to an edge.
  [[nodiscard]] int beside(Edge edge) const {
    if (!edge.is_last) return 0;
    return (edge.is_slot ? s.width : s.lines) - 1;
  }

  [[nodiscard]] std::int64_t distance(Edge edge) const {
    return edge.is_slot ? file(beside(edge), edge.is_last) : rank(beside(edge), edge.is_last);
  }

  /// The first two pawns whose line, or whose slot, is `which`. Each has at least two.
  [[nodiscard]] std::array<Pair, 2> first_two(std::int64_t Pair::*coordinate, std::int64_t which,
                                              bool backwards) const {
    std::array<Pair, 2> two;
    for (std::size_t i = 0, found = 0; found < 2; ++i) {
      assert(i < pawns.size());
      const Pair& pawn = pawns[backwards ? pawns.size() - 1 - i : i];
      if (pawn.*coordinate == which) two[found++] = pawn;
    }
    return two;
  }

  [[nodiscard]] Beginning beginning(Image image) const {
    const auto [edge, backwards] = image;
    if (edge.is_slot) {
      const auto [a, b] = first_two(&Pair::second, beside(edge), backwards);
      return {{distance(edge), rank(a.first, backwards), rank(b.first, backwards)},
              is_ranked(a.first) && is_ranked(b.first)};
    }
    const auto [a, b] = first_two(&Pair::first, beside(edge), backwards);
    return {{distance(edge), file(a.second, backwards), file(b.second, backwards)},
            is_ranked(beside(edge))};
  }

  /// The whole image, as its squares' places in reading order. Until every line has its rank, the
  /// lines' numbers stand in for them.
  void spell(Image image, std::vector<std::int64_t>& squares) const {
    const auto [edge, backwards] = image;
    squares.clear();
    for (const auto& [line, slot] : pawns) {
      const std::int64_t down =
          is_whole() ? rank(line, edge.is_slot ? backwards : edge.is_last) : line;
      const std::int64_t across = file(slot, edge.is_slot ? edge.is_last : backwards);
      squares.push_back(edge.is_slot ? across << 32 | down : down << 32 | across);
    }
    std::sort(squares.begin(), squares.end());
  }

  [[nodiscard]] bool is_less(Image a, Image b) const {
    thread_local std::vector<std::int64_t> whole_a, whole_b;
    spell(a, whole_a);
    spell(b, whole_b);
    return whole_a < whole_b;
  }

  [[nodiscard]] bool is_whole() const { return ranked == s.lines; }

  const PatternSearch::State& s;
  SearchPath pawns;  // Each as its line and slot, in reading order.
  SearchPath spots;  // The slots' files, and then the ranks of the first lines.
  int ranked;        // The number of those lines.
  int ranks;
  int files;
};

/// For a first slot at the edge of a square board, while only some slots have their `files`:
/// whether an image with that edge on top is less, however the pattern is spread. On a crowded
/// board this spares millions of choices of files.
[[gnu::noinline]] bool first_slot_is_less(const PatternSearch::State& s, SearchPath pawns,
                                          SearchPath files, int side) {
  // The least that the top row can be, and the greatest that each image's can.
  std::vector<std::int64_t> own;
  std::vector<std::int64_t> forwards;
  std::vector<std::int64_t> backwards;
  for (const auto& [line, slot] : pawns) {
    if (line == 0) own.push_back(slot < s.spread ? files[slot].second : s.next + slot - s.spread);
    if (slot != 0) continue;
    forwards.push_back(line + side - s.lines);
    backwards.push_back(side - 1 - line);
  }
  std::ranges::reverse(backwards);
  for (std::vector<std::int64_t>* row : {&own, &forwards, &backwards}) row->push_back(side);
  return forwards < own || backwards < own;
}

}  // namespace

[[gnu::flatten]] Canonical PatternSearch::canonical_below(const State& s, SearchPath path) const {
  if (s.left > 0 || s.width == 0) return Canonical::some;
  if (s.spread < s.width) {
    const bool loses = lists_ && ranks_ == files_ && s.spread > 0 && spot(path, 0) == 0 &&
                       first_slot_is_less(s, pattern(path), path.subspan(1 + pawns_), ranks_);
    return loses ? Canonical::none : Canonical::some;
  }
  const Placement placement{s,      pattern(path), path.subspan(1 + pawns_), s.spread - s.width,
                            ranks_, files_};
  assert(std::ssize(placement.spots) == s.spread);
  const Edge top{turned_, false};
  const Image itself{top, false};
  // The mirror image has the same ranks, so it is judged once, before they are known.
  if (!turned_ && placement.ranked == 0)
    return placement.is_less({top, true}, itself) ? Canonical::none : Canonical::some;

  const std::int64_t nearest = placement.distance(top);
  std::optional<Beginning> own;
  Canonical verdict = Canonical::all;
  // The first line's edge is no rival: it is the top, or else the board is oblong.
  for (const Edge edge : {Edge{true, false}, Edge{true, true}, Edge{false, true}}) {
    const bool can_be_on_top = edge.is_slot == top.is_slot || ranks_ == files_;
    if (!can_be_on_top || placement.distance(edge) > nearest) continue;
    // A slot's distance is exact.
    if (edge.is_slot && placement.distance(edge) < nearest) return Canonical::none;
    if (!own) own = placement.beginning(itself);
    for (const bool backwards : {true, false}) {
      const Image image{edge, backwards};
      if (image == itself) continue;
      const Beginning rival = placement.beginning(image);
      if (own->is_exact && rival.order > own->order) continue;
      if (own->is_exact && rival.is_exact && rival.order < own->order) return Canonical::none;
      if (!placement.is_whole()) {
        verdict = Canonical::some;
      } else if (placement.is_less(image, itself)) {
        return Canonical::none;
      }
    }
  }
  return verdict;
}

}  // namespace census::detail::pawn
