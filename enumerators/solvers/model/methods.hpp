#pragma once

#include <enumerators/solvers/model/constraint_model.hpp>

// What the methods of the family `model` have in common.
namespace census::detail::csp {

inline std::shared_ptr<const ConstraintModel> model_of(const Job& job) {
  return job.params.model<ConstraintModel>();
}

inline void check_symmetry(const Job& job, const Runtime& runtime) {
  if (job.group) model_of(job)->require_symmetry(job, runtime);
}

inline std::string lacks_objective(const Job& job) {
  return job.quantity == "optimum" && !model_of(job)->objective()
             ? "give an optimum, since the model neither minimises nor maximises"
             : "";
}

// The second opinions.
Method by_recount();
Method by_outside_solver();

}  // namespace census::detail::csp
