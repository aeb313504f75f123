#pragma once

#include <census/io/codec.hpp>
#include <census/layers/dense/dense.hpp>

#include <map>

namespace census::detail {

/// Counts as they come from passes of one word each. The first is in floating point, which tells
/// a count's length and its leading bits, so that few residues are needed. What those have in
/// common with it is a check.
class Residues {
 public:
  /// With a `modulus` other than 0, only the remainders by that are wanted.
  Residues(const DenseProblem::Layout& layout, Word modulus);

  /// It may fall once the first pass is known.
  [[nodiscard]] std::size_t passes() const { return passes_; }
  [[nodiscard]] std::size_t passes_done() const { return results_.size(); }
  [[nodiscard]] Arithmetic arithmetic(std::size_t pass) const { return arithmetics_.at(pass); }
  /// The word that stands for one way.
  [[nodiscard]] Word one(std::size_t pass) const;
  [[nodiscard]] bool is_wanted(std::size_t pass) const {
    return pass < passes() && !results_.contains(pass);
  }
  [[nodiscard]] bool is_complete() const;

  /// Passes and their results in turn. A result has a word for each goal.
  [[nodiscard]] Value::List known() const;
  void add(Items results);
  /// Throws Disagreement if the passes do not fit together.
  [[nodiscard]] std::vector<Integer> counts() const;

 private:
  /// The least and the greatest count that the pass in floating point allows, or else the layout.
  [[nodiscard]] std::pair<Integer, Integer> interval(std::size_t goal) const;
  [[nodiscard]] std::size_t passes_needed() const;

  const DenseProblem::Layout& layout_;
  std::vector<Arithmetic> arithmetics_;
  std::size_t passes_ = 1;
  std::map<std::size_t, Value::List> results_;
};

}  // namespace census::detail
