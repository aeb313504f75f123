#include <enumerators/puzzles/chess/san.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>
#include <enumerators/puzzles/chess/moves.hpp>
#include <enumerators/puzzles/chess/notation.hpp>

namespace census::detail::chess {
namespace {

bool is_castling(const Position& position, Move move) {
  return position.kind_at(move.from) == king &&
         (std::abs(move.to - move.from) == 2 || (position.men[position.turn] & only(move.to)) != 0);
}

/// Whether a legal move is the one that the text describes.
std::function<bool(Move)> description(std::string_view text, const Position& position) {
  text = text.substr(0, text.find_last_not_of("+#!?") + 1);
  if (text == "O-O" || text == "0-0" || text == "O-O-O" || text == "0-0-0") {
    return [&position, is_short = text.size() == 3](Move move) {
      return is_castling(position, move) && (move.to > move.from) == is_short;
    };
  }
  // Takes the last letter if it is one of these, and gives its place among them, or -1.
  const auto take = [&](std::string_view letters) {
    const std::size_t place = text.empty() ? std::string_view::npos : letters.find(text.back());
    text.remove_suffix(place == std::string_view::npos ? 0 : 1);
    return static_cast<int>(place);
  };
  constexpr std::string_view kRanks = "12345678";
  constexpr std::string_view kFiles = "abcdefgh";
  const auto promotion = static_cast<Kind>(take("NBRQ") + 1);
  if (promotion != pawn) take("=");
  const int to_rank = take(kRanks);
  const int to_file = take(kFiles);
  take("x-");
  const int rank = take(kRanks);
  const int named_file = take(kFiles);
  const auto kind = static_cast<Kind>(take("NBRQK") + 1);
  if (!text.empty() || to_rank < 0 || to_file < 0) {
    throw UsageError(
        "a move is in algebraic notation, such as e4, Nxf3, a8=Q or O-O, or is two "
        "squares and perhaps one of nbrq, such as e2e4 or a7a8q");
  }
  const int file = kind == pawn && named_file < 0 ? to_file : named_file;
  return [=, &position](Move move) {
    return move.to == 8 * to_rank + to_file && move.promotion == promotion &&
           position.kind_at(move.from) == kind && (file < 0 || move.from % 8 == file) &&
           (rank < 0 || move.from / 8 == rank) && !is_castling(position, move);
  };
}

}  // namespace

std::optional<Move> parse_san(std::string_view text, const Position& position) {
  const std::function<bool(Move)> fits = description(text, position);
  std::optional<Move> found;
  for (const Move move : Moves(position)) {
    if (!fits(move)) continue;
    if (found) throw UsageError("that could be {} or {}", uci(found->code()), uci(move.code()));
    found = move;
  }
  return found;
}

std::vector<std::string_view> moves_of_game(std::string_view text) {
  std::vector<std::string_view> moves;
  while (!text.empty()) {
    for (std::string_view word : words_of(text.substr(0, text.find('{')))) {
      const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
      if (word.substr(digits).starts_with('.'))
        word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
      if (!contains({"", "1-0", "0-1", "1/2-1/2", "*", "e.p."}, word)) moves.push_back(word);
    }
    const std::size_t end = text.find('}', text.find('{'));
    if (end == std::string_view::npos && text.find('{') != std::string_view::npos)
      throw UsageError("a comment among the moves has no closing }}");
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  }
  return moves;
}

std::string respell_first_move(const Params& params, const std::string& word) {
  try {
    const std::optional<Move> move =
        parse_uci(word) ? std::nullopt : parse_san(word, playable(params));
    return move ? uci(move->code()) : word;
  } catch (const UsageError&) {
    return word;
  }
}

}  // namespace census::detail::chess
