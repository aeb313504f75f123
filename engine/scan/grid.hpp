#pragma once

#include <census/core/family.hpp>

#include <functional>

namespace census::detail {

struct Range {
  Integer first;
  Integer last;
  Integer stride = 1;

  [[nodiscard]] Integer size() const {
    return last < first ? 0 : Integer((last - first) / stride + 1);
  }
  [[nodiscard]] Integer back() const { return first + (size() - 1) * stride; }
};

/// An index. Its range may depend on the indices before it, which makes a triangle.
struct Axis {
  std::string name;
  std::function<Range(const Record& earlier)> range;
};

/// The rows of a table or a claim. With no axes there is one row.
struct Grid {
  const Family* family = nullptr;
  std::vector<Axis> axes;  ///< The first varies slowest.
  /// The options that are set in the row with these indices.
  std::function<Record(const Record& indices)> options;
  /// Whether the last axis is the range of one option, and no other option depends on it.
  bool last_axis_is_plain = false;

  /// Throws a UsageError that names the row.
  [[nodiscard]] Params params(const Record& indices) const;
  /// Refuses an empty grid, and bad parameters as far as can be seen at once.
  void validate(const Runtime& runtime) const;
};

/// Visits the indices of a grid in order.
class GridCursor {
 public:
  GridCursor(std::span<const Axis> axes, const Runtime& runtime) : axes_(axes), pacer_(runtime) {}

  /// Moves to the next row, or to the first; false after the last.
  bool advance();
  [[nodiscard]] const Record& indices() const { return indices_; }

 private:
  bool step_last_open_axis();

  std::span<const Axis> axes_;
  Pacer pacer_;
  std::vector<Range> open_;  // What is left of each axis so far; `first` is its present value.
  Record indices_;
  bool started_ = false;
};

/// `n = 5, step = 3`.
std::string describe(const Record& indices);

}  // namespace census::detail
