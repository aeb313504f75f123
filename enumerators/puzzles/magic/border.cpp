// The borders that extend a magic square of order n - 2 to order n (OEIS A091990).

#include <enumerators/puzzles/magic/border.hpp>

#include <census/layers/dp.hpp>
#include <census/search/search.hpp>

#include <numeric>

namespace census::detail {
namespace {

constexpr int kLargestBorder = 30;

/// Deals the pairs of complements (k, n^2 + 1 - k) for k = 1, 2, ... Each gives one number to the
/// top row, the left column or both, and the other to the cell opposite.
class MagicBorders {
 public:
  /// The top row or the left column.
  struct Line {
    std::int16_t excess;  ///< Twice the amount by which its numbers lie above their mean.
    std::int16_t room;    ///< Its empty cells, corners included.
  };
  struct State {
    Line top;
    Line left;
    std::int16_t corners;  ///< The pairs that must still go to the corners.
  };

  explicit MagicBorders(const Params& params) : n_(params.number("n")) {}

  [[nodiscard]] State root() const {
    const Line empty{0, static_cast<std::int16_t>(n_)};
    return {empty, empty, 2};
  }
  [[nodiscard]] static bool solved(const State& state) { return pairs_left(state) == 0; }

  /// A move is the part of the border that gets a number, and the number.
  void children(const State& state, auto&& visit) const {
    const int pairs = pairs_left(state);
    const int low = 2 * n_ - 1 - pairs;
    const int high = n_ * n_ + 1 - low;
    const auto offer = [&](const State& child, Part part, int number) {
      if (may_balance(child.top, pairs - 1) && may_balance(child.left, pairs - 1))
        visit(child, Pair{part, number});
    };
    const auto [top, left, corners] = state;
    if (corners == 2) offer({with(top, low), with(left, low), 1}, kFirstCorner, low);
    if (corners == 1) offer({with(top, low), with(left, high), 0}, kSecondCorner, low);
    for (const int number : {low, high}) {
      if (top.room > corners) offer({with(top, number), left, corners}, kTop, number);
      if (left.room > corners) offer({top, with(left, number), corners}, kLeft, number);
    }
  }

  static void solution(const State&, SearchPath path, Solution& out) {
    std::vector<Pair> cells(path.begin(), path.end());
    std::sort(cells.begin(), cells.end());
    for (std::int64_t cell = 0; const Pair& move : cells) out.push_back({cell++, move.second});
  }

 private:
  /// In the order of a solution.
  enum Part : std::uint8_t { kFirstCorner, kTop, kSecondCorner, kLeft };

  static int pairs_left(const State& state) {
    return state.top.room + state.left.room - state.corners;
  }

  [[nodiscard]] Line with(Line line, int number) const {
    return {static_cast<std::int16_t>(line.excess + 2 * number - (n_ * n_ + 1)),
            static_cast<std::int16_t>(line.room - 1)};
  }

  /// Whether the last `pairs` might cancel the excess. Each cell adds or takes away their mean
  /// difference, and all the cells together stray from that by at most `slack`.
  [[nodiscard]] bool may_balance(Line line, int pairs) const {
    const int mean = (n_ - 2) * (n_ - 2) + pairs;
    const int slack = line.room * pairs - line.room * line.room / 2;
    const int spare = line.room * mean + slack - std::abs(line.excess);
    return spare >= 0 && spare % (2 * mean) <= 2 * slack;
  }

  int n_;
};

/// The whole square, with 0 inside the border.
std::vector<std::vector<std::int64_t>> bordered_square(int n, const Solution& solution) {
  const std::vector<std::int64_t> numbers = numbers_of(solution);
  std::vector square(n, std::vector<std::int64_t>(n));
  const auto put = [&](std::int64_t& cell, std::int64_t& opposite, std::int64_t number) {
    cell = number;
    opposite = n * n + 1 - number;
  };
  put(square[0][0], square[n - 1][n - 1], numbers[0]);
  put(square[0][n - 1], square[n - 1][0], numbers[n - 1]);
  for (int i = 1; i < n - 1; ++i) {
    put(square[0][i], square[n - 1][i], numbers[i]);
    put(square[i][0], square[i][n - 1], numbers[n - 1 + i]);
  }
  return square;
}

bool is_reduced_border(const Params& params, const Solution& solution) {
  const int n = params.number("n");
  if (std::ssize(solution) != 2 * n - 2) return false;
  const auto square = bordered_square(n, solution);
  std::vector<std::int64_t> left;
  std::vector<std::int64_t> all;
  for (const auto& row : square) {
    left.push_back(row[0]);
    all.insert(all.end(), row.begin(), row.end());
  }
  for (int low = 1; low <= 2 * n - 2; ++low) {
    if (std::ranges::count(all, low) != 1) return false;
  }
  const auto is_side = [&](const std::vector<std::int64_t>& line) {
    return std::reduce(line.begin(), line.end()) == n * (n * n + 1) / 2 &&
           std::is_sorted(line.begin() + 1, line.end() - 1);
  };
  return is_side(square[0]) && is_side(left) && left[0] < square[0].back() &&
         square[0].back() < left.back();
}

std::string draw_border(const Params& params, const Solution& solution) {
  std::string picture;
  for (const auto& row : bordered_square(params.number("n"), solution)) {
    for (const std::int64_t number : row)
      picture += fmt::format("{:>3} ", number == 0 ? "." : std::to_string(number));
    picture.back() = '\n';
  }
  return picture;
}

}  // namespace

Family magic_border() {
  return {
      .name = "magic-border",
      .summary = "the borders that extend a magic square by a cell on each side",
      .parameters = {Parameter::integer("n", 5, 3, kLargestBorder,
                                        "the order of the square with its border")},
      .methods = {dp<MagicBorders>(), search<MagicBorders>(), borders_by_roots_of_unity()},
      .draw = draw_border,
      .is_valid = is_reduced_border,
      .help = {.examples = {"solve magic-border --n 6", "table magic-border --n 3..12 --confirm"}},
  };
}

}  // namespace census::detail
