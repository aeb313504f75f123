#pragma once

#include <census/layers/dp.hpp>

namespace census::detail::recount {

/// The layers of the solutions that a motion of the job's group keeps. Motion 0 keeps all.
using Statement = std::function<Layers(const Job&, std::size_t motion, const Runtime&)>;

inline Method method(const Statement& state) {
  const Method layered =
      dp_method([state](const Job& job, const Runtime& runtime) { return state(job, 0, runtime); });
  return {.name = "recount",
          .evaluate = layered.evaluate,
          .count_fixed =
              [state](const Job& job, std::size_t motion, const Runtime& runtime) {
                return MergedLayers(*state(job, motion, runtime), runtime).count(job);
              },
          .takes_every_motion = true,
          .kind = layered.kind};
}

}  // namespace census::detail::recount
