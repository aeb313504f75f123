#pragma once

#include <census/layers/dense/dense.hpp>
#include <census/strips/saved_sweep.hpp>

namespace census::detail {

/// Whether dense layers are the better way to the size `last`, judging by those for a smaller size.
/// A transfer matrix takes long to make, but is then the quicker, since its equivalent states
/// merge.
bool beats_transfer_matrix(const DenseSize& dense, std::uint64_t size, std::uint64_t last,
                           std::uint64_t modulus, const Runtime& runtime);

/// The count of each goal, or its remainder unless the modulus is 0. A checkpoint keeps the work on
/// the way, and then the counts.
std::vector<Integer> sweep_dense(const DenseProblem& problem, std::uint64_t modulus,
                                 const SavedSweep::Place& place, const Runtime& runtime);

}  // namespace census::detail
