#include <census/layers/dp.hpp>

#include <census/layers/forecast.hpp>
#include <census/layers/layer_estimate.hpp>
#include <census/layers/layer_solutions.hpp>

namespace census::detail {

Method dp_method(const LayeredMaker& make, bool is_exact) {
  Method method{.name = "dp"};
  method.evaluate = [make, is_exact](const Job& job, const Runtime& runtime) {
    const Layers problem = make(job, runtime);
    MergedLayers layers(*problem, runtime);
    return is_exact ? layers.count(!job.by.empty()) : layers.count(job);
  };
  method.solve = [make](const Job& job, const Runtime& runtime) {
    Answer answer;
    LayerSolutions(*make(job, runtime), runtime).for_each([&](const Solution& first) {
      answer.solution = first;
      return false;
    });
    return answer;
  };
  method.list = [make](const Job& job, const Runtime& runtime, Listing& listing) {
    LayerSolutions(*make(job, runtime), runtime).for_each([&](const Solution& solution) {
      return listing.add(solution);
    });
    listing.flush();
  };
  method.sample = [make](const Job& job, const Runtime& runtime, Sampling& sampling) {
    LayerSolutions(*make(job, runtime), runtime).sample(sampling);
  };
  method.kind = LayeredMethod{[make](const Job& job, const Runtime& runtime) {
    return estimate_layers(*make(job, runtime), runtime);
  }};
  return method;
}

Method planned_dp_method(const LayeredMaker& make) {
  Method method = dp_method([make](const Job& job, const Runtime& runtime) {
    const auto* planned = std::any_cast<Layers>(&job.plan.findings);
    return planned != nullptr ? *planned : make(job, runtime);
  });
  method.plans_by_sample = true;
  method.plan = [make](const Job& job, double rival, const Runtime& runtime) {
    const Layers layers = make(job, runtime);
    return Plan{planned_time(*layers, job.goal != Question::Goal::evaluate, rival, runtime),
                layers};
  };
  return method;
}

}  // namespace census::detail
