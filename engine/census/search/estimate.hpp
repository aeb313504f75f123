#pragma once

#include <census/search/tree.hpp>

namespace census::detail {

struct Interval {
  double low = 0;
  double mid = 0;
  double high = 0;
};

struct Estimate {
  Interval nodes;
  Interval count;
  Interval seconds;
};

/// From random probes and a short real run. The nodes and the count depend on the seed alone.
Estimate estimate(const Tree& tree, std::uint64_t seed, const Runtime& runtime);

/// A rough figure for the work in these spans, got in about the given time.
double work_in(const Tree& tree, const std::vector<Span>& spans, Seconds time,
               const Runtime& runtime);

/// The mean work that a few probes find. It depends on the tree alone.
double rough_work(const Tree& tree, const Runtime& runtime);

}  // namespace census::detail
