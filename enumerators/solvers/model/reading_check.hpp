#pragma once

#include <enumerators/solvers/model/minizinc/reading.hpp>

namespace census::detail::csp {

/// Gives MiniZinc a few solutions of the presolved `network`, and a few near misses, as data for
/// the user's own text. It must accept just the solutions, and be left no top-level variable to
/// choose. Throws Disagreement, or Stopped if MiniZinc cannot be asked.
void check_against_text(const Source& source, const Reading& reading, const Network& network,
                        const Runtime& runtime);

}  // namespace census::detail::csp
