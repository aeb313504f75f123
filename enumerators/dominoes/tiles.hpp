#pragma once

#include <census/core/error.hpp>
#include <census/core/parameter.hpp>
#include <census/core/solution.hpp>

namespace census::detail {

inline Parameter max_pips(int most) {
  return Parameter::integer("max", 6, 0, most, "the set: 6 is the double-six");
}

/// A chain of pip values as its tiles: `[0|1][1|2]`.
inline std::string draw_chain(const Params&, const Solution& chain) {
  std::string line;
  for (std::size_t i = 1; i < chain.size(); ++i) {
    line += fmt::format("[{}|{}]", chain[i - 1].second, chain[i].second);
  }
  return line + '\n';
}

}  // namespace census::detail
