// Dudeney 355: what can the last moves of a game have been?

#include <census/search/search.hpp>
#include <census/text/parse.hpp>
#include <enumerators/puzzles/chess/moves.hpp>
#include <enumerators/puzzles/chess/notation.hpp>

namespace census::detail {
namespace {

using namespace chess;

/// Above a move's code: the kind of man that it took, if that was on its last square, plus one.
constexpr int kTakenAt = 15;

/// Every way to take a move back is guessed, and kept if the move is legal and leads here. Whether
/// a game can reach the earliest position is not asked.
class Retractions {
 public:
  struct State {
    Position position;  // Its rights are those that later moves need.
    int plies_left;
  };

  explicit Retractions(const Params& params) : root_{playable(params), params.number("plies")} {}

  [[nodiscard]] State root() const { return root_; }
  [[nodiscard]] bool solved(const State& s) const { return s.plies_left == 0; }

  void children(const State& s, auto&& visit) const {
    if (solved(s)) return;
    const Position& now = s.position;
    const Colour mover = other(now.turn);
    const auto guess = [&](const Position& before, Move move, Kind taken) {
      if ((before.pawns & Position::kHomeRanks) != 0 || size_of(before.men[now.turn]) > 16 ||
          before.checkers(now.turn) != 0 || !is_legal(before, move))
        return;
      const Position after = before.after(move);
      if (!after.has_men_of(now) || (now.rights & ~after.rights) != 0) return;
      visit(State{before, s.plies_left - 1},
            Pair{s.plies_left - 1, move.code() | (taken == nobody ? 0 : taken + 1) << kTakenAt});
    };
    for (const int to : members(now.men[mover])) {
      for (const int from : members(~now.occupied())) {
        guess_all(now, {from, to}, now.kind_at(to), guess);
        if (now.kind_at(to) != king && (only(to) & home_rank(now.turn)) != 0)
          guess_all(now, {from, to, now.kind_at(to)}, pawn, guess);
      }
    }
  }

 private:
  static void guess_all(const Position& now, Move move, Kind man, const auto& guess) {
    Position before = now;
    before.turn = other(now.turn);
    before.rights &= Position::kHomeRanks;
    before.put(move.from, before.turn, man);
    before.put(move.to, now.turn, nobody);
    if (man == king && std::abs(move.to - move.from) == 2) {
      const int corner = move.from + (move.to > move.from ? 3 : -4);
      if ((only(move.from) & home_rank(before.turn) & kFileA << 4) == 0) return;
      before.put((move.from + move.to) / 2, now.turn, nobody);
      before.put(corner, before.turn, rook);
      before.rights |= only(corner);
      return guess(before, move, nobody);
    }
    for (const Kind taken : {pawn, knight, bishop, rook, queen, nobody}) {
      before.put(move.to, now.turn, taken);
      guess(before, move, taken);
    }
    const Bits passed = only(move.to) & whole_rank(now.turn == white ? 2 : 5);
    if (man != pawn || (pawn_attacks(only(move.from), before.turn) & passed) == 0 ||
        (ahead(passed, before.turn) & now.occupied()) != 0)
      return;
    before.put(move.to + forward(now.turn), now.turn, pawn);
    before.rights |= passed;
    guess(before, move, nobody);
  }

  State root_;
};

void require_ordinary_chess(Params& params, const Record&) {
  if (has_chess960_rights(playable(params)))
    throw UsageError(
        "<<fen>>: moves are taken back only in ordinary chess, and these rights to castle are of "
        "Chess960");
}

/// `e4d5(n)` took a knight.
std::string spell(const Params&, const Solution& moves) {
  std::vector<std::string> words;
  for (const Pair& move : moves) {
    const std::int64_t taken = move.second >> kTakenAt;
    words.push_back(
        uci(move.second) +
        (taken == 0 ? "" : fmt::format("({})", letter_of(black, static_cast<Kind>(taken - 1)))));
  }
  return join(words, " ");
}

}  // namespace

Family dudeney_355() {
  return {
      .name = "dudeney-355",
      .summary = "the moves that can have led to a chess position",
      .parameters = {Parameter::integer("plies", 3, 0, 20, "how many are taken back"),
                     Parameter::text("fen", "6K1/8/5Pk1/6Pp/7P/8/P7/1B6 b", "the position")},
      .resolve = require_ordinary_chess,
      .methods = {search<Retractions>()},
      .spell = spell,
      .help = {.one_off = true},
  };
}

}  // namespace census::detail
