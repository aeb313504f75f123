// Dudeney 380: a set of dominoes round a frame, matching all the way, with equal sums on its sides.

#include <enumerators/puzzles/frames/dominoes.hpp>

#include <census/layers/dp.hpp>
#include <census/search/search.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

/// Picks the side sum, and then a value for each cell, clockwise.
class Frames {
 public:
  struct State {
    Bits unused = 0;
    std::int16_t sum = -1;
    std::int16_t side_lacks = 0;
    std::uint8_t corners_lack = 0;
    std::uint8_t cell = 0;  // The next.
    std::uint8_t first = 0;
    std::uint8_t last = 0;
  };

  explicit Frames(const Params& params) : frame_(params), sides_(frame_.border.cells()) {
    for (int side = 0; side < 4; ++side)
      std::fill(sides_.begin() + frame_.border.corner(side), sides_.end(), side);
  }

  [[nodiscard]] State root() const { return {frame_.tiles}; }
  [[nodiscard]] bool solved(const State& s) const { return s.cell == sides_.size(); }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.sum; }
  void solution(const State&, SearchPath path, Solution& out) const {
    out.assign(path.begin() + 1, path.end());
  }

  void children(const State& s, auto&& visit) const {
    if (s.sum < 0) return pick_sum(s, visit);
    if (solved(s)) return;
    const bool is_new_joint = s.cell == 0 || frame_.joint(s.cell) != frame_.joint(s.cell - 1);
    for (int pips = is_new_joint ? 0 : s.last; pips <= (is_new_joint ? frame_.max : s.last);
         ++pips) {
      State child = s;
      if (s.cell == 0) child.first = pips;
      if (s.cell > 0 && is_new_joint && !take(child, s.last, pips)) continue;
      if (fill(child, pips) && (!solved(child) || closes(child))) visit(child, Pair{s.cell, pips});
    }
  }

 private:
  /// The four sides together count every pip once and the corners twice.
  void pick_sum(State s, auto&& visit) const {
    for (int corners = 0; corners <= 4 * frame_.max; ++corners) {
      s.sum = (frame_.pips + corners) / 4;
      s.corners_lack = corners;
      if ((frame_.pips + corners) % 4 == 0 && s.sum == frame_.sum.value_or(s.sum)) visit(s);
    }
  }

  static bool take(State& s, int a, int b) {
    s.unused ^= only(tile(a, b));
    return (s.unused & only(tile(a, b))) == 0;
  }

  bool fill(State& s, int pips) const {
    const int side = sides_[s.cell];
    if (s.cell == frame_.border.corner(side)) {
      if ((side > 0 && s.side_lacks != pips) || pips > s.corners_lack) return false;
      s.corners_lack -= pips;
      s.side_lacks = s.sum;
      if (s.corners_lack > (3 - side) * frame_.max) return false;
    }
    s.side_lacks -= pips;
    s.last = pips;
    return 0 <= s.side_lacks &&
           s.side_lacks <= (frame_.border.corner(side + 1) - s.cell++) * frame_.max;
  }

  [[nodiscard]] bool closes(State s) const {
    return s.side_lacks == s.first &&
           (frame_.phase == 0 ? s.last == s.first : take(s, s.last, s.first));
  }

  DominoFrame frame_;
  std::vector<int> sides_;  // For each cell, the last corner up to it.
};

bool is_domino_frame(const Params& params, const Solution& solution) {
  const DominoFrame frame(params);
  const std::vector<std::int64_t> v = numbers_of(solution);
  const int cells = frame.border.cells();
  if (std::ssize(v) != cells) return false;
  Bits laid = 0;
  for (int cell = frame.phase; cell < cells; cell += 2) {
    const std::int64_t other = v[(cell + 1) % cells];
    if (std::min(v[cell], other) < 0 || std::max(v[cell], other) > frame.max ||
        other != v[(cell + 2) % cells])
      return false;
    laid |= only(tile(v[cell], other));
  }
  return laid == frame.tiles && frame.border.has_equal_sides(v, frame.sum);
}

/// The motions that take tiles to tiles. None fixes a frame, as its tiles differ.
Group domino_symmetries(const Params& params) {
  const Border border(params);
  Group group;
  for (const Border::Motion& motion : border.motions()) {
    if (border.corner(motion.origin) % 2 == motion.mirrored)
      group.motions.push_back(border.on_cells(motion));
  }
  group.class_size = group.motions.size();
  return group;
}

Bits tiles_named(const std::string& list, int max) {
  Bits tiles = 0;
  if (trim(list).empty()) return tiles;
  for (const std::string_view name : split(list, ',')) {
    const std::vector<std::string_view> halves = split(trim(name), '-');
    if (halves.size() != 2)
      throw UsageError("<<without>> takes tiles such as 0-5,1-4, not {}", quote(name));
    const auto half = [&](int i) {
      return static_cast<int>(
          parse_integer(halves[i], message("a half in <<without>>"), 0, max).get_si());
    };
    const Bits bit = only(tile(half(0), half(1)));
    if ((tiles & bit) != 0) throw UsageError("<<without>> names {} twice", quote(name));
    tiles |= bit;
  }
  return tiles;
}

}  // namespace

DominoFrame::DominoFrame(const Params& params)
    : border(params),
      max(params.number("max")),
      phase(params.number("phase")),
      sum(params.optional_number("sum")),
      tiles(below(tiles_in_set(max)) ^
            tiles_named(params.has("without") ? params.text("without") : "", max)) {
  if (2 * size_of(tiles) != border.cells()) {
    throw UsageError("{} tiles need <<width>> and <<height>> to total {}, not {}", size_of(tiles),
                     size_of(tiles) + 2, border.width + border.height);
  }
  for (const auto& [a, b] : tiles_of(max)) pips += (tiles & only(tile(a, b))) != 0 ? a + b : 0;
}

Family domino_frame() {
  constexpr int kMostCellsOnASide = tiles_in_set(DominoFrame::kLargestSet);
  return {
      .name = "domino-frame",
      .summary = "a set of dominoes round a frame whose four sides have equal sums (Dudeney 380)",
      .parameters = {max_pips(DominoFrame::kLargestSet),
                     Parameter::integer("width", 15, 2, kMostCellsOnASide, "cells along the top"),
                     Parameter::integer("height", 15, 2, kMostCellsOnASide, "cells down a side"),
                     Parameter::integer_or_any("sum", 44, 0, 10'000, "the sum of each side"),
                     Parameter::integer("phase", 0, 0, 1, "the cell where the first tile starts"),
                     Parameter::text("without", {}, "tiles to leave out, such as 0-5,1-4")},
      .resolve = [](Params& params, const Record&) { (void)DominoFrame(params); },
      .methods = {frames_by_sides(), search<Frames>(), dp<Frames>("layers")},
      .statistics = {"sum"},
      .equivalences = {{"symmetry", domino_symmetries}},
      .draw = draw_border,
      .is_valid = is_domino_frame,
      .help =
          {.examples = {"count domino-frame --sum any --by sum", "solve domino-frame",
                        "list domino-frame --max 4 --without 2-2 --width 8 --height 8 --sum 16"}},
  };
}

}  // namespace census::detail
