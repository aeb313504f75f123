#pragma once

#include <enumerators/solvers/common/bits.hpp>
#include <enumerators/solvers/model/dp/automaton.hpp>

#include <census/runtime/runtime.hpp>

namespace census::detail::components {

/// Some of a variable's values, by their numbers, in words of 64.
using Numbers = std::vector<Bits>;
/// The variables of a scope must not all have values in these sets.
using Nogood = std::vector<Numbers>;

Numbers all_below(csp::Int size);
Numbers just(csp::Int number, csp::Int size);

/// Nogoods that forbid just what an automaton rejects, given how many values each of its variables
/// has. Nothing if there would be more than `most`.
std::optional<std::vector<Nogood>> nogoods_of(std::span<const csp::TransitionTable> automaton,
                                              std::span<const csp::Int> sizes, std::size_t most,
                                              Pacer& pacer);

}  // namespace census::detail::components
