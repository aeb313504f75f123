#include <enumerators/puzzles/chess/attacks.hpp>

namespace census::detail::chess {
namespace {

/// The squares reached by repeating a step, up to the first that is occupied.
constexpr Bits ray(int square, int files, int ranks, Bits occupied) {
  Bits reached = 0;
  for (int file = file_of(square) + files, rank = rank_of(square) + ranks;
       ((file | rank) & ~7) == 0 && (reached & occupied) == 0; file += files, rank += ranks) {
    reached |= only(8 * rank + file);
  }
  return reached;
}

constexpr Bits line(int square, int files, int ranks, Bits occupied = 0) {
  return ray(square, files, ranks, occupied) | ray(square, -files, -ranks, occupied);
}

constexpr void add_square(Geometry& geometry, int square) {
  for (const int turn : {-1, 1})
    geometry.knight[square] |=
        line(square, 1, 2 * turn, ~Bits{0}) | line(square, 2, turn, ~Bits{0});
  geometry.rising[square] = line(square, 1, 1);
  geometry.falling[square] = line(square, 1, -1);
  geometry.straight[square] = line(square, 1, 0) | line(square, 0, 1);
  for (int way = 0; way < 9; ++way) {
    const int files = way % 3 - 1;
    const int ranks = way / 3 - 1;
    if (files == 0 && ranks == 0) continue;
    geometry.king[square] |= ray(square, files, ranks, ~Bits{0});
    for (Bits far = ray(square, files, ranks, 0); far != 0; far &= far - 1)
      geometry.between[square][least_of(far)] =
          ray(square, files, ranks, far & -far) ^ (far & -far);
  }
}

}  // namespace

constinit const Geometry kGeometry = [] {
  Geometry geometry{};
  for (int square = 0; square < 64; ++square) add_square(geometry, square);
  for (Bits inner = 0; inner < 64; ++inner) {
    Bits on_file = 0;
    for (int i = 0; i < 6; ++i) on_file |= (inner >> i & 1) << 8 * (i + 1);
    for (int place = 0; place < 8; ++place) {
      geometry.across[place][inner] = line(place, 1, 0, inner << 1) * kFileA;
      geometry.upright[place][inner_ranks(on_file)] = line(8 * place, 0, 1, on_file);
    }
  }
  return geometry;
}();

}  // namespace census::detail::chess
