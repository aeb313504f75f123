#pragma once

#include <enumerators/solvers/model/flatzinc/flat_model.hpp>

namespace census::detail::csp {

/// The best value of the model's objective, or nothing if it has no solution. Throws UsageError for
/// a variable that has no bounds.
std::optional<Int> optimum_of(const FlatModel& model, const Runtime& runtime);

}  // namespace census::detail::csp
