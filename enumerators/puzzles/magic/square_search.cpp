// A series is a set of n values with the magic sum. A square is a partition of the values into
// rows, a partition into columns that each meet every row, two diagonals that meet them all, and
// last an order for the rows. Sets are far fewer than their arrangements, so this is far quicker
// than cell by cell.

#include <enumerators/puzzles/magic/figure.hpp>

#include <census/search/search.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {
namespace {

class Squares {
 public:
  using Series = std::uint32_t;  // Value v is bit v - 1.
  using Lines = std::array<Series, kLargestSquareBySets>;

  struct State {
    Lines rows{};
    Lines cols{};  // In their order, as are the rows, once it is solved.
    int rows_picked = 0;
  };

  explicit Squares(const Params& params)
      : n_(params.number("square")), sum_(n_ * (n_ * n_ + 1) / 2), by_least_(n_ * n_) {
    if (!params.has("sum") || params.integer("sum") == sum_) collect(0, 0, n_, sum_);
  }

  [[nodiscard]] State root() const { return {}; }
  [[nodiscard]] bool solved(const State& s) const { return s.cols[0] != 0; }
  [[nodiscard]] std::int64_t statistic(const State&) const { return sum_; }

  void children(const State& s, auto&& visit) const {
    if (solved(s)) return;
    if (s.rows_picked == n_) {
      return for_crossings(s.rows, [&](const Lines& cols, Series main, Series anti) {
        arrange(s, cols, main, anti, visit);
      });
    }
    const Series used = std::accumulate(s.rows.begin(), s.rows.end(), 0U);
    for (const Series row : by_least_[std::countr_one(used)]) {
      if ((row & used) != 0) continue;
      State child = s;
      child.rows[child.rows_picked++] = row;
      visit(child);
    }
  }

  void solution(const State& s, SearchPath, Solution& out) const {
    for (int cell = 0; cell < n_ * n_; ++cell)
      out.push_back({cell, 1 + std::countr_zero(s.rows[cell / n_] & s.cols[cell % n_])});
  }

  [[nodiscard]] std::uint64_t bulk_work(const State& s) const {
    return s.rows_picked == n_ && !solved(s) ? all_.size() : 0;
  }

  /// The diagonals pair the rows off. The pairs go in any order from the outside in, each either
  /// way up.
  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (bulk_work(s) == 0) return {};
    std::uint64_t squares = 0;
    for_crossings(s.rows, [&](const Lines&, Series, Series) { ++squares; });
    for (int pairs = 1; pairs <= n_ / 2; ++pairs) squares *= 2 * pairs;
    return squares;
  }

 private:
  static constexpr std::size_t kMostSeries = 1400;  // Order 5 has 1394.

  struct List {
    /// With no branch, as half of what is offered is refused.
    void offer(Series series, bool is_wanted) {
      items[size] = series;
      size += is_wanted ? 1 : 0;
    }
    [[nodiscard]] std::span<const Series> all() const { return {items.data(), size}; }

    std::size_t size = 0;
    std::array<Series, kMostSeries> items;
  };

  void collect(Series series, int from, int left, int lacking) {
    if (left == 0 && lacking == 0)
      by_least_[std::countr_zero(series)].push_back(all_.emplace_back(series));
    for (int bit = from; left > 0 && bit < std::min(n_ * n_, lacking); ++bit)
      collect(series | 1U << bit, bit + 1, left - 1, lacking - bit - 1);
  }

  void for_crossings(Lines rows, auto&& visit) const {
    std::fill(rows.begin() + n_, rows.end(), rows[0]);
    List across;
    for (const Series series : all_) {
      bool meets_all = true;
      for (const Series row : rows) meets_all &= (series & row) != 0;
      across.offer(series, meets_all);
    }
    Lines cols{};
    pick_columns(rows, cols, 0, rows[0], across, across, visit);
  }

  /// `apart` are the series that miss the columns so far, and `meeting` those that meet each once.
  void pick_columns(const Lines& rows, Lines& cols, int picked, Series tops, const List& apart,
                    const List& meeting, auto&& visit) const {
    if (picked == n_) return pick_diagonals(rows, cols, meeting, visit);
    List choices;
    for (const Series series : apart.all()) choices.offer(series, (series & tops & -tops) != 0);
    for (const Series col : choices.all()) {
      cols[picked] = col;
      List still_apart;
      for (const Series series : apart.all()) still_apart.offer(series, (series & col) == 0);
      if (static_cast<int>(still_apart.size) < n_ - picked - 1) continue;
      List still_meeting;
      for (const Series series : meeting.all())
        still_meeting.offer(series, std::popcount(series & col) == 1);
      if (still_meeting.size >= 2)
        pick_columns(rows, cols, picked + 1, tops & (tops - 1), still_apart, still_meeting, visit);
    }
  }

  [[nodiscard]] Series line_through(const Lines& lines, Series value) const {
    return *std::find_if(lines.begin(), lines.end(),
                         [&](Series line) { return (line & value) != 0; });
  }

  /// Each value of one diagonal and its opposite must make a rectangle with two of the other.
  void pick_diagonals(const Lines& rows, const Lines& cols, const List& meeting,
                      auto&& visit) const {
    for (const Series main : meeting.all()) {
      for (const Series anti : meeting.all()) {
        if (std::popcount(main & anti) != n_ % 2) continue;
        const auto opposite = [&](Series row) {
          return line_through(rows, main & line_through(cols, anti & row));
        };
        if (std::all_of(rows.begin(), rows.begin() + n_,
                        [&](Series row) { return opposite(opposite(row)) == row; }))
          visit(cols, main, anti);
      }
    }
  }

  void arrange(State square, const Lines& cols, Series main, Series anti, auto&& visit) const {
    std::sort(square.rows.begin(), square.rows.begin() + n_);
    do {
      Series crossed = 0;
      for (int i = 0; i < n_; ++i) square.cols[i] = line_through(cols, main & square.rows[i]);
      for (int i = 0; i < n_; ++i) crossed |= square.rows[i] & square.cols[n_ - 1 - i];
      if (crossed == anti) visit(square);
    } while (std::next_permutation(square.rows.begin(), square.rows.begin() + n_));
  }

  int n_;
  int sum_;
  std::vector<Series> all_;
  std::vector<std::vector<Series>> by_least_;
};

}  // namespace

std::unique_ptr<Tree> square_tree(const Job& job, const Runtime& runtime) {
  return tree_of(Squares(job.params), job, runtime);
}

}  // namespace census::detail
