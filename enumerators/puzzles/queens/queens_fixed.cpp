// A solution that a motion fixes is a union of the motion's orbits, so queens are placed an orbit
// at a time. That at least halves the depth of the search.

#include <enumerators/puzzles/queens/queens_fixed.hpp>

#include <census/search/search.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {
namespace {

/// The lines that hold a queen.
struct Lines {
  Bits rows = 0;
  Bits cols = 0;
  Bits rising = 0;
  Bits falling = 0;

  [[nodiscard]] bool meets(const Lines& other) const {
    return ((rows & other.rows) | (cols & other.cols) | (rising & other.rising) |
            (falling & other.falling)) != 0;
  }
  Lines operator|(const Lines& other) const {
    return {rows | other.rows, cols | other.cols, rising | other.rising, falling | other.falling};
  }
};

class FixedQueens {
 public:
  FixedQueens(int n, const Group::Motion& motion) : n_(n), orbits_(n) {
    for (int row = 0; row < n; ++row) {
      for (int col = 0; col < n; ++col) add_orbit({row, col}, motion);
    }
  }

  [[nodiscard]] static Lines root() { return {}; }
  [[nodiscard]] bool solved(const Lines& taken) const { return taken.rows == below(n_); }

  void children(const Lines& taken, auto&& visit) const {
    if (solved(taken)) return;
    for (const Lines& orbit : orbits_[least_of(~taken.rows)]) {
      if (!taken.meets(orbit)) visit(taken | orbit);
    }
  }

 private:
  void add_orbit(Pair start, const Group::Motion& motion) {
    Lines orbit;
    Pair square = start;
    do {
      const auto [row, col] = square;
      const Lines queen{only(row), only(col), only(row + col), only(row - col + n_ - 1)};
      if (orbit.meets(queen)) return;
      orbit = orbit | queen;
      square = motion(square);
    } while (square != start);
    orbits_[start.first].push_back(orbit);
  }

  int n_;
  std::vector<std::vector<Lines>> orbits_;  // By row, those whose own queens are not in line.
};

}  // namespace

Answer count_fixed_queens(const Job& job, std::size_t motion, const Runtime& runtime) {
  const auto fixed = [&](const Job&) {
    return FixedQueens(job.params.number("n"), job.group->motions[motion]);
  };
  return search(fixed).evaluate(job, runtime);
}

}  // namespace census::detail
