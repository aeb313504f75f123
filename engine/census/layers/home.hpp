#pragma once

#include <census/layers/layered_problem.hpp>

namespace census::detail {

/// See Layer::home.
struct Home {
  Words bits;           ///< Empty if no part of the states will do.
  std::uint64_t steps;  ///< After so many, it should be chosen again.
};

/// Finds bits that the coming steps seldom change, by following some states a little way. They must
/// spread the next layer as evenly as so many equal classes would. `sample` is from the layer at
/// `depth`, whose own step may change any bit.
Home choose_home(const LayeredProblem& problem, std::uint64_t depth, const Words& sample,
                 double classes);

}  // namespace census::detail
