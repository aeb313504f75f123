#pragma once

#include <census/base/integer.hpp>
#include <census/base/solution.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace census {

/// What makes two solutions count as one.
struct Group {
  using Motion = std::function<Pair(Pair)>;

  /// Every element of the group, the identity included, by what it does to a solution's pairs.
  std::vector<Motion> motions;
  /// Optional: a further equivalence, too large to list. It turns a solution into its least
  /// equivalent. A search may skip the solutions that it would change.
  std::function<void(Solution&)> normalise;
  /// Optional: the size that all classes have. Any method can then count them, by division.
  std::optional<Integer> class_size;

  /// Optional: for each motion, how many it stands for in Burnside's lemma. Conjugate motions keep
  /// equally many solutions, so the first of them can stand for all, and the others for none.
  std::vector<std::uint64_t> conjugates;
  std::shared_ptr<const void> owner;  ///< Optional: what the motions refer to.

  /// The least member of the solution's class.
  [[nodiscard]] Solution least(const Solution& solution) const;
};

/// The motion that takes the number at index i of a sequence to index `destination[i]`.
Group::Motion permute_indices(std::vector<int> destination);

/// The rotations and reflections of a board, for solutions whose pairs are (row, column).
Group board_symmetries(int rows, int cols);

namespace detail {

/// Lets the least member of each class through. One thread uses it.
class LeastMemberFilter {
 public:
  explicit LeastMemberFilter(const Group& group) : group_(group) {}

  bool passes(const Solution& solution);
  /// The sizes of the classes let through, less the solutions seen, modulo 2^64. Over a whole
  /// search it is zero, unless the group or the search is wrong.
  [[nodiscard]] std::uint64_t surplus() const { return surplus_; }

 private:
  const Group& group_;
  Solution image_;
  std::uint64_t surplus_ = 0;
};

}  // namespace detail
}  // namespace census
