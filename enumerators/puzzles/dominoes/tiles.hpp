#pragma once

#include <census/base/error.hpp>
#include <census/symmetry/group.hpp>

namespace census::detail {

inline Parameter max_pips(int most) {
  return Parameter::integer("max", 6, 0, most, "the set: 6 is the double-six");
}

/// The tiles are numbered 0-0, 0-1, 1-1, 0-2, ..., so a number does not depend on the set.
constexpr int tile(int a, int b) { return a < b ? b * (b + 1) / 2 + a : a * (a + 1) / 2 + b; }
constexpr int tiles_in_set(int max) { return tile(max, max) + 1; }

/// The pips of each tile of the set, the lower first, in the order of their numbers.
std::vector<std::array<int, 2>> tiles_of(int max);

/// Whether these pip values are a chain of `length` different tiles of the set.
bool is_chain(const std::vector<std::int64_t>& pips, int max, int length);

/// A chain and its reverse. They differ unless the chain is one double.
Group reversal(int length);

/// A chain of pip values as its tiles: `[0|1][1|2]`.
std::string draw_chain(const Params&, const Solution& chain);

}  // namespace census::detail
