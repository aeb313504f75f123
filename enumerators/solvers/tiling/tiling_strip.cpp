// A box as a strip. A stage covers one cell, and a state has a bit for that cell and for each later
// one that a piece could have reached.

#include <enumerators/solvers/common/bits.hpp>
#include <enumerators/solvers/tiling/tiling_model.hpp>

#include <census/base/error.hpp>
#include <census/layers/dense/split_layers.hpp>

#include <cstring>

namespace census::detail::tilings {
namespace {

/// The placements whose first cell is at this place of a slice. The first axis is the one that
/// grows.
std::vector<WideBits> placements_at(int place, const std::vector<Shape>& shapes,
                                    const Cell& sides) {
  std::vector<WideBits> placements;
  for (const Shape& shape : shapes) {
    std::vector<int> offsets;
    for (const Cell& cell : shape) {
      const int row = place / sides[2] + cell[1] - shape[0][1];
      const int col = place % sides[2] + cell[2] - shape[0][2];
      if (0 <= row && row < sides[1] && 0 <= col && col < sides[2])
        offsets.push_back((cell[0] * sides[1] + row) * sides[2] + col - place);
    }
    if (offsets.size() < shape.size()) continue;
    if (offsets.back() >= 128) throw OutOfReach("the strip is too wide");
    placements.push_back(0);
    for (const int offset : offsets) placements.back() |= only<WideBits>(offset);
  }
  return placements;
}

/// The same steps for one size, where a cell keeps its bit. The bits are used in turn.
std::optional<LocalRules> rules_of(const std::vector<std::vector<WideBits>>& by_place,
                                   std::uint64_t slices) {
  WideBits reach = 1;
  for (const std::vector<WideBits>& placements : by_place) {
    for (const WideBits placement : placements) reach |= placement;
  }
  if (reach >> 64 != 0) return {};
  const unsigned bits = std::bit_width(static_cast<Word>(reach));
  const std::uint64_t cells = slices * by_place.size();
  const auto placements_of = [=](std::uint64_t cell) {
    Words turned;
    for (const WideBits placement : by_place[cell % by_place.size()]) {
      if (std::cmp_greater(std::bit_width(static_cast<Word>(placement)), cells - cell)) continue;
      const WideBits moved = placement << cell % bits;
      turned.push_back(static_cast<Word>((moved | moved >> bits) &
                                         (only<WideBits>(static_cast<int>(bits)) - 1)));
    }
    return turned;
  };
  LocalRules rules;
  for (std::uint64_t cell = 0; cell < cells; ++cell) {
    Word& touched = rules.touched.emplace_back(Word{1} << cell % bits);
    for (const Word placement : placements_of(cell)) touched |= placement;
  }
  rules.list_edges = [=](std::uint64_t cell, const Word* covered, Edges& edges) {
    edges.is_solved = cell == cells;
    if (edges.is_solved) return;
    const Word own = Word{1} << cell % bits;
    const auto go_on = [&](Word child) { edges.add(std::array{child ^ own}, {}); };
    if ((*covered & own) != 0) return go_on(*covered);
    for (const Word placement : placements_of(cell)) {
      if ((*covered & placement) == 0) go_on(*covered | placement);
    }
  };
  return rules;
}

}  // namespace

Strip strip_of(const StripRequest& request, const Runtime& runtime) {
  const Params params = request.params_at(1);
  const std::vector<Piece> pieces = pieces_of(params, runtime);
  if (uses_each_once(params, pieces)) throw OutOfReach("pieces that are used once do not repeat");
  const std::size_t axis = request.name == "layers" ? 0 : request.name == "rows" ? 1 : 2;
  Cell sides{params.optional_number("layers").value_or(1), params.number("rows"),
             params.number("cols")};
  if (params.flag("one-sided") && (axis == 0 || sides[0] > 1))
    throw OutOfReach("one-sided pieces need a flat board");
  std::swap(sides[0], sides[axis]);
  std::vector<Shape> shapes;
  for (const Piece& piece : pieces) {
    for (Shape shape : piece.orientations) {
      for (Cell& cell : shape) std::swap(cell[0], cell[axis]);
      shapes.push_back(normalised(std::move(shape)));
    }
  }

  Strip::Pattern pattern{std::string(sizeof(WideBits), '\0')};
  std::vector<std::vector<WideBits>> by_place;
  for (int place = 0; place < sides[1] * sides[2]; ++place) {
    pattern.body.emplace_back(
        [placements = by_place.emplace_back(placements_at(place, shapes, sides))](
            std::string_view state, const ChildVisitor& visit) {
          WideBits covered = 0;
          std::memcpy(&covered, state.data(), state.size());
          const auto go_on = [&](WideBits child) {
            visit({reinterpret_cast<const char*>(&child), state.size()}, 1);
          };
          if ((covered & 1) != 0) return go_on(covered >> 1);
          for (const WideBits placement : placements) {
            if ((covered & placement) == 0) go_on((covered | placement) >> 1);
          }
        });
  }
  pattern.head = pattern.body;
  pattern.tail.emplace_back(
      [empty = pattern.root](std::string_view state, const ChildVisitor& visit) {
        if (state == empty) visit("", 1);
      });
  const auto dense = [by_place](std::uint64_t first, std::uint64_t last, const Runtime& own) {
    return split_sweep(first, last, std::bind_front(rules_of, std::cref(by_place)), own);
  };
  return {1,
          {std::move(pattern)},
          "",
          static_cast<std::uint64_t>(std::max(sides[1], sides[2])),
          {{"dp", dense}}};
}

}  // namespace census::detail::tilings
