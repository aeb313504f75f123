#pragma once

#include <census/problem/job.hpp>

namespace census::detail {

/// The solutions that one motion of the job's group leaves unchanged.
Answer count_fixed_queens(const Job& job, std::size_t motion, const Runtime& runtime);

}  // namespace census::detail
