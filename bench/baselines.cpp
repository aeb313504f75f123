#include "baselines.hpp"

#include <array>
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <vector>

namespace census::bench {
namespace {

using Word = std::uint64_t;

Word split_mix(Word x) {
  x += 0x9E3779B97F4A7C15;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

class PawnSearch {
 public:
  PawnSearch(int rows, int cols) : rows_(rows), columns_(~Word{0} >> (64 - cols)) {
    for (int col = 0; col < cols; ++col) {
      for (int row = 0; row < rows; ++row) keys_[col][row] = split_mix(Word(row) << 32 | col);
    }
  }

  /// Places `left` pawns on the rows from `first` on.
  [[nodiscard]] Word below(int first, int left, Word odd, Word sum) const {
    if (left == 0) return odd == 0 ? split_mix(sum) : 0;
    Word digest = 0;
    if (left > 2) {
      for (int row = first; row < rows_; ++row) digest += pairs_in(row, columns_, left, odd, sum);
    } else if (std::popcount(odd) == 2) {
      const auto& one = keys_[std::countr_zero(odd)];
      const auto& other = keys_[std::countr_zero(odd & (odd - 1))];
      for (int row = first; row < rows_; ++row) {
        Word keys = sum + one[row] + other[row];
        asm("" : "+r"(keys));  // These loops are too short to gain from the compiler's vectors.
        digest += split_mix(keys);
      }
    }
    return digest;
  }

 private:
  static Word allowed(Word open, int left, Word odd) {
    return std::popcount(odd) < left ? open : open & odd;
  }

  [[nodiscard]] Word pairs_in(int row, Word open, int left, Word odd, Word sum) const {
    Word digest = 0;
    for (Word firsts = allowed(open, left, odd); firsts != 0; firsts &= firsts - 1) {
      const Word a = firsts & -firsts;
      for (Word seconds = allowed(open & -a & ~a, left - 1, odd ^ a); seconds != 0;
           seconds &= seconds - 1) {
        const Word b = seconds & -seconds;
        const Word both = sum + keys_[__builtin_ctzll(a)][row] + keys_[__builtin_ctzll(b)][row];
        digest += below(row + 1, left - 2, odd ^ a ^ b, both);
        if (left > 2) digest += pairs_in(row, open & -b & ~b, left - 2, odd ^ a ^ b, both);
      }
    }
    return digest;
  }

  int rows_;
  Word columns_;
  std::array<std::array<Word, 64>, 64> keys_{};
};

}  // namespace

Word mix_only(Word words) {
  Word digest = 0;
  for (Word word = 0; word < words; ++word) digest += split_mix(word);
  return digest;
}

Word pawns_by_hand(int rows, int cols, int pawns) {
  return PawnSearch(rows, cols).below(0, pawns, 0, 0);
}

Word josephus_table_by_hand(Word n, Word step) {
  std::FILE* sink = std::fopen("/dev/null", "w");
  Word position = 0;
  for (Word size = 1; size <= n; ++size) {
    position = (position + step) % size;
    std::fprintf(sink, "%" PRIu64 " %" PRIu64 "\n", size, position + 1);
  }
  std::fclose(sink);
  return position + 1;
}

Word josephus_order_by_hand(Word n, Word step) {
  std::FILE* sink = std::fopen("/dev/null", "w");
  std::vector<std::uint32_t> present(n + 1);  // Entry i counts the (i & -i) places that end at i.
  for (Word i = 1; i <= n; ++i) present[i] = i & -i;
  Word passed = 0;
  for (Word left = n, rank = 0; left > 0; --left) {
    rank = (rank + step - 1) % left;
    passed = 0;
    for (Word width = std::bit_floor(n), to_skip = rank; width > 0; width >>= 1) {
      if (passed + width > n) continue;
      if (std::uint32_t& count = present[passed + width]; count > to_skip) {
        --count;
      } else {
        to_skip -= count;
        passed += width;
      }
    }
    std::fprintf(sink, "%" PRIu64 "\n", passed + 1);
  }
  std::fclose(sink);
  return passed + 1;
}

}  // namespace census::bench
