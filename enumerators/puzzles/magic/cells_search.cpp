#include <enumerators/puzzles/magic/figure.hpp>

#include <census/search/search.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail {
namespace {

/// Cells are filled in an order that finishes lines early, each within the bounds that its lines
/// set. Only one filling of each class is sought; its images are its children.
class Fillings {
 public:
  struct State {
    std::array<std::uint8_t, Figure::kMostCells> ranks{};  // Of each cell's value, among all.
    Bits free = 0;
    std::optional<std::int64_t> sum;
    int step = 0;
  };

  explicit Fillings(Figure figure)
      : figure_(std::move(figure)), values_(figure_.values), group_(figure_.symmetries()) {
    if (figure_.has_equal_values()) group_.resize(1);
    for (int rank = 1; rank < figure_.size(); ++rank)
      repeats_ |= values_[rank] == values_[rank - 1] ? only(rank) : 0;
    plan();
  }

  [[nodiscard]] State root() const {
    return {.free = below(figure_.size()), .sum = figure_.sum ? figure_.sum : forced_sum()};
  }
  [[nodiscard]] bool solved(const State& s) const { return s.step > figure_.size(); }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.sum.value_or(0); }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (s.free != 0) return {};
    return solved(s) ? 1 : group_.size();
  }

  void children(const State& s, auto&& visit) const {
    if (s.free == 0) return solved(s) ? void() : images(s, visit);
    const Step& step = steps_[s.step];
    Bits open = s.free & ~(repeats_ & s.free << 1);  // Of equal values, only the first.
    for (const int cell : step.lesser) open &= ~below(s.ranks[cell]);
    if (s.sum) open = within_bounds(s, *s.sum, step, open);
    State child = s;
    ++child.step;
    for (const int rank : members(open)) {
      child.ranks[step.cell] = rank;
      child.free = s.free ^ only(rank);
      if (s.sum || sets_sum(child, step, values_[rank])) visit(child);
      child.sum = s.sum;
    }
  }

  void solution(const State& s, SearchPath, Solution& out) const {
    for (int cell = 0; cell < figure_.size(); ++cell) out.push_back({cell, values_[s.ranks[cell]]});
  }

 private:
  struct Line {
    Figure::Cells filled;
    int later = 0;
  };
  struct Step {
    int cell;
    std::vector<Line> lines;  // Through the cell, the fullest first.
    Figure::Cells lesser;     // Earlier cells that must hold less, to break the symmetry.
  };

  /// Lines that cover every cell equally often fix the sum. All lines are tried, and then, from
  /// each, those apart.
  [[nodiscard]] std::optional<std::int64_t> forced_sum() const {
    const std::size_t lines = figure_.lines.size();
    for (std::size_t first = 0; first <= lines; ++first) {
      std::vector<int> times(figure_.size());
      int taken = 0;
      for (std::size_t i = 0; i < lines; ++i) {
        const Figure::Cells& line = figure_.lines[(first + i) % lines];
        if (first > 0 &&
            std::any_of(line.begin(), line.end(), [&](int cell) { return times[cell] > 0; }))
          continue;
        for (const int cell : line) ++times[cell];
        ++taken;
      }
      if (std::count(times.begin(), times.end(), times[0]) < figure_.size()) continue;
      return Integer(std::accumulate(values_.begin(), values_.end(), Integer()) * times[0] / taken)
          .get_si();
    }
    return {};
  }

  [[nodiscard]] Step step_for(int cell, Bits filled) const {
    Step step{cell};
    for (const Figure::Cells& cells : figure_.lines) {
      if (std::count(cells.begin(), cells.end(), cell) == 0) continue;
      Line& line = step.lines.emplace_back();
      std::copy_if(cells.begin(), cells.end(), std::back_inserter(line.filled),
                   [&](int other) { return (filled & only(other)) != 0; });
      line.later = static_cast<int>(cells.size() - line.filled.size()) - 1;
    }
    std::stable_sort(step.lines.begin(), step.lines.end(),
                     [](const Line& a, const Line& b) { return a.later < b.later; });
    return step;
  }

  void plan() {
    const auto promise = [](const Step& step) {
      std::uint64_t score = 0;
      for (const Line& line : step.lines)
        score += std::uint64_t{1} << 3 * std::max(12 - line.later, 0);
      return score;
    };
    std::vector<Figure::Cells> lesser(figure_.size());
    std::vector<Figure::Cells> fixing = group_;
    for (Bits filled = 0; filled != below(figure_.size()); filled |= only(steps_.back().cell)) {
      std::vector<Step> choices;
      for (const int cell : members(below(figure_.size()) ^ filled))
        choices.push_back(step_for(cell, filled));
      Step& step = steps_.emplace_back(
          *std::max_element(choices.begin(), choices.end(),
                            [&](const Step& a, const Step& b) { return promise(a) < promise(b); }));
      step.lesser = lesser[step.cell];
      // The cell holds the least of its orbit under the symmetries that fix the cells before it.
      Bits orbit = 0;
      for (const Figure::Cells& moves : fixing) orbit |= only(moves[step.cell]);
      for (const int cell : members(orbit ^ only(step.cell))) lesser[cell].push_back(step.cell);
      std::erase_if(fixing,
                    [&](const Figure::Cells& moves) { return moves[step.cell] != step.cell; });
    }
  }

  [[nodiscard]] std::int64_t total(const State& s, const Line& line) const {
    std::int64_t sum = 0;
    for (const int cell : line.filled) sum += values_[s.ranks[cell]];
    return sum;
  }

  [[nodiscard]] Bits ranks_below(std::int64_t value) const {
    return below(static_cast<int>(std::lower_bound(values_.begin(), values_.end(), value) -
                                  values_.begin()));
  }

  [[nodiscard]] Bits within_bounds(const State& s, std::int64_t sum, const Step& step,
                                   Bits open) const {
    std::int64_t least = values_.front();
    std::int64_t most = values_.back();
    for (const Line& line : step.lines) {
      std::int64_t high = sum - total(s, line);
      std::int64_t low = high;
      Bits smallest = s.free;
      Bits largest = s.free;
      for (int i = 0; i < line.later;
           ++i, smallest &= smallest - 1, largest ^= only(greatest_of(largest))) {
        high -= values_[least_of(smallest)];
        low -= values_[greatest_of(largest)];
      }
      least = std::max(least, low);
      most = std::min(most, high);
      if (least > most) return 0;
    }
    return open & ranks_below(most + 1) & ~ranks_below(least);
  }

  /// The first lines to be finished set the sum. False if they differ.
  bool sets_sum(State& s, const Step& step, std::int64_t value) const {
    for (const Line& line : step.lines) {
      if (line.later > 0) break;
      if (total(s, line) + value != s.sum.value_or(total(s, line) + value)) return false;
      s.sum = total(s, line) + value;
    }
    return true;
  }

  void images(const State& s, auto&& visit) const {
    State image = s;
    ++image.step;
    for (const Figure::Cells& moves : group_) {
      for (int cell = 0; cell < figure_.size(); ++cell) image.ranks[moves[cell]] = s.ranks[cell];
      visit(image);
    }
  }

  Figure figure_;
  std::vector<std::int64_t> values_;
  std::vector<Figure::Cells> group_;
  Bits repeats_ = 0;  // The ranks whose value is that of the rank before.
  std::vector<Step> steps_;
};

}  // namespace

std::unique_ptr<Tree> cells_tree(const Job& job, const Runtime& runtime) {
  return tree_of(Fillings(job.params.model<FigureModel>()->figure), job, runtime);
}

}  // namespace census::detail
