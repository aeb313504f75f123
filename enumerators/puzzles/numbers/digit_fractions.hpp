#pragma once

#include <census/search/tree.hpp>

// a/b + c/d = target, with each of the digits once and no leading zero. A solution is [a, b, c, d],
// with (a, b) not after (c, d).

namespace census::detail {

inline constexpr std::size_t kMostDigitsInFractions = 14;

std::unique_ptr<Tree> fractions_tree(const Job& job, const Runtime& runtime);
bool fractions_obey(const Params& params, const Solution& solution);

}  // namespace census::detail
