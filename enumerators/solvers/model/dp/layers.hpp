#pragma once

#include <enumerators/solvers/model/dp/plan.hpp>

#include <census/layers/layered_problem.hpp>

// The method `dp` of a network, all of whose variables must follow from the counted ones.
namespace census::detail::csp {

std::unique_ptr<LayeredProblem> layers_of(std::shared_ptr<const LayerPlan> plan);

/// For a count: the narrowest plan, or else that plan with the digits of its wide variables taken
/// place by place, if a sample shows that to be far quicker.
std::shared_ptr<const LayerPlan> counting_plan(const Network& network, const Runtime& runtime);

}  // namespace census::detail::csp
