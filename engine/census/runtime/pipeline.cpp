#include <census/runtime/pipeline.hpp>

#include <census/runtime/critical_path.hpp>

#include <oneapi/tbb/parallel_pipeline.h>

#include <atomic>
#include <vector>

namespace census::detail {

void scan_in_order(const Runtime& runtime, const std::function<ScanStep()>& next) {
  struct alignas(64) Stage {
    ScanStep step;
    Text text;
    std::exception_ptr failure;
  };
  constexpr std::uint64_t kBytesPerStage = 4 << 20;  // With room to spare.
  const unsigned threads = runtime.threads();
  // Blocks end in order, so a stage is free again by the time the ring comes round to it.
  std::vector<Stage> ring(
      threads == 1 ? 1
                   : std::clamp<std::uint64_t>(runtime.memory() / kBytesPerStage, 2, 3 * threads));
  std::size_t started = 0;
  std::atomic<bool> wanted = true;
  std::atomic<bool> has_failed = false;
  ParallelSteps steps(runtime);

  const auto attempt = [&](Stage& stage, const auto& work) {
    try {
      work();
    } catch (...) {
      stage.failure = std::current_exception();
      has_failed = true;
    }
  };
  const auto start = [&](tbb::flow_control& flow) {
    Stage& stage = ring[started++ % ring.size()];
    stage.step = {};
    if (wanted && !has_failed) attempt(stage, [&] { stage.step = next(); });
    if (!stage.step.render && !stage.failure) flow.stop();
    return &stage;
  };
  const auto render = [&](Stage* stage) {
    stage->text.clear();
    if (wanted && !stage->failure)
      attempt(*stage, [&] { steps.branch([&] { stage->step.render(stage->text); }); });
    return stage;
  };
  const auto finish = [&](Stage* stage) {
    const std::exception_ptr failure = std::exchange(stage->failure, nullptr);
    if (!wanted) return;
    if (failure) std::rethrow_exception(failure);
    runtime.check();
    wanted = stage->step.finish(stage->text);
  };
  runtime.execute([&] {
    using tbb::filter_mode;
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_pipeline(ring.size(),
                           tbb::make_filter<void, Stage*>(filter_mode::serial_in_order, start) &
                               tbb::make_filter<Stage*, Stage*>(filter_mode::parallel, render) &
                               tbb::make_filter<Stage*, void>(filter_mode::serial_in_order, finish),
                           context);
  });
}

}  // namespace census::detail
