// n queens on an n x n board, no two in line (OEIS A000170).

#include <census/search/search.hpp>
#include <enumerators/puzzles/queens/queens_fixed.hpp>
#include <enumerators/puzzles/queens/queens_join.hpp>
#include <enumerators/puzzles/queens/queens_kernel.hpp>
#include <enumerators/solvers/common/bits.hpp>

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

  void solution(const State& s, SearchPath path, Solution& out) const {
    for (const auto& [row, col] : path.first(n_))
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

  /// Some motion brings any queen on an edge to the first row. In a least member, none of them is
  /// therefore nearer to a corner than the first queen.
  [[nodiscard]] Canonical canonical_below(const State& s, SearchPath path) const {
    if (s.is_twin) return Canonical::none;
    if (path.size() < 2) return Canonical::some;
    const auto [row, col] = path.back();
    const int margin = static_cast<int>(path[0].second);
    const Bits sides = only(0) | only(n_ - 1);
    const Bits middle = below(n_ - margin) & ~below(margin);
    const bool side_is_early = row < margin && (only(col) & sides) != 0;
    const bool side_is_late = row >= n_ - 1 - margin && (s.row.free & sides) != 0;
    const bool last_is_outside = !solved(s) && (s.row.free & middle) == 0;
    // With a queen in the corner, the transpose starts alike, and its second row decides.
    const bool transpose_is_less = margin == 0 && col == 1 && row < path[1].second;
    return side_is_early || side_is_late || last_is_outside || transpose_is_less ? Canonical::none
                                                                                 : Canonical::some;
  }

 private:
  int n_;
  Simd simd_;
};

bool is_valid(const Params& params, const Solution& queens) {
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
  Method method = search<Queens>();
  method.count_fixed = count_fixed_queens;
  // From this size on, `join` saves over a fifth of a second.
  method.plan = [](const Job& job, double, const Runtime&) {
    return Plan{job.params.number("n") >= 17 ? Plan::kHopeless : 0};
  };
  return {
      .name = "queens",
      .summary = "n queens on an n x n board, no two in line",
      .parameters = {Parameter::integer("n", 8, 0, 32, "the side of the board")},
      .methods = {revised_for_classes(method), by_least_members(method), queens_by_join()},
      .equivalences = {{"symmetry",
                        [](const Params& params) {
                          return board_symmetries(params.number("n"), params.number("n"));
                        }}},
      .draw = draw,
      .is_valid = is_valid,
      .help = {.examples = {"count queens --n 14", "sample queens --n 12 --samples 3"}},
  };
}

}  // namespace census::detail
