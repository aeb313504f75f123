// Dudeney 354, 356 and 357: three questions about mating a black king.

#include <census/search/collected.hpp>
#include <census/text/parse.hpp>
#include <enumerators/puzzles/chess/moves.hpp>
#include <enumerators/puzzles/chess/notation.hpp>

#include <algorithm>
#include <unordered_set>

namespace census::detail {
namespace {

using namespace chess;

std::string spell_squares(const Params&, const Solution& squares) {
  std::vector<std::string> names;
  for (const Pair& square : squares) names.push_back(square_name(square.second));
  return join(names, " ");
}

/// Whether White can mate if only he moves. He may not take the king.
bool can_be_mated(const Position& start, const Runtime& runtime) {
  const auto name = [](const Position& p) {
    Bits sorted = p.men[black] == (p.men[black] & p.kings());
    for (const int square : members(p.men[white]))
      sorted = sorted << 9 | square << 3 | p.kind_at(square);
    return sorted;
  };
  Pacer pacer(runtime);
  std::unordered_set<Bits> seen{name(start)};
  for (std::vector<Position> level{start}; !level.empty();) {
    std::vector<Position> next;
    for (Position position : level) {
      pacer.step(64);
      position.turn = black;
      if (is_mated(position)) return true;
      position.turn = white;
      for (const Move move : Moves(position)) {
        const Position after = position.after(move);
        if (size_of(after.kings()) == 2 && seen.insert(name(after)).second) next.push_back(after);
      }
    }
    level = std::move(next);
  }
  return false;
}

std::vector<Solution> safe_squares(const Params& params, const Runtime& runtime) {
  const Position others = parse_fen("8/5PK1/5B2/4r3/8/8/8/8");
  std::vector<Solution> squares;
  for (const int square : members(~others.occupied() & ~kGeometry.king[least_of(others.kings())]))
    squares.push_back({{0, square}});
  runtime.parallel_for(params.flag("any") ? 0 : squares.size(), [&](std::uint64_t i) {
    Position position = others;
    position.put(static_cast<int>(squares[i][0].second), black, king);
    if (can_be_mated(position, runtime)) squares[i].clear();
  });
  std::erase(squares, Solution());
  return squares;
}

/// A solution is the squares of the king, the rooks and the knight.
Position with_rooks_and_knight(const Solution& squares) {
  Position position{.turn = black};
  for (const auto& [i, square] : squares)
    position.put(static_cast<int>(square), i == 0 ? black : white,
                 std::array{king, rook, rook, knight}.at(i));
  return position;
}

std::vector<Solution> central_mates(const Params& params, const Runtime& runtime) {
  std::vector<Solution> mates;
  for (const int centre : {27, 28, 35, 36}) {
    for (const int second : members(~only(centre))) {
      runtime.charge(64 * 64);
      runtime.require_memory(220.0 * static_cast<double>(mates.size()), "holding the placements");
      for (const int first : members(below(second) & ~only(centre))) {
        for (const int third : members(~(only(centre) | only(first) | only(second)))) {
          const Solution squares{{0, centre}, {1, first}, {2, second}, {3, third}};
          if (params.flag("any") || is_mated(with_rooks_and_knight(squares)))
            mates.push_back(squares);
        }
      }
    }
  }
  return mates;
}

std::int64_t checking_rooks(const Solution& squares) {
  const Position position = with_rooks_and_knight(squares);
  return size_of(position.checkers(black) & position.straight);
}

/// Every line of play by which White forces mate, moving each of `unmoved` exactly once.
std::vector<Solution> forced_lines(const Position& position, Bits unmoved, const Solution& line) {
  if (unmoved == 0)
    return is_mated(position) ? std::vector<Solution>{line} : std::vector<Solution>();
  std::vector<Solution> lines;
  for (const Move move : Moves(position)) {
    if (position.turn == white && (unmoved & only(move.from)) == 0) continue;
    Solution longer = line;
    longer.push_back({std::ssize(line), move.code()});
    const bool takes_unmoved = (unmoved & only(move.to)) != 0;
    const std::vector<Solution> onward =
        takes_unmoved ? std::vector<Solution>()
                      : forced_lines(position.after(move), unmoved & ~only(move.from), longer);
    if (position.turn == black && onward.empty()) return {};
    lines.insert(lines.end(), onward.begin(), onward.end());
  }
  return lines;
}

std::vector<Solution> each_man_once(const Params&, const Runtime&) {
  const Position position = parse_fen("1k6/8/RKR5/8/8/8/8/8 w");
  return forced_lines(position, position.men[white], {});
}

}  // namespace

Family dudeney_354() {
  return {.name = "dudeney-354",
          .summary = "where the black king can never be mated, if only White moves",
          .parameters = {Parameter::flag("any", "take every square that he may stand on")},
          .methods = {collected("search", safe_squares)},
          .spell = spell_squares,
          .words = {.quantities = {"solutions"}},
          .help = {.one_off = true}};
}

Family dudeney_356() {
  return {.name = "dudeney-356",
          .summary = "two rooks and a knight mate a king in the centre",
          .parameters = {Parameter::flag("any", "take every placement, mate or not")},
          .methods = {collected("search", central_mates, checking_rooks)},
          .statistics = {"checking-rooks"},
          .spell = spell_squares,
          .words = {.quantities = {"solutions"}},
          .help = {.one_off = true}};
}

Family dudeney_357() {
  return {.name = "dudeney-357",
          .summary = "White mates, moving each of his three men exactly once",
          .methods = {collected("search", each_man_once)},
          .spell = spell_moves,
          .words = {.quantities = {"solutions"}},
          .help = {.one_off = true}};
}

}  // namespace census::detail
