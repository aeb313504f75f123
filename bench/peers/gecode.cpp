// Prints the count of `pawns N` or `frame WIDTH HEIGHT`, by Gecode on one thread.

#include <gecode/minimodel.hh>
#include <gecode/search.hh>

#include <cstdint>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

namespace {

using namespace Gecode;

/// No variable is kept, since solutions are only counted.
struct Bare final : Space {
  Space* copy() override { return new Bare(*this); }
};

/// Even rows let the six pawns be taken as three pairs, each within a row.
void post_pawns(Space& home, int n) {
  constexpr int kPawns = 6;
  const IntVarArgs rows(home, kPawns / 2, 1, n);
  const IntVarArgs cols(home, kPawns, 1, n);
  rel(home, rows, IRT_LQ);
  std::vector<BoolVarArgs> shares_column(kPawns);
  for (int pawn = 1; pawn < kPawns; ++pawn) {
    if (pawn % 2 == 1) {
      rel(home, cols[pawn - 1] < cols[pawn]);
    } else {
      rel(home, rows[pawn / 2 - 1] < rows[pawn / 2] || cols[pawn - 1] < cols[pawn]);
    }
    for (int earlier = 0; earlier < pawn; ++earlier) {
      const BoolVar shares = expr(home, cols[earlier] == cols[pawn]);
      for (const int one : {earlier, pawn}) shares_column[one] << shares;
    }
  }
  for (const BoolVarArgs& others : shares_column) rel(home, BOT_XOR, others, 1);
  branch(home, cols, INT_VAR_NONE(), INT_VAL_MIN());
  branch(home, rows, INT_VAR_NONE(), INT_VALUES_MIN());
}

/// The corners come first: they count twice, and so fix the sum.
void post_frame(Space& home, int width, int height) {
  const int cards = 2 * (width + height - 2);
  const IntVarArgs corners(home, 4, 1, cards);
  const IntVar side_sum(home, 0, cards * cards);
  IntVarArgs between;
  for (int side = 0; side < 4; ++side) {
    const IntVarArgs inner(home, (side % 2 == 0 ? width : height) - 2, 1, cards);
    linear(home, inner + corners[side] + corners[(side + 1) % 4], IRT_EQ, side_sum);
    between << inner;
  }
  distinct(home, corners + between);
  rel(home, 4 * side_sum - sum(corners) == cards * (cards + 1) / 2);
  branch(home, corners, INT_VAR_NONE(), INT_VAL_MIN());
  branch(home, between, INT_VAR_SIZE_MIN(), INT_VAL_MIN());
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  Bare root;
  if (words.at(0) == "pawns") {
    post_pawns(root, std::stoi(words.at(1)));
  } else {
    post_frame(root, std::stoi(words.at(1)), std::stoi(words.at(2)));
  }
  Search::Options options;
  options.c_d = 1;  // Copying at every node beats recomputing.
  DFS<Bare> search(&root, options);
  std::uint64_t count = 0;
  while (std::unique_ptr<Bare>(search.next())) ++count;
  std::cout << count << '\n';
}
