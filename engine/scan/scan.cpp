#include <census/scan/scan.hpp>

#include <census/core/chain.hpp>

#include <oneapi/tbb/parallel_pipeline.h>

#include <atomic>
#include <vector>

namespace census::detail {

void scan_in_order(const Runtime& runtime, const std::function<Block()>& next,
                   const std::function<bool(const Text&)>& write) {
  struct alignas(64) Stage {
    Block block;
    Text text;
  };
  constexpr std::uint64_t kBytesPerStage = 4 << 20;  // With room to spare.
  const unsigned threads = runtime.threads();
  // Blocks end in order, so a stage is free again by the time the ring comes round to it.
  std::vector<Stage> ring(
      threads == 1 ? 1
                   : std::clamp<std::uint64_t>(runtime.memory() / kBytesPerStage, 2, 3 * threads));
  std::size_t started = 0;
  std::atomic<bool> wanted = true;
  Fork fork(runtime);

  const auto start = [&](tbb::flow_control& flow) {
    Stage& stage = ring[started++ % ring.size()];
    stage.block = wanted ? next() : nullptr;
    if (!stage.block) flow.stop();
    return &stage;
  };
  const auto render = [&](Stage* stage) {
    stage->text.clear();
    if (wanted) fork.branch([&] { stage->block(stage->text); });
    return stage;
  };
  const auto finish = [&](Stage* stage) {
    if (!wanted) return;
    runtime.check();
    wanted = write(stage->text);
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
