#pragma once

#include <census/layers/dense/dense.hpp>
#include <census/layers/layered_problem.hpp>

namespace census::detail {

/// The dense layers of a problem that has local rules, and null for any other.
/// Unless they are `required`, the result is also null if they do
/// not fit in memory, or if hashed layers look quicker.
std::unique_ptr<DenseProblem> split_layers(const LayeredProblem& problem, const Job& job,
                                           bool required, const Runtime& runtime);

/// The rules must keep alive whatever they need.
using RulesOfSize = std::function<std::optional<LocalRules>(std::uint64_t size)>;

/// Dense layers with a goal for each size of a strip from `first` to `last`. The result is null
/// if the sizes share too few steps, or if a transfer matrix looks better.
std::unique_ptr<DenseProblem> split_sweep(std::uint64_t first, std::uint64_t last,
                                          const RulesOfSize& rules_of, const Runtime& runtime);

}  // namespace census::detail
