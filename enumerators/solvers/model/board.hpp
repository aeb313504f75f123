#pragma once

#include <enumerators/solvers/model/flatzinc/flat_model.hpp>

#include <census/symmetry/group.hpp>

namespace census::detail::csp {

/// The array that `--up-to symmetry` turns and reflects, which is the whole of a solution. It has
/// an item for each square, or else for each row the column of its one piece.
class Board {
 public:
  /// `network` is the one that `array` refers to. Throws UsageError if the array is neither.
  Board(const Output& array, const Network& network);

  /// Its motions are numbered as those of `board_symmetries`.
  [[nodiscard]] Group group() const;
  /// A network of the solutions that the motion leaves unchanged.
  [[nodiscard]] Network fixed_by(Network network, std::size_t motion) const;
  /// A network of the solutions whose images under the group's generators are solutions too, with
  /// the same statistic. The model has the symmetry exactly if that loses none.
  [[nodiscard]] Network with_images(const Network& network) const;
  /// Whether the generators only permute the constraints, which proves the symmetry at once.
  [[nodiscard]] bool permutes_constraints(const Network& network) const;

 private:
  [[nodiscard]] std::array<std::size_t, 2> generators() const {
    return {1, rows_ == cols_ ? 4U : 2U};
  }
  /// Adds variables for the numbers of the moved solution.
  std::vector<Var> add_image(Network& network, std::size_t motion) const;

  int rows_ = 0;
  int cols_ = 0;
  Int numbers_per_square_;
  std::optional<Int> first_column_;  // For a board of pieces.
};

}  // namespace census::detail::csp
