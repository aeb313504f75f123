// The simplex method in exact fractions: rounding could take an endless system for a bounded one.

#include <enumerators/solvers/linear/system.hpp>

#include <numeric>

namespace census::detail {
namespace {

/// Each row gives a basic variable as its last entry plus multiples of the others, which are zero.
/// Variable 0 is an allowance that every row gets until a solution has been found without it.
class Dictionary {
 public:
  Dictionary(const LinearSystem& system, const Runtime& runtime)
      : runtime_(runtime), others_(system.variables.size() + 1) {
    std::iota(others_.begin(), others_.end(), 0);
    for (const LinearSystem::Row& row : system.rows) {
      add_slack(row, 1);
      if (row.is_equation) add_slack(row, -1);
    }
  }

  bool find_a_solution() {
    const auto worst =
        std::min_element(rows_.begin(), rows_.end(),
                         [](const Line& a, const Line& b) { return a.back() < b.back(); });
    if (worst->back() < 0) pivot(worst - rows_.begin(), 0);
    if (greatest(0, -1) != Fraction(0)) return false;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (std::size_t column = 0; basic_[row] == 0 && column < others_.size(); ++column) {
        if (rows_[row][column] != 0) pivot(row, column);
      }
    }
    is_allowance_closed_ = true;
    return true;
  }

  /// Of a variable times `sign`. The least variables enter and leave, so that it cannot cycle.
  std::optional<Fraction> greatest(std::size_t variable, int sign) {
    while (true) {
      const Line goal = line_of(variable);
      std::optional<std::size_t> entering;
      for (std::size_t column = 0; column < others_.size(); ++column) {
        if (sign * goal[column] <= 0 || (is_allowance_closed_ && others_[column] == 0)) continue;
        if (!entering || others_[column] < others_[*entering]) entering = column;
      }
      if (!entering) return Fraction(sign * goal.back());
      std::optional<std::tuple<Fraction, std::size_t, std::size_t>> leaving;
      for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (rows_[row][*entering] >= 0) continue;
        const std::tuple limit{Fraction(-rows_[row].back() / rows_[row][*entering]), basic_[row],
                               row};
        if (!leaving || limit < *leaving) leaving = limit;
      }
      if (!leaving) return {};
      pivot(std::get<2>(*leaving), *entering);
    }
  }

 private:
  using Line = std::vector<Fraction>;

  void add_slack(const LinearSystem::Row& row, int sign) {
    Line& line = rows_.emplace_back(Line{1});
    for (const Integer& factor : row.factors) line.emplace_back(-sign * factor);
    line.emplace_back(sign * row.bound);
    basic_.push_back(others_.size() + basic_.size());
  }

  [[nodiscard]] Line line_of(std::size_t variable) const {
    const auto row = std::find(basic_.begin(), basic_.end(), variable);
    if (row != basic_.end()) return rows_[row - basic_.begin()];
    Line itself(others_.size() + 1);
    itself[std::find(others_.begin(), others_.end(), variable) - others_.begin()] = 1;
    return itself;
  }

  void pivot(std::size_t row, std::size_t column) {
    runtime_.charge(20.0 * static_cast<double>(rows_.size() * others_.size()));
    Line& solved = rows_[row];
    const Fraction factor = -std::exchange(solved[column], -1);
    for (Fraction& entry : solved) entry /= factor;
    for (Line& line : rows_) {
      if (&line == &solved) continue;
      const Fraction times = std::exchange(line[column], 0);
      for (std::size_t i = 0; i < line.size(); ++i) line[i] += times * solved[i];
    }
    std::swap(basic_[row], others_[column]);
  }

  const Runtime& runtime_;
  std::vector<std::size_t> others_;
  std::vector<std::size_t> basic_;
  std::vector<Line> rows_;
  bool is_allowance_closed_ = false;
};

}  // namespace

std::optional<Value::List> greatest_values(const LinearSystem& system, const Runtime& runtime) {
  Dictionary dictionary(system, runtime);
  if (!dictionary.find_a_solution()) return {};
  Value::List values;
  for (std::size_t variable = 1; variable <= system.variables.size(); ++variable) {
    const std::optional<Fraction> most = dictionary.greatest(variable, 1);
    values.push_back(most ? Value(Integer(most->get_num() / most->get_den())) : Value());
  }
  return values;
}

}  // namespace census::detail
