#pragma once

#include <census/runtime/runtime.hpp>
#include <enumerators/solvers/common/bits.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

// A *cut* is the line above a row. Two sets of queens on opposite sides of it attack each other
// only along the diagonals that cross it, which are 2(n - 1) and so fit in one word.
namespace census::detail {

/// A square's diagonals, where they cross a cut. The gap right of column g has bits 2g and 2g + 1.
Bits crossings(int n, int row, int col, int cut);

/// Some consecutive rows of an n x n board, and the cut at which they are to meet the others.
struct Band {
  int n;
  int first_row;
  int rows;
  int cut;
};

/// The ways to fill a few rows with queens, by trying every order of their columns at once.
class QuarterBoard {
 public:
  static constexpr int kMostRows = 8;

  /// The diagonals that hold a queen: at the cut between two quarters, and at the band's own.
  struct Diagonals {
    Bits at_seam = 0;
    Bits at_cut = 0;
  };

  QuarterBoard(const Band& band, int seam);

  [[nodiscard]] std::size_t orders() const { return orders_.size(); }

  /// The ways among the orders numbered `from` up to `to`, written to `room`, which can hold all.
  std::span<const Diagonals> fill(Bits columns, std::size_t from, std::size_t to,
                                  std::span<Diagonals> room) const;

 private:
  using Order = std::array<std::uint8_t, kMostRows>;  // The row of each column, from the left.

  static int clash_index(int left, int right, int distance) {
    return (left * kMostRows + right) * (kMostRows + 1) + std::min(distance, kMostRows);
  }

  /// The number of rows is fixed, so that the loops over them are unrolled.
  template <int Rows>
  std::size_t fill_rows(Bits columns, std::size_t from, std::size_t to, Diagonals* out) const;

  int rows_;
  std::vector<Order> orders_;
  std::vector<std::array<Diagonals, kMostRows>> squares_;  // By column, then row.
  /// For every 64 orders, those in which two columns at some distance have their queens in line.
  std::vector<std::array<Bits, std::size_t{kMostRows} * kMostRows*(kMostRows + 1)>> clashes_;
};

/// The ways to fill half of the board, by joining its quarters. The orders of its columns are
/// divided into parts, which are filled one at a time.
class HalfBoard {
 public:
  HalfBoard(const Band& band, std::uint64_t largest_part);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] std::uint64_t parts() const { return parts_; }
  /// The orders in a part, on average.
  [[nodiscard]] std::uint64_t part_size() const { return starts() * second_.orders() / parts_; }

  /// The diagonals at the band's cut of each way in one part that takes none of those `barred`.
  /// They are charged to `memory`.
  std::vector<Bits> fill(Bits columns, Bits barred, std::uint64_t part, Reservation& memory) const;

 private:
  /// A start is a split, and an order of the first quarter. A part is a run of starts.
  [[nodiscard]] std::uint64_t starts() const { return splits_.size() * first_.orders(); }

  int rows_;
  QuarterBoard first_;
  QuarterBoard second_;
  std::vector<Bits> splits_;  // Which of the half's columns, from the left, the first quarter has.
  std::uint64_t parts_;
};

}  // namespace census::detail
