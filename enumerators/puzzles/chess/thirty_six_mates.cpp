// Dudeney 353: place White's eight pieces so that he has as many mates in one as possible.

#include <census/search/search.hpp>
#include <enumerators/puzzles/chess/moves.hpp>
#include <enumerators/puzzles/chess/notation.hpp>

namespace census::detail {
namespace {

using namespace chess;

constexpr const char* kBook = "r1b2n1B/6R1/pQ1R3n/NpNB1p1p/1P1k1KpP/P1ppp1P1/2PPPP1b/r2q4";
constexpr std::array kPieces{king, queen, rook, rook, bishop, bishop, knight, knight};

/// A solution is the square of each of `kPieces`; of two alike, the lower comes first.
class Placements {
 public:
  struct State {
    Position position;
    std::size_t placed = 0;
    int last = 0;
    int moved = 0;  // Pieces on a square where the book has none of their kind.
  };

  explicit Placements(const Params& params)
      : most_moved_(params.number("moved")), least_mates_(params.number("mates")) {}

  [[nodiscard]] State root() const {
    State s{book_};
    for (const int square : members(book_.men[white] & ~book_.pawns))
      s.position.put(square, white, nobody);
    return s;
  }

  [[nodiscard]] bool solved(const State& s) const {
    return s.placed == kPieces.size() && s.position.checkers(black) == 0 &&
           statistic(s) >= least_mates_;
  }

  [[nodiscard]] std::int64_t statistic(const State& s) const {
    const Moves moves(s.position);
    return std::count_if(moves.begin(), moves.end(),
                         [&](Move move) { return is_mated(s.position.after(move)); });
  }

  void children(const State& s, auto&& visit) const {
    if (s.placed == kPieces.size()) return;
    const Kind kind = kPieces[s.placed];
    const Bits as_in_book = book_.all(kind) & book_.men[white];
    Bits squares = ~s.position.occupied() & (s.moved < most_moved_ ? ~Bits{0} : as_in_book);
    if (s.placed > 0 && kPieces[s.placed - 1] == kind) squares &= ~below(s.last);
    for (const int square : members(squares)) {
      State child{s.position, s.placed + 1, square, s.moved + ((as_in_book & only(square)) == 0)};
      child.position.put(square, white, kind);
      visit(child, square);
    }
  }

 private:
  Position book_ = parse_fen(kBook);
  int most_moved_;
  int least_mates_;
};

std::string spell_placement(const Params&, const Solution& squares) {
  std::string text;
  for (const auto& [piece, square] : squares)
    text += (piece > 0 ? " " : "") + (letter_of(white, kPieces.at(piece)) + square_name(square));
  return text;
}

}  // namespace

Family dudeney_353() {
  return {
      .name = "dudeney-353",
      .summary = "placements of White's eight pieces with many mates in one",
      .parameters = {Parameter::integer("moved", 2, 0, 8,
                                        "how many may stand elsewhere than in the book"),
                     Parameter::integer("mates", 36, 0, 100, "the fewest mates")},
      .methods = {search<Placements>()},
      .statistics = {"mates"},
      .spell = spell_placement,
      .help = {.one_off = true},
  };
}

}  // namespace census::detail
