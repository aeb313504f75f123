#include <enumerators/puzzles/chess/notation.hpp>

#include <census/problem/ambiguity.hpp>
#include <census/text/lines.hpp>
#include <census/text/parse.hpp>

#include <algorithm>
#include <memory>

namespace census::detail::chess {
namespace {

constexpr std::string_view kLetters = "PNBRQKpnbrqk";

class FenReader {
 public:
  explicit FenReader(std::string_view fen) : fen_(fen) {}

  Position read() {
    const std::vector<std::string_view> fields = fen_fields(fen_);
    if (fields.empty()) refuse(fen_, "a position needs eight ranks");
    if (fields.size() > 6) refuse(fields[6], "a FEN has at most six fields");
    read_men(fields[0]);
    if (fields.size() > 1) read_turn(fields[1]);
    if (fields.size() > 2 && fields[2] != "-") read_castling(fields[2]);
    if (fields.size() > 3 && fields[3] != "-") read_passed(fields[3]);
    for (std::size_t i = 4; i < fields.size(); ++i) {
      if (!small_number(fields[i], 0, INT32_MAX))
        refuse(fields[i], "a count of moves must be a whole number");
    }
    return position_;
  }

 private:
  [[noreturn]] void refuse(const char* at, std::string_view why) const {
    throw UsageError("<<fen>>, column {}: {}", at - fen_.data() + 1, why);
  }

  [[noreturn]] void refuse(std::string_view at, std::string_view why) const {
    refuse(std::to_address(at.begin()), why);
  }

  void read_men(std::string_view field) {
    int rank = 8;
    for (const std::string_view row : split(field, '/')) {
      if (--rank < 0) refuse(row, "there are more than eight ranks");
      int file = 0;
      for (const char& c : row) {
        const bool is_gap = '1' <= c && c <= '8';
        file += is_gap ? c - '0' : 1;
        if (!is_gap && kLetters.find(c) == std::string_view::npos)
          refuse(&c, quote({&c, 1}) + " is neither one of PNBRQK and pnbrqk nor a gap of 1 to 8");
        if (file > 8) refuse(&c, fmt::format("rank {} has more than eight squares", rank + 1));
        if (!is_gap) add_man(c, 8 * rank + file - 1);
      }
      if (file < 8)
        refuse(row.data() + row.size(),
               fmt::format("rank {} has {} squares, not eight", rank + 1, file));
    }
    if (rank > 0)
      refuse(field.data() + field.size(), fmt::format("there are {} ranks, not eight", 8 - rank));
  }

  void add_man(const char& letter, int square) {
    const std::size_t index = kLetters.find(letter);
    const auto colour = static_cast<Colour>(index / 6);
    position_.put(square, colour, static_cast<Kind>(index % 6));
    if (size_of(position_.kings() & position_.men[colour]) > 1)
      refuse(&letter, "a side has two kings");
    if (size_of(position_.men[colour]) > 16) refuse(&letter, "a side has more than 16 men");
    if ((position_.pawns & Position::kHomeRanks) != 0)
      refuse(&letter, "a pawn stands on the first or last rank");
  }

  void read_turn(std::string_view field) {
    if (field != "w" && field != "b") refuse(field, "the side to move is w or b");
    position_.turn = field == "w" ? white : black;
  }

  /// A right names its rook by its file, or else is for the outermost rook on that side of the
  /// king.
  void read_castling(std::string_view field) {
    for (const char& c : field) {
      const std::size_t index = std::string_view("ABCDEFGHQKabcdefghqk").find(c);
      if (index == std::string_view::npos)
        refuse(&c, "the rights to castle are some of KQkq, or the files of their rooks, or -");
      const auto colour = static_cast<Colour>(index / 10);
      const Bits own = position_.men[colour] & home_rank(colour);
      const Bits king_square = own & position_.kings();
      const Bits left = king_square - 1;
      const std::size_t letter = index % 10;
      const Bits rooks = own & position_.all(rook) &
                         (letter < 8    ? kFileA << letter
                          : letter == 8 ? left
                                        : ~left);
      if (king_square == 0 || rooks == 0)
        refuse(&c, fmt::format("{} needs that king and rook on their first rank", c));
      const Bits chosen = only(letter == 8 ? least_of(rooks) : greatest_of(rooks));
      const Bits side = home_rank(colour) & ((chosen & left) != 0 ? left : ~left);
      if ((position_.rights & side & ~chosen) != 0)
        refuse(&c, "only one rook on each side of a king can have the right to castle");
      position_.rights |= chosen;
    }
  }

