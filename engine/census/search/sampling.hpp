#pragma once

#include <census/problem/job.hpp>

namespace census::detail {

/// Draws by the job's method. Under `--up-to` every class is equally likely, and is given by its
/// least member.
void draw_samples(const Job& job, const Runtime& runtime, Sampling& sampling);

/// As `draw_samples`, for a job that names no method. A long search gives way to a method that is
/// no search. Throws ResourceError if there is none and the search is hopeless.
void draw_samples_by_any_method(const Job& job, const Runtime& runtime, Sampling& sampling);

}  // namespace census::detail
