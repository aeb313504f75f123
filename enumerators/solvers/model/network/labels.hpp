#pragma once

#include <enumerators/solvers/model/network/network.hpp>

#include <string_view>

// The labels of variables are stored in checkpoints, so they must keep their meaning.
namespace census::detail::csp {

/// Labels a network as the reader made it, given the names of the variables that FlatZinc declares.
/// Those have 1, 2 and so on. The k-th of the n that the reader adds, such as the states of
/// `regular`, has -(2^32 n + k), so that a reader that adds others does not mistake them.
void label_flat_variables(Network& network, std::span<const std::string_view> names);

/// Gives -1, -2 and so on to the variables from `first` on, which a motion of a board has added.
void label_added_variables(Network& network, Var first);

/// Freezes the variables with these labels, which are rising. Says whether it has them all.
bool freeze(Network& network, std::span<const Label> labels);

}  // namespace census::detail::csp
