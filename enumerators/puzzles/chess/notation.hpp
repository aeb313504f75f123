#pragma once

#include <census/base/solution.hpp>
#include <census/problem/parameter.hpp>
#include <enumerators/puzzles/chess/position.hpp>

#include <string>

// Positions in FEN, and moves as UCI writes them. For standard algebraic notation, see san.hpp.

namespace census::detail::chess {

inline constexpr const char* kStartFen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The fields of a FEN, or of a line of EPD without its operations.
std::vector<std::string_view> fen_fields(std::string_view fen);

/// The fields after the first are optional; White is then to move. A UsageError names the column.
Position parse_fen(std::string_view fen);
/// The position of `--fen`, in which the side that has just moved must not be in check.
Position playable(const Params& params);
/// Whether some right to castle is for a king and a rook that do not stand as in ordinary chess.
bool has_chess960_rights(const Position& position);

/// Whether it has such a right, but writes its rights as ordinary chess does.
bool implies_chess960(std::string_view fen);

/// A family's `warnings`.
std::vector<std::string> fen_warnings(const Params& params);

/// A family's `resolve`.
void require_playable(Params& params, const Record& given);

/// `PNBRQK`, in lower case for Black.
char letter_of(Colour colour, Kind kind);
std::string square_name(std::int64_t square);
std::string uci(std::int64_t code);
std::optional<int> square_named(std::string_view name);

/// Nothing unless the text has the form of a move.
std::optional<Move> parse_uci(std::string_view text);

/// A family's `spell`, for a sequence of move codes.
std::string spell_moves(const Params& params, const Solution& moves);

/// Eight lines, with no newline at the end.
std::string diagram(const Position& position);

}  // namespace census::detail::chess
