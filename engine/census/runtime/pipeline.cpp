#include <census/runtime/pipeline.hpp>

#include <census/io/deferred_writes.hpp>
#include <census/runtime/task_graph.hpp>

#include <oneapi/tbb/parallel_pipeline.h>

#include <atomic>
#include <vector>

namespace census::detail {
namespace {

/// Each step goes through five phases: start, render, finish, write and retire. Steps render and
/// write side by side, and take turns at the others.
class OrderedScan {
 public:
  OrderedScan(const Runtime& runtime, const std::function<ScanStep()>& next)
      : runtime_(runtime), next_(next), ring_(runtime.threads() == 1 ? 1 : steps_at_once()) {}

  void run() {
    TaskGraph* const graph = context_of(runtime_).task_graph;
    std::exception_ptr failure;
    try {
      graph != nullptr ? record(*graph) : runtime_.execute([&] { run_in_parallel(); });
    } catch (...) {
      failure = std::current_exception();
    }
    // However the scan has ended, no gap may be left in what was given a place.
    for (Stage& stage : ring_) {
      write(stage);
      if (stage.write_failure) std::rethrow_exception(stage.write_failure);
    }
    if (failure) std::rethrow_exception(failure);
  }

 private:
  struct alignas(64) Stage {
    ScanStep step;
    Text text;
    DeferredWrites writes;
    std::exception_ptr failure;
    std::exception_ptr write_failure;
  };

  [[nodiscard]] std::size_t steps_at_once() const {
    constexpr std::uint64_t kBytesPerStage = 4 << 20;  // With room to spare.
    return std::clamp<std::uint64_t>(runtime_.memory() / kBytesPerStage, 2,
                                     3 * planned_threads(runtime_));
  }

  void run_in_parallel() {
    using tbb::filter_mode;
    const auto phase = [this](filter_mode mode, void (OrderedScan::*work)(Stage&)) {
      return tbb::make_filter<Stage*, Stage*>(mode, [=, this](Stage* stage) {
        (this->*work)(*stage);
        return stage;
      });
    };
    const auto first = [this](tbb::flow_control& flow) {
      // Steps retire in order, so a stage is free again by the time the ring comes round to it.
      Stage& stage = ring_[started_++ % ring_.size()];
      if (!start(stage)) flow.stop();
      return &stage;
    };
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_pipeline(
        ring_.size(),
        tbb::make_filter<void, Stage*>(filter_mode::serial_in_order, first) &
            phase(filter_mode::parallel, &OrderedScan::render) &
            phase(filter_mode::serial_in_order, &OrderedScan::finish) &
            phase(filter_mode::parallel, &OrderedScan::write) &
            tbb::make_filter<Stage*, void>(filter_mode::serial_in_order, [](Stage*) {}),
        context);
  }

  void record(TaskGraph& graph) {
    const std::size_t window = steps_at_once();
    Stage& stage = ring_[0];
    const TaskGraph::Task first = graph.running();
    TaskGraph::Task started = first;
    TaskGraph::Task finished = first;
    std::vector<TaskGraph::Task> written;
    while (true) {
      graph.start(
          {{started, written.size() < window ? started : written[written.size() - window]}});
      if (!start(stage)) break;
      started = graph.running();
      graph.start(started);
      render(stage);
      graph.start({{graph.running(), finished}});
      finish(stage);
      finished = graph.running();
      graph.start(finished);
      write(stage);
      written.push_back(graph.running());
    }
    graph.join(first);
  }

  void attempt(std::exception_ptr& failure, const auto& work) {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
      has_failed_ = true;
    }
  }

  /// False if there are no more steps.
  bool start(Stage& stage) {
    stage.step = {};
    if (is_wanted_ && !has_failed_) attempt(stage.failure, [&] { stage.step = next_(); });
    return stage.step.render || stage.failure;
  }

  void render(Stage& stage) {
    stage.text.clear();
    if (is_wanted_ && !stage.failure)
      attempt(stage.failure, [&] { stage.step.render(stage.text); });
  }

  void finish(Stage& stage) {
    const std::exception_ptr failure = std::exchange(stage.failure, nullptr);
    if (!is_wanted_) return;
    if (failure) std::rethrow_exception(failure);
    runtime_.check();
    stage.writes.collect(stage.text.view(), [&] { is_wanted_ = stage.step.finish(stage.text); });
  }

  void write(Stage& stage) {
    attempt(stage.write_failure, [&] { stage.writes.run(); });
  }

  const Runtime& runtime_;
  const std::function<ScanStep()>& next_;
  std::vector<Stage> ring_;
  std::size_t started_ = 0;
  std::atomic<bool> is_wanted_ = true;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace

void scan_in_order(const Runtime& runtime, const std::function<ScanStep()>& next) {
  OrderedScan(runtime, next).run();
}

}  // namespace census::detail
