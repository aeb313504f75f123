// n queens on an n x n board, no two in line (OEIS A000170).

#include <census/enumerators/bits.hpp>
#include <census/enumerators/boards/queens_kernel.hpp>
#include <census/search/search.hpp>

namespace census::detail {
namespace {

/// The first queen off the middle column goes to the left. Each solution then has its mirror image
/// as its child.
class Queens {
 public:
  struct State {
    QueensRow row;
    bool has_twin = false;
    bool is_twin = false;
  };

  Queens(const Job& job, const Runtime& runtime)
      : n_(job.params.number("n")), simd_(runtime.simd()) {}

  [[nodiscard]] State root() const { return {{static_cast<std::uint32_t>(below(n_))}}; }
  [[nodiscard]] bool solved(const State& s) const { return s.row.free == 0; }

  void children(const State& s, auto&& visit) const {
    if (solved(s) && s.has_twin) visit(State{.is_twin = true});
    for (const int col : members(s.row.safe() & below(s.has_twin ? n_ : (n_ + 1) / 2))) {
      const std::uint32_t queen = 1U << col;
      visit(State{{s.row.free ^ queen, (s.row.rising | queen) << 1, (s.row.falling | queen) >> 1},
                  s.has_twin || 2 * col + 1 < n_},
            col);
    }
  }

  void solution(const State& s, Trail trail, Solution& out) const {
    for (const auto& [row, col] : trail.first(n_))
      out.push_back({row, s.is_twin ? n_ - 1 - col : col});
  }

  [[nodiscard]] std::uint64_t bulk_work(const State& s) const {
    const int rows = std::popcount(s.row.free);
    return s.has_twin && 2 <= rows && rows <= kMostKernelRows ? only(rows) : 0;
  }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (bulk_work(s) == 0) return {};
    return 2 * count_queens(s.row, simd_);
  }

 private:
  int n_;
  Simd simd_;
};

bool obeys(const Params& params, const Solution& queens) {
  for (const Pair& one : queens) {
    const auto is_in_line = [&](const Pair& other) {
      return one.second == other.second ||
             std::abs(one.first - other.first) == std::abs(one.second - other.second);
    };
    if (one.second < 0 || one.second >= std::ssize(queens) ||
        std::count_if(queens.begin(), queens.end(), is_in_line) > 1)
      return false;
  }
  return std::ssize(queens) == params.number("n");
}

std::string draw(const Params&, const Solution& queens) {
  std::string board;
  for (const Pair& queen : queens) {
    for (int col = 0; col < std::ssize(queens); ++col) board += col == queen.second ? "Q " : ". ";
    board.back() = '\n';
  }
  return board;
}

}  // namespace

Family queens() {
  return {
      .name = "queens",
      .summary = "n queens on an n x n board, no two in line",
      .parameters = {Parameter::integer("n", 8, 1, 32, "the side of the board")},
      .methods = {search<Queens>()},
      .equivalences = {{"symmetry",
                        [](const Params& params) {
                          return board_symmetries(params.number("n"), params.number("n"));
                        }}},
      .obeys = obeys,
      .draw = draw,
      .examples = {"count queens --n 14", "sample queens --n 12 --samples 3"},
  };
}

}  // namespace census::detail
