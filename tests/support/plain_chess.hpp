#pragma once

#include <string>
#include <vector>

namespace census::test {

/// Chess on an array of letters, sharing no code with the product: try each move, and look.
struct PlainChess {
  /// With all of the first four fields.
  explicit PlainChess(
      const std::string& fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");

  /// Either a game of random moves, or a few men strewn about with whatever rights they can have.
  static PlainChess random();

  [[nodiscard]] std::string fen() const;
  /// In UCI notation.
  [[nodiscard]] std::vector<std::string> moves() const;
  [[nodiscard]] PlainChess after(const std::string& move) const;
  [[nodiscard]] bool is_in_check(bool is_white) const;

  std::string board;  ///< From a1 to h8, with dots.
  bool white_moves;
  std::string castling;
  std::string passed;

 private:
  [[nodiscard]] bool attacks(int from, int to) const;
  [[nodiscard]] bool may_go(int from, int to) const;
};

/// The code by which solutions name a move.
int move_code(const std::string& uci);

}  // namespace census::test
