#include <census/runtime/context.hpp>

#include <census/runtime/thread_pool.hpp>

namespace census::detail {
namespace {

template <class Field>
Runtime with(const Runtime& runtime, Field Context::*field, std::type_identity_t<Field> value) {
  Context context = context_of(runtime);
  context.*field = std::move(value);
  return with_context(runtime, std::move(context));
}

}  // namespace

const Context& context_of(const Runtime& runtime) { return *runtime.context_; }

Runtime with_context(Runtime runtime, Context context) {
  runtime.context_ = std::make_shared<Context>(std::move(context));
  return runtime;
}

void lift_budget(const Runtime& runtime) { *context_of(runtime).budget = INT64_MAX; }

double work_of(const Runtime& runtime, const std::function<void(const Runtime&)>& work) {
  const auto meter = std::make_shared<std::atomic<double>>(0);
  work(with(runtime, &Context::meter, meter));
  return *meter;
}

Runtime without_stop(const Runtime& runtime) {
  return with(runtime, &Context::cancellation, CancellationToken());
}

Runtime with_time_limit(const Runtime& runtime, Seconds time) {
  return with(runtime, &Context::cancellation, runtime.cancellation().child(time));
}

Runtime side_by_side(const Runtime& runtime, Seconds time) {
  const Runtime narrow = on_cores(runtime);
  return with(with_time_limit(narrow, time), &Context::memory_parts,
              context_of(narrow).memory_parts * narrow.threads());
}

Runtime with_threads(const Runtime& runtime, unsigned threads, bool pinned) {
  return with(with(runtime, &Context::is_quiet, true), &Context::pool,
              std::make_shared<ThreadPool>(threads, pinned));
}

Runtime with_task_graph(const Runtime& runtime, TaskGraph& task_graph) {
  return with(with_threads(runtime, 1, false), &Context::task_graph, &task_graph);
}

Runtime on_cores(const Runtime& runtime) {
  const std::shared_ptr<ThreadPool>& narrow = context_of(runtime).pool->on_cores();
  return narrow ? with(runtime, &Context::pool, narrow) : runtime;
}

}  // namespace census::detail