  void read_passed(std::string_view field) {
    const std::optional<int> square = square_named(field);
    const Colour mover = other(position_.turn);
    const Bits passed = square ? only(*square) & whole_rank(mover == white ? 2 : 5) : 0;
    if ((ahead(passed, mover) & position_.pawns & position_.men[mover]) == 0 ||
        ((passed | ahead(passed, position_.turn)) & position_.occupied()) != 0) {
      refuse(field, "this must be a square that a pawn has just passed, or -");
    }
    position_.rights |= passed;
  }

  std::string_view fen_;
  Position position_;
};

}  // namespace

std::optional<int> square_named(std::string_view name) {
  if (name.size() != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8')
    return {};
  return 8 * (name[1] - '1') + (name[0] - 'a');
}

std::vector<std::string_view> fen_fields(std::string_view fen) {
  constexpr std::size_t kEpdFields = 4;
  std::vector<std::string_view> fields = words_of(fen.substr(0, fen.find(';')));
  // An operation starts with a letter, and has operands or ends with a semicolon.
  const std::size_t last = fields.size() - (fen.find(';') == std::string_view::npos ? 1 : 0);
  for (std::size_t i = kEpdFields; i < std::min(last, fields.size()); ++i) {
    if (std::isalpha(static_cast<unsigned char>(fields[i][0])) != 0) fields.resize(i);
  }
  return fields;
}

bool has_chess960_rights(const Position& position) {
  bool has_any = false;
  for (const int corner : members(position.rights & Position::kHomeRanks))
    has_any |=
        !is_ordinary_castling(least_of(position.kings() & position.men[corner / 56]), corner);
  return has_any;
}

bool implies_chess960(std::string_view fen) {
  return has_chess960_rights(parse_fen(fen)) &&
         fen_fields(fen)[2].find_first_not_of("KQkq") == std::string_view::npos;
}

std::vector<std::string> fen_warnings(const Params& params) {
  if (!implies_chess960(params.text("fen"))) return {};
  return {
      message("<<fen>> gives a right to castle to a king or rook that is not on its usual square, "
              "so the rules of Chess960 apply")};
}

Position parse_fen(std::string_view fen) { return FenReader(fen).read(); }

Position playable(const Params& params) {
  const Position position = parse_fen(params.text("fen"));
  const Colour waiting = other(position.turn);
  if (position.checkers(waiting) == 0) return position;
  throw UsageError("<<fen>>: the king on {} is in check, and it is not his move",
                   square_name(least_of(position.kings() & position.men[waiting])));
}

void require_playable(Params& params, const Record&) {
  const Position position = playable(params);
  if (!implies_chess960(params.text("fen"))) return;
  // Chess960 sets up both sides alike. Letters that a moved man has left behind hardly ever fit
  // that.
  const Bits castlers = (position.rights | position.kings()) & Position::kHomeRanks;
  if ((castlers & home_rank(white)) == castlers >> 56) return;
  std::string files;
  for (const int square : members(position.rights & Position::kHomeRanks))
    files += static_cast<char>((square < 8 ? 'A' : 'a') + square % 8);
  throw Ambiguity(
      message("<<fen>> gives a right to castle to a king or rook that is not on its usual square; "
              "for Chess960 write the rights as {}, and for ordinary chess leave that one out",
              files),
      params, "the rights to castle are those of Chess960");
}

char letter_of(Colour colour, Kind kind) {
  return kind == nobody ? '.' : kLetters[6 * colour + kind];
}

std::string square_name(std::int64_t square) {
  return {static_cast<char>('a' + (square & 7)), static_cast<char>('1' + (square >> 3 & 7))};
}

std::string uci(std::int64_t code) {
  const Move move = Move::of(code);
  const std::string squares = square_name(move.from) + square_name(move.to);
  if (move.promotion == pawn) return code == 0 ? "0000" : squares;
  return squares + letter_of(black, std::min(move.promotion, nobody));
}

std::optional<Move> parse_uci(std::string_view text) {
  if (text.size() != 4 && text.size() != 5) return {};
  const std::optional<int> from = square_named(text.substr(0, 2));
  const std::optional<int> to = square_named(text.substr(2, 2));
  const std::size_t kind = text.size() == 4 ? 0 : std::string_view("nbrq").find(text[4]) + 1;
  if (!from || !to || (text.size() == 5 && kind == 0)) return {};
  return Move{*from, *to, static_cast<Kind>(kind)};
}

std::string spell_moves(const Params&, const Solution& moves) {
  std::vector<std::string> words;
  for (const Pair& move : moves) words.push_back(uci(move.second));
  return join(words, " ");
}

std::string diagram(const Position& position) {
  std::string text;
  for (int place = 0; place < 64; ++place) {
    const int square = place ^ 56;
    if (place > 0) text += file_of(square) == 0 ? '\n' : ' ';
    text +=
        letter_of(static_cast<Colour>(position.men[black] >> square & 1), position.kind_at(square));
  }
  return text;
}

}  // namespace census::detail::chess
