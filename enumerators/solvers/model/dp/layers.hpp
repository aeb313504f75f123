#pragma once

#include <enumerators/solvers/model/dp/plan.hpp>

#include <census/layers/layered_problem.hpp>

// The method `dp` of a network, all of whose variables must follow from the counted ones.
namespace census::detail::csp {

std::unique_ptr<LayeredProblem> layers_of(std::shared_ptr<const LayerPlan> plan);

/// About what counting would take, in nanoseconds, from a sample of each layer. It spends a small
/// share of `rival`, and stops early once that is passed. It depends on the plan alone.
double estimated_time(const std::shared_ptr<const LayerPlan>& plan, double rival,
                      const Runtime& runtime);

}  // namespace census::detail::csp
