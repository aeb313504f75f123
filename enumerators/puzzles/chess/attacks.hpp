#pragma once

#include <enumerators/solvers/common/bits.hpp>

#include <array>

// The squares that men attack. Square 0 is a1, 1 is b1 and 63 is h8. A multiplication gathers the
// six inner squares of a line into an index, so that all the sliders' tables take 8 KiB.

namespace census::detail::chess {

inline constexpr Bits kFileA = 0x0101010101010101;
inline constexpr Bits kFileH = kFileA << 7;

constexpr int file_of(int square) { return square & 7; }
constexpr int rank_of(int square) { return square >> 3; }
constexpr Bits whole_rank(int rank) { return Bits{0xFF} << 8 * rank; }

constexpr std::size_t inner_files(Bits line) { return line * (kFileA << 1) >> 58; }
constexpr std::size_t inner_ranks(Bits file_a) { return file_a * 0x0080402010080400 >> 58; }

struct Geometry {
  using BySquare = std::array<Bits, 64>;

  // On an empty board.
  BySquare knight, king, rising, falling, straight;
  /// By a slider's file and the `inner_files`: the files that it reaches, on every rank.
  std::array<BySquare, 8> across;
  /// By a slider's rank and the `inner_ranks`: what it reaches on file a.
  std::array<BySquare, 8> upright;
  std::array<BySquare, 64> between;
};

/// Hidden, so that position-independent code can address it directly.
[[gnu::visibility("hidden")]] extern const Geometry kGeometry;

inline Bits bishop_attacks(int square, Bits occupied) {
  const auto along = [&](Bits line) {
    return line & kGeometry.across[file_of(square)][inner_files(occupied & line)];
  };
  return along(kGeometry.rising[square]) | along(kGeometry.falling[square]);
}

inline Bits rook_attacks(int square, Bits occupied) {
  const int file = file_of(square);
  const int first = square - file;
  return (kGeometry.across[file][occupied >> (first + 1) & 63] & Bits{0xFF} << first) |
         kGeometry.upright[rank_of(square)][inner_ranks(occupied >> file & kFileA)] << file;
}

}  // namespace census::detail::chess
