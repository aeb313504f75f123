#pragma once

#include <census/search/tree.hpp>

namespace census::detail {

struct Interval {
  double low = 0;
  double mid = 0;
  double high = 0;
};

/// Of a layered method. A high figure is infinite if there is no bound.
struct WidestLayer {
  Interval states;
  Interval bytes;
};

struct Estimate {
  Interval nodes;
  Interval count;
  Interval seconds;
  bool is_complete = true;  ///< False if a stop cut the probes short, which makes it rougher.
  std::optional<WidestLayer> widest_layer;
};

/// From random probes and a short real run, or from a whole run where that is quicker. The nodes
/// and the count depend on the seed alone, unless the probes take over a few seconds. It throws
/// Stopped only if too few probes were made to tell anything.
Estimate estimate(const Tree& tree, std::uint64_t seed, const Runtime& runtime);

/// A rough figure for the work in these spans, got in about the given time.
double work_in(const Tree& tree, const std::vector<Span>& spans, Seconds time,
               const Runtime& runtime);

/// The mean work that a few probes find. It depends on the tree alone.
double rough_work(const Tree& tree, const Runtime& runtime);

}  // namespace census::detail
