// The first moves that force mate within a number of moves (Dudeney 351, 353 and 357).

#include <census/base/error.hpp>
#include <census/search/collected.hpp>
#include <enumerators/puzzles/chess/moves.hpp>
#include <enumerators/puzzles/chess/notation.hpp>
#include <enumerators/puzzles/chess/san.hpp>

#include <algorithm>

namespace census::detail {
namespace {

using namespace chess;

class Prover {
 public:
  Prover(int moves, const Runtime& runtime)
      : pacer_(runtime), decisive_(2 * moves + 1, Move{0, 0}) {}

  /// Whether the side to move is mated now, or must be within `moves` more of the other's.
  bool is_lost(const Position& position, int moves) {
    pacer_.step(4);
    if (moves == 0) return is_mated(position);
    const Moves defences(position);
    if (defences.begin() == defences.end()) return position.checkers(position.turn) != 0;
    return !any_of(defences, 2 * moves,
                   [&](Move move) { return !wins(position.after(move), moves); });
  }

 private:
  bool wins(const Position& position, int moves) {
    return any_of(Moves(position), 2 * moves - 1,
                  [&](Move move) { return is_lost(position.after(move), moves - 1); });
  }

  /// The move that last settled the matter at this ply often does so again, and goes first.
  bool any_of(const Moves& moves, int plies_left, const auto& settles) {
    const auto is_last = [last = decisive_[plies_left].code()](Move move) {
      return move.code() == last;
    };
    if (std::any_of(moves.begin(), moves.end(), is_last) && settles(decisive_[plies_left]))
      return true;
    const Move* found = std::find_if(moves.begin(), moves.end(),
                                     [&](Move move) { return !is_last(move) && settles(move); });
    if (found != moves.end()) decisive_[plies_left] = *found;
    return found != moves.end();
  }

  Pacer pacer_;
  std::vector<Move> decisive_;
};

std::vector<Solution> keys(const Params& params, const Runtime& runtime) {
  const Position position = playable(params);
  const int most = params.number("in");
  std::vector<Solution> first_moves;
  for (const Move move : Moves(position)) first_moves.push_back({{0, move.code()}});
  runtime.parallel_for(first_moves.size(), [&](std::uint64_t i) {
    const Position next = position.after(Move::of(first_moves[i][0].second));
    Prover prover(most, runtime);
    for (int more = 0; more < most; ++more) {
      if (prover.is_lost(next, more)) return;
    }
    first_moves[i].clear();
  });
  std::erase(first_moves, Solution());
  std::sort(first_moves.begin(), first_moves.end());
  return first_moves;
}

void resolve(Params& params, const Record& given) {
  const Position position = playable(params);
  if ((position.kings() & position.men[other(position.turn)]) == 0)
    throw UsageError("<<fen>>: the side to be mated has no king");
  require_playable(params, given);
}

std::string draw(const Params& params, const Solution& key) {
  return fmt::format("{}\n{}\n", diagram(playable(params)), spell_moves(params, key));
}

}  // namespace

Family mate() {
  return {
      .name = "mate",
      .summary = "the first moves that force mate in a chess problem (Dudeney 351)",
      .parameters = {Parameter::integer("in", 3, 1, 50, "the most moves"),
                     Parameter::text("fen", "8/8/8/8/7k/8/PPPPPPPP/RNBQKBNR w KQ - 1 17",
                                     "the position")},
      .resolve = resolve,
      .warnings = fen_warnings,
      .methods = {collected("search", keys)},
      .draw = draw,
      .spell = spell_moves,
      .words = {.quantities = {"solutions"}, .respell = respell_first_move},
      .help = {.examples = {"list mate", "list mate --fen '1k6/8/RKR5/8/8/8/8/8 w' --in 2"}},
  };
}

}  // namespace census::detail
