#pragma once

#include <census/problem/job.hpp>

// A train is an Euler trail of the graph whose vertices are the pip values and whose edges are the
// tiles. In a set with an odd maximum, one more edge from 0 to 1 closes the trail.
namespace census::detail {

inline constexpr int kLargestTrainSet = 10;

/// Tarry's method: removes one vertex after another, pairing up its edges in every way.
Method trains_by_pairing();
/// The BEST theorem, summed over the balanced orientations of the graph.
Method trains_by_orienting();

}  // namespace census::detail
