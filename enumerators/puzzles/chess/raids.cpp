#include <enumerators/puzzles/chess/raids.hpp>

#include <census/layers/move_graph.hpp>
#include <enumerators/puzzles/chess/journeys.hpp>

#include <deque>

namespace census::detail::chess {
namespace {

constexpr Bits kPawnRanks = whole_rank(1) | whole_rank(6);
constexpr Bits kBishopsHome = 0b00100100;
constexpr int kUnseen = 255;

}  // namespace

/// Seen from the side of the rank, which is then the first.
struct Raids::Raid {
  static constexpr std::size_t kRanks = 256 * 4 * 8 * 9;
  static constexpr std::size_t kPairsOfKnights = 65 * 66 / 2;

  static Raid of(const Position& position, Colour raiders) {
    const auto seen = [&](Kind kind, Colour side) {
      const Bits men = position.all(kind) & position.men[side];
      return raiders == white ? __builtin_bswap64(men) : men;
    };
    const Colour side = other(raiders);
    return {seen(knight, raiders), seen(bishop, side), seen(rook, side), seen(queen, side),
            seen(king, side)};
  }

  [[nodiscard]] bool is_possible() const {
    return size_of(knights) <= 2 && (bishops & ~kBishopsHome) == 0 && size_of(rooks) <= 2 &&
           size_of(queens) <= 1 && size_of(kings) == 1 && (rooks | queens | kings) < 256;
  }

  [[nodiscard]] std::size_t rank_index() const {
    return rooks + 256 * ((bishops >> 2 & 1) + (bishops >> 4 & 2) +
                          4 * (least_of(kings) + 8 * least_of(queens | 256)));
  }
  [[nodiscard]] std::size_t knights_index() const {
    const std::size_t second = least_of(knights & (knights - 1));
    return second * (second + 1) / 2 + least_of(knights);
  }
  [[nodiscard]] Bits occupied() const { return knights | bishops | rooks | queens | kings; }

  [[nodiscard]] Raid flipped(Bits Raid::*men, Bits squares) const {
    Raid raid = *this;
    raid.*men ^= squares;
    return raid;
  }

  /// The states one move earlier, some of them impossible.
  void parents(const auto& visit) const {
    for (const int to : members(knights)) {
      for (const int from : members(kGeometry.knight[to] & ~(occupied() | kPawnRanks))) {
        const Raid before = flipped(&Raid::knights, only(from) | only(to));
        visit(before);
        for (const auto taken : {&Raid::bishops, &Raid::rooks, &Raid::queens}) {
          if (to < 8) visit(before.flipped(taken, only(to)));
        }
      }
    }
    for (const auto men : {&Raid::rooks, &Raid::queens, &Raid::kings}) {
      for (const int to : members(this->*men)) {
        const Bits reach = men == &Raid::kings ? kGeometry.king[to] : rook_attacks(to, occupied());
        for (const int from : members(reach & whole_rank(0) & ~occupied())) {
          const Raid before = flipped(men, only(from) | only(to));
          visit(before);
          visit(before.flipped(&Raid::knights, only(to)));
        }
      }
    }
    for (const auto& [castled, corner] : {std::pair{2, 0}, {6, 7}}) {
      const Bits passed = only((castled + 4) / 2);
      if (kings == only(castled) && (rooks & passed) != 0 &&
          (occupied() & (only(4) | only(corner))) == 0)
        visit(flipped(&Raid::kings, kings | only(4)).flipped(&Raid::rooks, passed | only(corner)));
    }
  }

  Bits knights;
  Bits bishops;
  Bits rooks;
  Bits queens;
  Bits kings;
};

void Raids::Table::solve(const Raid& goal, bool last_is_taken, const Runtime& runtime) {
  moves_.resize(Raid::kRanks);
  Pacer pacer(runtime);
  std::deque<Raid> queue;
  const auto reach = [&](const Raid& raid, int moves) {
    if (!raid.is_possible()) return;
    std::vector<std::uint8_t>& row = moves_[raid.rank_index()];
    row.resize(Raid::kPairsOfKnights, kUnseen);
    if (row[raid.knights_index()] != kUnseen) return;
    row[raid.knights_index()] = moves;
    queue.push_back(raid);
  };
  reach(goal, 0);
  for (int moves = 0; !queue.empty(); ++moves) {
    // Vanishing is free, so the states that differ by it join this level.
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const Raid raid = queue[i];
      if (size_of(raid.knights) == 2 || (last_is_taken && raid.knights == 0)) continue;
      for (const int square : members(~(raid.occupied() | kPawnRanks)))
        reach(raid.flipped(&Raid::knights, only(square)), moves);
    }
    for (std::size_t left = queue.size(); left > 0; --left, queue.pop_front()) {
      pacer.step(16);
      queue.front().parents([&](const Raid& before) { reach(before, moves + 1); });
    }
  }
}

int Raids::Table::at(const Raid& raid) const {
  const std::vector<std::uint8_t>& row = moves_[raid.rank_index()];
  return row.empty() ? kUnseen : row[raid.knights_index()];
}

bool Raids::suits(const Position& goal) { return unmoved_pawns(goal) == kPawnRanks; }

Raids::Raids(const Position& goal, const Runtime& runtime)
    : ends_without_knights_(goal.knights == 0) {
  constexpr double kBytesPerTable = 48 << 20;  // While it is being solved.
  const std::size_t tables = ends_without_knights_ ? 4 : 2;
  runtime.require_memory(kBytesPerTable * std::min<double>(tables, runtime.threads() + 1),
                         "the lower bound");
  runtime.parallel_for(tables, [&](std::uint64_t i) {
    tables_[i].solve(Raid::of(goal, static_cast<Colour>(i % 2)), i >= 2, runtime);
  });
}

int Raids::plies_needed(const Position& position) const {
  const std::array raids{Raid::of(position, white), Raid::of(position, black)};
  const std::array alone{tables_[white].at(raids[white]), tables_[black].at(raids[black])};
  int plies = alone[white] + alone[black];
  if (ends_without_knights_ && position.knights != 0) {
    // No knight is left to take the last of all.
    plies = kUnseen;
    for (const Colour side : {white, black}) {
      if (raids[side].knights != 0)
        plies = std::min(plies, tables_[2 + side].at(raids[side]) + alone[other(side)]);
    }
  }
  return plies < kUnseen ? plies : kUnsolvable;
}

}  // namespace census::detail::chess
