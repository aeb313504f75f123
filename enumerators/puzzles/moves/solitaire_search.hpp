#pragma once

#include <census/layers/shortest.hpp>
#include <enumerators/puzzles/moves/solitaire_board.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {

/// A position is the squares that hold a counter. Positions that the board's symmetries make alike
/// are merged.
class Jumps {
 public:
  static constexpr bool kGraded = true;

  Jumps(const SolitaireBoard& board, int leave);

  [[nodiscard]] Bits root() const { return start_; }
  [[nodiscard]] bool solved(Bits counters) const {
    return target_ ? counters == *target_ : size_of(counters) == leave_;
  }

  void children(Bits counters, auto&& visit) const {
    for_jumps(counters, [&](int from, int over, int to, int code) {
      visit(counters ^ only(from) ^ only(over) ^ only(to), code);
    });
  }

  [[nodiscard]] Bits canonical(Bits counters) const {
    Images images{};
    for (std::size_t byte = 0; byte < images_.size(); ++byte) {
      for (int i = 0; i < 8; ++i) images[i] |= images_[byte][counters >> 8 * byte & 255][i];
    }
    return *std::min_element(images.begin(), images.end());
  }

  void for_jumps(Bits counters, auto&& visit) const {
    if (size_of(counters) <= leave_) return;
    for (int direction = 0; direction < 4; ++direction) {
      const int stride = strides_[direction];
      for (const int from : members(jumpers_[direction] & counters & std::rotr(counters, stride) &
                                    ~std::rotr(counters, 2 * stride))) {
        visit(from, from + stride, from + 2 * stride, 4 * from + direction);
      }
    }
  }

 private:
  using Images = std::array<Bits, 8>;

  void tabulate_symmetries(const SolitaireBoard& board);
  [[nodiscard]] bool colours_allow(const SolitaireBoard& board) const;

  Bits start_;
  Bits cells_;
  std::optional<Bits> target_;
  int leave_;
  std::array<int, 4> strides_{};
  std::array<Bits, 4> jumpers_{};                // The cells with two more beyond them.
  std::vector<std::array<Images, 256>> images_;  // Of each byte of a position, under each symmetry.
};

/// The same, where one counter must never be taken.
struct JumpsSparing {
  static constexpr bool kGraded = true;

  struct State {
    Bits counters;
    std::int64_t spared;  // Its square.
  };

  [[nodiscard]] State root() const { return {jumps.root(), first_square}; }
  [[nodiscard]] bool solved(const State& s) const { return jumps.solved(s.counters); }

  void children(const State& s, auto&& visit) const {
    jumps.for_jumps(s.counters, [&](int from, int over, int to, int code) {
      if (over != s.spared)
        visit(State{s.counters ^ only(from) ^ only(over) ^ only(to),
                    from == s.spared ? to : s.spared},
              code);
    });
  }

  Jumps jumps;
  int first_square;
};

}  // namespace census::detail
