#pragma once

#include <census/platform/machine.hpp>
#include <enumerators/puzzles/chess/position.hpp>

namespace census::detail::chess {

/// The sequences of a legal move and a legal reply.
std::uint64_t count_two_plies(const Position& position, Simd simd);

}  // namespace census::detail::chess
