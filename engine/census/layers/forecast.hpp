#pragma once

#include <census/layers/layered_problem.hpp>

// The sizes of a problem's layers, from a sample of each. It depends on the problem alone.
namespace census::detail {

struct Forecast {
  struct Layer {
    double states;
    double records;  ///< The children of those states, before they are merged.
    double nanoseconds;
  };

  [[nodiscard]] double nanoseconds() const;

  std::vector<Layer> layers;
  bool is_whole = false;  ///< Otherwise further layers follow.
};

/// It gives up after a layer for which `is_enough` holds, or after a few seconds' work.
Forecast forecast(const LayeredProblem& problem, const Runtime& runtime,
                  const std::function<bool(const Forecast::Layer&)>& is_enough);

/// A plan for counting the problem; see `Method::Planner`. To give solutions, all layers are kept.
/// `count_bits` is about the length of the count, if that is known to be great.
double planned_time(const LayeredProblem& problem, bool keeps_layers, double rival,
                    const Runtime& runtime, double count_bits = 0);

}  // namespace census::detail
