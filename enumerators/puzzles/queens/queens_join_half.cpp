#include <enumerators/puzzles/queens/queens_join_half.hpp>

#include <numeric>

namespace census::detail {
namespace {

/// Lengthens a list to at least `size`, and charges for that first.
template <class Item>
void lengthen(std::vector<Item>& list, std::size_t size, Reservation& memory) {
  if (size <= list.size()) return;
  const std::size_t old_size = list.size();
  const std::size_t new_size = std::max(size, 2 * old_size);
  memory.grow(static_cast<double>(new_size * sizeof(Item)));
  list.resize(new_size);
  memory.shrink(old_size * sizeof(Item));
}

}  // namespace

Bits crossings(int n, int row, int col, int cut) {
  const auto in_gap = [&](int gap) { return 0 <= gap && gap < n - 1 ? only(2 * gap) : 0; };
  return in_gap(col + row - cut) | in_gap(col - row + cut - 1) << 1;
}

QuarterBoard::QuarterBoard(const Band& band, int seam) : rows_(band.rows), squares_(band.n) {
  for (int col = 0; col < band.n; ++col) {
    for (int row = 0; row < rows_; ++row) {
      squares_[col][row] = {crossings(band.n, band.first_row + row, col, seam),
                            crossings(band.n, band.first_row + row, col, band.cut)};
    }
  }
  Order order{};
  std::iota(order.begin(), order.end(), 0);
  do {
    const int bit = static_cast<int>(orders_.size() % 64);
    if (bit == 0) clashes_.emplace_back();
    for (int right = 0; right < rows_; ++right) {
      for (int left = 0; left < right; ++left)
        clashes_.back()[clash_index(left, right, std::abs(order[left] - order[right]))] |=
            only(bit);
    }
    orders_.push_back(order);
  } while (std::next_permutation(order.begin(), order.begin() + rows_));
}

template <int Rows>
std::size_t QuarterBoard::fill_rows(Bits columns, std::size_t from, std::size_t to,
                                    Diagonals* out) const {
  if constexpr (Rows < kMostRows) {
    if (Rows < rows_) return fill_rows<Rows + 1>(columns, from, to, out);
  }
  std::array<int, kMostRows> cols{};
  for (int i = 0; const int col : members(columns)) cols[i++] = col;

  std::size_t size = 0;
  for (std::size_t first = from / 64 * 64; first < to; first += 64) {
    Bits safe = below(static_cast<int>(to - first));
    if (first < from) safe &= ~below(static_cast<int>(from - first));
    for (int right = 0; right < Rows; ++right) {
      for (int left = 0; left < right; ++left)
        safe &= ~clashes_[first / 64][clash_index(left, right, cols[right] - cols[left])];
    }
    for (const int bit : members(safe)) {
      Diagonals taken;
      for (int i = 0; i < Rows; ++i) {
        const Diagonals& square = squares_[cols[i]][orders_[first + bit][i]];
        taken = {taken.at_seam | square.at_seam, taken.at_cut | square.at_cut};
      }
      out[size++] = taken;
    }
  }
  return size;
}

std::span<const QuarterBoard::Diagonals> QuarterBoard::fill(Bits columns, std::size_t from,
                                                            std::size_t to,
                                                            std::span<Diagonals> room) const {
  return room.first(fill_rows<0>(columns, from, to, room.data()));
}

HalfBoard::HalfBoard(const Band& band, std::uint64_t largest_part)
    : rows_(band.rows),
      first_({band.n, band.first_row, band.rows / 2, band.cut}, band.first_row + band.rows / 2),
      second_({band.n, band.first_row + band.rows / 2, band.rows - band.rows / 2, band.cut},
              band.first_row + band.rows / 2) {
  for_subsets(below(band.rows), [&](Bits split) {
    if (size_of(split) == band.rows / 2) splits_.push_back(split);
  });
  parts_ = std::min(starts(), (starts() * second_.orders() + largest_part - 1) / largest_part);
}

std::vector<Bits> HalfBoard::fill(Bits columns, Bits barred, std::uint64_t part,
                                  Reservation& memory) const {
  std::vector<QuarterBoard::Diagonals> first_room;
  std::vector<QuarterBoard::Diagonals> second_room;
  lengthen(first_room, first_.orders(), memory);
  lengthen(second_room, second_.orders(), memory);
  std::array<Bits, std::size_t{2} * QuarterBoard::kMostRows> cols{};
  for (int i = 0; const int col : members(columns)) cols[i++] = only(col);

  std::vector<Bits> ways;
  std::size_t size = 0;
  const std::uint64_t end = starts() * (part + 1) / parts_;
  for (std::uint64_t start = starts() * part / parts_; start < end;) {
    const std::size_t from = start % first_.orders();
    const std::size_t to = std::min(first_.orders(), from + end - start);
    Bits taken = 0;
    for (const int i : members(splits_[start / first_.orders()])) taken |= cols[i];
    start += to - from;

    const auto seconds = second_.fill(columns ^ taken, 0, second_.orders(), second_room);
    for (const auto [at_seam, at_cut] : first_.fill(taken, from, to, first_room)) {
      lengthen(ways, size + seconds.size(), memory);
      // Every pair is written, and the next overwrites one that clashes: there is no branch to
      // miss.
      for (const QuarterBoard::Diagonals& second : seconds) {
        ways[size] = at_cut | second.at_cut;
        size += (at_seam & second.at_seam) == 0 ? 1 : 0;
      }
    }
  }
  ways.resize(size);
  if (barred != 0) std::erase_if(ways, [&](Bits way) { return (way & barred) != 0; });
  return ways;
}

}  // namespace census::detail
