#include "support/plain_chess.hpp"

#include "support/property.hpp"

#include <sstream>

namespace census::test {
namespace {

int square_of(const std::string& name) { return name[0] - 'a' + 8 * (name[1] - '1'); }
std::string name_of(int square) {
  return {static_cast<char>('a' + square % 8), static_cast<char>('1' + square / 8)};
}
bool belongs(char man, bool is_white) { return man != '.' && (std::isupper(man) != 0) == is_white; }
int sign(int n) { return (n > 0) - (n < 0); }

}  // namespace

int move_code(const std::string& uci) {
  const int promotion = uci.size() > 4 ? static_cast<int>(std::string(" nbrq").find(uci[4])) : 0;
  return 4096 * promotion + 64 * square_of(uci) + square_of(uci.substr(2));
}

PlainChess::PlainChess(const std::string& fen) : board(64, '.') {
  std::string men;
  std::string turn;
  std::istringstream(fen) >> men >> turn >> castling >> passed;
  white_moves = turn == "w";
  std::erase(castling, '-');
  int place = 0;
  for (const char c : men) {
    if (std::isalpha(c) != 0) board[place++ ^ 56] = c;
    if (std::isdigit(c) != 0) place += c - '0';
  }
}

PlainChess PlainChess::random() {
  PlainChess game;
  if (pick(0, 2) == 0) {
    for (long plies = pick(0, 100); plies > 0 && !game.moves().empty(); --plies)
      game = game.after(one_of(game.moves()));
    return game;
  }
  do {
    game =
        PlainChess(pick(0, 1) == 0 ? "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -" : "8/8/8/8/8/8/8/8 w - -");
    const std::string men =
        (game.castling.empty() ? "Kk" : "") + std::string("PpPpPpBbRrNnQqPpPpBbRr");
    for (const char man : men) {
      const int square = static_cast<int>(std::tolower(man) == 'p' ? pick(8, 55) : pick(0, 63));
      if (game.board[square] == '.' && (std::tolower(man) == 'k' || pick(0, 2) == 0))
        game.board[square] = man;
    }
    game.white_moves = pick(0, 1) == 0;
  } while (game.board.find('k') == std::string::npos || game.is_in_check(!game.white_moves) ||
           game.moves().empty());
  // A move makes the position one that can arise, and may let a pawn be taken in passing.
  return game.is_in_check(game.white_moves) && pick(0, 1) == 0 ? random()
                                                               : game.after(one_of(game.moves()));
}

std::string PlainChess::fen() const {
  std::string text;
  for (int place = 0; place < 64; ++place) {
    if (place > 0 && place % 8 == 0) text += '/';
    const char man = board[place ^ 56];
    if (man == '.' && !text.empty() && std::isdigit(text.back()) != 0) {
      ++text.back();
    } else {
      text += man == '.' ? '1' : man;
    }
  }
  return text + (white_moves ? " w " : " b ") + (castling.empty() ? "-" : castling) + ' ' + passed;
}

bool PlainChess::attacks(int from, int to) const {
  const int files = to % 8 - from % 8;
  const int ranks = to / 8 - from / 8;
  const int man = std::tolower(board[from]);
  if (man == 'p') return std::abs(files) == 1 && ranks == (board[from] == 'P' ? 1 : -1);
  if (man == 'n') return std::abs(files * ranks) == 2;
  if (man == 'k') return std::max(std::abs(files), std::abs(ranks)) == 1;
  const bool goes_aslant = man != 'r' && std::abs(files) == std::abs(ranks);
  const bool goes_straight = man != 'b' && files * ranks == 0;
  if (!goes_aslant && !goes_straight) return false;
  const int step = 8 * sign(ranks) + sign(files);
  for (int square = from + step; square != to; square += step) {
    if (board[square] != '.') return false;
  }
  return true;
}

bool PlainChess::is_in_check(bool is_white) const {
  const std::size_t king = board.find(is_white ? 'K' : 'k');
  for (int from = 0; from < 64 && king != std::string::npos; ++from) {
    if (belongs(board[from], !is_white) && attacks(from, static_cast<int>(king))) return true;
  }
  return false;
}

bool PlainChess::may_go(int from, int to) const {
  if (belongs(board[to], white_moves)) return false;
  const int man = std::tolower(board[from]);
  if (man == 'p') {
    const int step = white_moves ? 8 : -8;
    if (attacks(from, to)) return board[to] != '.' || name_of(to) == passed;
    return board[to] == '.' && board[from + step] == '.' &&
           (to == from + step || (to == from + 2 * step && from / 8 == (white_moves ? 1 : 6)));
  }
  if (man != 'k' || std::abs(to - from) != 2) return attacks(from, to);
  const char right = (white_moves ? "QK" : "qk")[to > from];
  return castling.find(right) != std::string::npos &&
         board.substr(to > from ? from + 1 : from - 3, to > from ? 2 : 3).find_first_not_of('.') ==
             std::string::npos &&
         !is_in_check(white_moves) &&
         !after(name_of(from) + name_of((from + to) / 2)).is_in_check(white_moves);
}

std::vector<std::string> PlainChess::moves() const {
  std::vector<std::string> legal;
  for (int from = 0; from < 64; ++from) {
    for (int to = 0; to < 64 && belongs(board[from], white_moves); ++to) {
      if (!may_go(from, to)) continue;
      const std::string move = name_of(from) + name_of(to);
      if (after(move).is_in_check(white_moves)) continue;
      if (std::tolower(board[from]) != 'p' || to / 8 % 7 != 0) {
        legal.push_back(move);
      } else {
        for (const char piece : {'q', 'r', 'b', 'n'}) legal.push_back(move + piece);
      }
    }
  }
  return legal;
}

PlainChess PlainChess::after(const std::string& move) const {
  const int from = square_of(move);
  const int to = square_of(move.substr(2));
  const int man = std::tolower(board[from]);
  PlainChess next = *this;
  next.board[to] = move.size() == 4
                       ? board[from]
                       : static_cast<char>(white_moves ? std::toupper(move[4]) : move[4]);
  next.board[from] = '.';
  if (man == 'p' && name_of(to) == passed) next.board[from / 8 * 8 + to % 8] = '.';
  if (man == 'k' && std::abs(to - from) == 2)
    std::swap(next.board[(from + to) / 2], next.board[to > from ? from + 3 : from - 4]);
  next.passed = man == 'p' && std::abs(to - from) == 16 ? name_of((from + to) / 2) : "-";
  std::erase_if(next.castling, [&](char right) {
    const int king = std::isupper(right) != 0 ? 4 : 60;
    const int corner = std::tolower(right) == 'k' ? king + 3 : king - 4;
    return from == king || from == corner || to == corner;
  });
  next.white_moves = !white_moves;
  return next;
}

}  // namespace census::test
