#pragma once

#include <enumerators/solvers/cover/instance.hpp>

namespace census::detail {

/// A graph whose automorphisms are those of the problem. Its points are the options.
ColouredGraph incidence_graph(const CoverInstance& instance);

/// A problem with as many solutions as this one has that the permutation of its options keeps.
CoverInstance fixed_by(const CoverInstance& instance, const Permutation& symmetry);

}  // namespace census::detail
