#pragma once

#include <enumerators/solvers/model/flatzinc/flat_model.hpp>

namespace census::detail::csp {

struct Optimum {
  std::optional<Int> value;
  bool has_outrun_search =
      false;  ///< Whether a count by values found it before branch and bound did.
};

/// The best value of the model's objective, or nothing if it has no solution. Throws UsageError for
/// a variable that has no bounds.
Optimum optimum_of(const FlatModel& model, const Runtime& runtime);

}  // namespace census::detail::csp
