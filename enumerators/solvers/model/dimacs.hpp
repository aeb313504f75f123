#pragma once

#include <enumerators/solvers/model/flatzinc/flat_model.hpp>

#include <census/base/value.hpp>

namespace census::detail::csp {

/// By its extension, or by a line `p cnf` after its comments.
bool is_dimacs(const InputFile& file);

/// Reads a formula in DIMACS CNF, as the model counting competition defines it. Its one output has
/// the counted variables. The memory of the result is added to `memory`. Throws UsageError.
FlatModel read_dimacs(const InputFile& file, const Selection& selection, Reservation& memory,
                      const Runtime& runtime);

}  // namespace census::detail::csp
