#pragma once

#include <census/search/tree.hpp>

#include <random>

namespace census::detail {

/// A guess at a tally. The mean of many guesses tends to the truth.
struct ProbeResult {
  double nodes = 0;
  double work = 0;
  double count = 0;
  std::uint64_t cost = 0;  ///< What the guess took, in nodes.

  void add(const Tally& tally, double weight);
  ProbeResult& operator+=(const ProbeResult& other);
};

/// Knuth's estimate: one random path down, on which each node stands for all its siblings. The
/// path ends at a subtree small enough to be walked, which spares the noisiest levels.
ProbeResult probe(const Tree& tree, Span span, std::mt19937_64& random, const Runtime& runtime);

}  // namespace census::detail
