#pragma once

#include <census/problem/parameter.hpp>
#include <enumerators/puzzles/chess/position.hpp>

// Reading moves in standard algebraic notation.
namespace census::detail::chess {

/// The legal move that a text such as `Nf3`, `exd8=Q+` or `O-O` names, if there is one. Throws
/// UsageError if the text has no such form, or fits several moves.
std::optional<Move> parse_san(std::string_view text, const Position& position);

/// The moves in the text of a game, without their numbers, the comments and the result.
std::vector<std::string_view> moves_of_game(std::string_view text);

/// A family's `respell`: a first move from `--fen` as UCI writes it. Any other word is unchanged.
std::string respell_first_move(const Params& params, const std::string& word);

}  // namespace census::detail::chess
