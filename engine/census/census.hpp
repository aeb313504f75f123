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
  Method method = search<P>();
  std::string& why_no_dp = std::get<detail::TreeMethod>(method.kind).why_no_dp;
  if constexpr (!Problem<P>) {
    why_no_dp = "its problem changes one state in place, so there are none to merge";
  } else if constexpr (!std::is_trivially_copyable_v<detail::StateOf<P>>) {
    why_no_dp =
        "its state owns memory, as a vector or a string does, and only a plain struct of integers "
        "can be merged";
  } else if constexpr (!detail::Hashable<detail::StateOf<P>>) {
    why_no_dp =
        "its state has padding or a floating-point member, so equal states may differ in their "
        "bytes; use integers whose sizes leave no gaps";
  } else {
    return {method, dp<P>()};
  }
  return {method};
}

}  // namespace census
