#pragma once

#include <census/layers/dp.hpp>
#include <enumerators/solvers/recount/rules.hpp>

namespace census::detail::recount {

/// Has rules, or layers of its own, or both.
struct Problem {
  std::optional<Rules> rules;
  Layers layers;
};

/// By layers, or by parts where those look far quicker. Throws CannotRecount.
Answer count(Problem problem, const Job& job, const Runtime& runtime);

/// The solutions that a motion of the job's group keeps. Motion 0 keeps all.
using Statement = std::function<Problem(const Job&, std::size_t motion, const Runtime&)>;

Method method(const Statement& state);

}  // namespace census::detail::recount
