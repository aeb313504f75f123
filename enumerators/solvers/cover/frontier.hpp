#pragma once

#include <enumerators/solvers/common/bit_field.hpp>
#include <enumerators/solvers/cover/instance.hpp>

#include <census/layers/layered_problem.hpp>

namespace census::detail {

/// The plan of a `dp` over an exact cover. It settles the primary items in order, and each option
/// belongs to the first of its items in that order. A state says how each item of the frontier has
/// been used: those that options on both sides of the present step name. An item that leaves the
/// frontier hands its field to another, so a long, thin problem has small states.
struct CoverFrontier {
  /// Takes at most one of some options. An item that may be taken several times has a step for
  /// each of its options, and any other has just one.
  struct Step {
    std::uint32_t item;
    int needed;  ///< How often the item must have been taken after this step.
    std::vector<std::uint32_t> options;
    std::vector<std::uint32_t> leaving;
  };

  CoverFrontier(const CoverInstance& instance, const std::vector<std::uint32_t>& order,
                const Runtime& runtime);

  std::vector<Step> steps;
  /// By item. A primary item's holds the times that it is taken. A secondary's is 0 if it is
  /// unused, and else its colour + 1.
  std::vector<BitField> fields;
  std::uint32_t bits = 0;
  std::vector<double> bits_in_use;  ///< Before each step, and after the last.
  Word encoding = 0;                ///< A hash of the order.

 private:
  void lay_out_fields(const CoverInstance& instance);
};

/// A move is the number of the option taken, or 0 for none.
class CoverLayers : public LayeredProblem {
 public:
  [[nodiscard]] Solution solution(const Word*, SearchPath path) const final {
    Solution options;
    std::remove_copy(path.begin(), path.end(), std::back_inserter(options), Pair{});
    return options;
  }
};

}  // namespace census::detail
