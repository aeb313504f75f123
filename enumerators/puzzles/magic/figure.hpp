#pragma once

#include <census/problem/job.hpp>

#include <algorithm>

namespace census::detail {

/// Cells, and lines of them that must have equal sums.
struct Figure {
  static constexpr int kMostCells = 64;
  static constexpr std::size_t kMostLines = 1000;
  static constexpr std::size_t kMostSymmetries = 50'000;
  static constexpr std::int64_t kLargestValue = 1'000'000'000'000'000;
  using Cells = std::vector<int>;

  /// The figure that the options ask for. Throws UsageError.
  static Figure of(const Params& params);
  /// Throws a UsageError that names the file and line.
  static Figure parse(std::string_view text, const std::string& path);

  /// The group that the generators make, the identity first. Throws UsageError if it is too large.
  [[nodiscard]] std::vector<Cells> symmetries() const;
  [[nodiscard]] int size() const { return static_cast<int>(names.size()); }
  [[nodiscard]] bool has_equal_values() const {
    return std::adjacent_find(values.begin(), values.end()) != values.end();
  }

  std::vector<std::string> names;
  std::vector<Cells> lines;
  std::vector<std::int64_t> values;  ///< Rising.
  std::optional<std::int64_t> sum;
  std::vector<Cells> generators;  ///< Where each cell goes.
};

struct FigureModel : CompiledModel {
  explicit FigureModel(const Params& params) : figure(Figure::of(params)) {
    value_range = {figure.values.front(), figure.values.back()};
  }

  Figure figure;
};

/// Fills any figure cell by cell.
std::unique_ptr<Tree> cells_tree(const Job& job, const Runtime& runtime);

inline constexpr int kLargestSquareBySets = 5;
/// Picks a square's rows, columns and diagonals as sets.
std::unique_ptr<Tree> square_tree(const Job& job, const Runtime& runtime);

}  // namespace census::detail
