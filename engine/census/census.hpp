#pragma once

// All that a program with a problem of its own needs. For the command line, also
// <census/cli/run.hpp>.

#include <census/base/version.hpp>
#include <census/layers/dp.hpp>
#include <census/layers/shortest.hpp>
#include <census/search/collected.hpp>
#include <census/search/search.hpp>

namespace census {

/// `search`, and `dp` too if the problem's states can be merged.
template <class P>
std::vector<Method> methods_of() {
  if constexpr (Problem<P>) {
    if constexpr (detail::Hashable<detail::StateOf<P>>) return {search<P>(), dp<P>()};
  }
  return {search<P>()};
}

}  // namespace census
